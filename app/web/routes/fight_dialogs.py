"""The forms for starting a fight, and for exploring."""

from fastapi import APIRouter, Response

from app.api.access import AnyVisit, GmsVisit
from app.api.fights import Ids
from app.encounter.board.view import Viewer
from app.encounter.commands.exploring import can_take_up, repeatable, sustainable
from app.encounter.model.creature import Creature
from app.encounter.model.state import Encounter, in_order
from app.encounter.queries.exploring import chosen_by, explorers, initiative_of
from app.encounter.queries.fights import contenders, proposed
from app.encounter.queries.threats import difficulty_among
from app.encounter.rulebook.entries import EXPLORATION
from app.encounter.text.naming import shown_name, statistic_words
from app.encounter.turns.exploring import EXPERT
from app.i18n import N_, term
from app.rules.checks.statistics import SKILLS
from app.rules.value import Id
from app.web.render.templates import page

router = APIRouter(prefix="/dialogs/{encounter_id}")

_DOES = {
    "Search": N_("A secret check for each trap and secret door within 30 ft."),
    "Avoid Notice": N_("Rolls Stealth for initiative, and may start the fight unseen."),
    "Scout": N_("The party gains +1 to initiative."),
    "Defend": N_("Starts a fight with the shield raised."),
    "Detect Magic": N_("Stops near a magical hazard. The GM tells of any other magic."),
    "Follow the Expert": N_("Gains a bonus in the expert's skill, and Avoids Notice if the expert does."),
    "Hustle": N_("Travels at double Speed, until too tired."),
    "Investigate": N_("The GM rolls Recall Knowledge in secret wherever there is a clue."),
    "Repeat a Spell": N_("A cantrip that is cast on oneself is in effect as a fight starts. The GM rules on others."),
    "Sustain an Effect": N_("The effect goes on as time passes, up to its limit."),
    "Cover Tracks": N_("The GM uses this hero's Survival DC for whoever follows."),
    "Track": N_("The GM asks for Survival checks."),
}


def _fight_form(view: Encounter, selected: list[Id], here: Id) -> Response:
    chosen, everyone = proposed(view, selected), contenders(view)
    ids, sections = {each.id for each in chosen}, dict[str | None, list[Creature]]()
    for each in everyone:
        if each.id not in ids:
            sections.setdefault(each.group, []).append(each)
    return page(
        "dialogs/fight.html",
        party=[each for each in chosen if each.in_party],
        foes=[each for each in chosen if not each.in_party],
        others=sections,
        skills={each.id: initiative_of(view, each) for each in everyone},
        difficulty=difficulty_among(chosen),
        dialogs=f"/dialogs/{here}",
    )


@router.get("/fight")
async def fight_form(visit: GmsVisit, selected: Ids) -> Response:
    return await visit.run(_fight_form, await visit.view(), selected, visit.encounter.id)


@router.get("/group")
async def group_form(visit: GmsVisit, selected: Ids) -> Response:
    foes = [each for each in in_order((await visit.view()).creatures) if not (each.in_party or each.dead)]
    return await visit.run(page, "dialogs/group.html", foes=foes, chosen=[each for each in foes if each.id in selected])


@router.get("/threat")
async def threat(visit: GmsVisit, creatures: Ids) -> Response:
    view = await visit.view()
    return page("dialogs/threat.html", difficulty=difficulty_among(filter(None, map(view.creatures.get, creatures))))


def _choices(view: Encounter, hero: Creature) -> list[tuple[str, dict[str, str]]]:
    """Each activity that it can take up, with each thing that it may choose for it, in words and as fields."""
    experts = [
        (f"{shown_name(each.name)}, {statistic_words(skill)}", {"expert": each.id, "skill": skill})
        for each in explorers(view)
        for skill in SKILLS
        if each.id != hero.id and each.has_rank(skill, EXPERT)
    ]
    further: dict[str | None, list[tuple[str, dict[str, str]]]] = {
        None: [("", {})],
        "expert": [*experts],
        "cantrip": [(term(each.name), {"spell": each.name}) for each in repeatable(view, hero)],
        "effect": [(term(name), {"spell": name}) for name in sustainable(view, hero)],
    }
    return [
        (": ".join(filter(None, (term(activity.name), words))), {"activity": activity.name} | fields)
        for activity in EXPLORATION.values()
        if activity == chosen_by(hero) or can_take_up(view, hero, activity)
        for words, fields in further[activity.takes]
    ]


def _exploring_form(view: Encounter, viewer: Viewer, here: Id) -> Response:
    heroes = explorers(view)
    return page(
        "dialogs/exploring.html",
        heroes=heroes,
        choices={each.id: _choices(view, each) for each in heroes if viewer.controls(each)},
        does=_DOES,
        clock=view.clock,
        gm=viewer.is_gm,
        dialogs=f"/dialogs/{here}",
    )


@router.get("/exploring")
async def exploring_form(visit: AnyVisit) -> Response:
    return await visit.run(_exploring_form, await visit.view(), visit.viewer, visit.encounter.id)
