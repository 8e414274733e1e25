"""The steps that cast a spell inside another action, and that end, prolong or counteract one."""

from math import ceil

from app.encounter.actions.activities import use_up
from app.encounter.actions.choosing import as_its_player_knows
from app.encounter.actions.steps.deeds import ask
from app.encounter.actions.steps.roles import affected, past, whom
from app.encounter.actions.taking_effect import take_effect
from app.encounter.board.conditions import effects_on
from app.encounter.board.geometry import area_coverage
from app.encounter.draft import Draft
from app.encounter.effects.lasting import end
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Effect, Lasting
from app.encounter.model.feature import slug_of
from app.encounter.model.frames import Acting, Checking, Running
from app.encounter.model.intent import Activity
from app.encounter.model.magic_steps import CastStep, CounteractStep, DismissStep, OnItsOwn, ProlongStep
from app.encounter.model.occasion import Item
from app.encounter.model.state import Encounter, in_order
from app.encounter.queries.abilities import find_ability, traits_of_lasting
from app.encounter.queries.attempts import plain_attempt
from app.encounter.queries.authors import vouched_name
from app.encounter.queries.casting import as_cast
from app.encounter.queries.items import occasion_of
from app.encounter.queries.modifiers import dc_of
from app.encounter.queries.situation import Situation
from app.encounter.queries.spellshapes import spells_for
from app.rules.checks.counteracting import counteracts
from app.rules.checks.difficulty import dc_by_level


def take_cast(draft: Draft, at: Situation, frame: Running, step: CastStep) -> Running:
    """One that came with the command is paid for already."""
    creature, spell = at.bearer, frame.carried
    if spell is None and (spell := next(iter(spells_for(draft, creature, step)), None)):
        use_up(draft, creature, spell)
    listed = spell and find_ability(draft, creature, spell.name)
    if not (spell and listed):
        return past(frame)
    item = Item.model_construct(name=spell.stem, rules=(), traits=spell.traits)
    targets = [creature] if spell.aim == "self" and not spell.area else affected(draft, at, frame, step.on, item)[:1]
    shared = step.shares_roll and bool(spell.check and spell.check.against == "ac")
    missed = frame.degree in (None, "critical_failure") or (frame.degree == "failure" and not spell.outcome("failure"))
    degree = frame.degree
    if step.fails_save:
        shared, missed = True, degree not in ("success", "critical_success")
        degree = "critical_failure" if degree == "critical_success" else "failure"
    if targets and not targets[0].dead and not (shared and missed):
        draft.tell(
            "acted", creature, secret=frame.private, name=spell.name, rank=spell.rank, automation=listed.automation
        )
        aim = {"targets": (targets[0].id,), "area": None, "again": (), "private": frame.private, "description": ()}
        acting = Acting(
            creature=creature.id,
            activity=Activity.model_construct(**dict(spell)).but(**aim),
            rolling=frame.rolling.but(die=None, damage=None, vouched=vouched_name(listed, creature)),
            subordinate=True,
        )
        acting = take_effect(draft, creature, acting)
        draft.push(acting.but(phase="damage", degree=degree) if shared else acting)
    return past(frame, carried=None)


def _its_own(draft: Draft, frame: Running, step: OnItsOwn) -> list[Lasting]:
    """An area's effects follow the area. A private one is left alone, or its end would tell of it."""
    made = (each for each in draft.lasting if each.source == frame.creature and each.private == frame.private)
    return [
        each
        for each in made
        if not (isinstance(each, Effect) and (each.area or each.blocks))
        and (slug_of(each.name) == slug_of(step.name or "") or step.trait in traits_of_lasting(draft, each))
    ]


def take_dismissal(draft: Draft, at: Situation, frame: Running, step: DismissStep) -> None:
    for lasting in _its_own(draft, frame, step):
        end(draft, lasting, "gone")


def take_prolonging(draft: Draft, at: Situation, frame: Running, step: ProlongStep) -> None:
    for lasting in _its_own(draft, frame, step):
        timers = (each.ticked(-step.rounds) if each.kind == "rounds" else each for each in lasting.timers)
        draft.change(lasting, timers=tuple(timers))


def _counteractable(state: Encounter, target: Creature, step: CounteractStep) -> list[Lasting]:
    """Its effects, the areas that it stands in, and those that it made."""
    areas = (
        each
        for each in in_order(state.areas)
        if not each.duration.this_turn and (each.source == target.id or area_coverage(state, each).holds(target.space))
    )
    effects = (each for each in effects_on(state, target) if not (each.area or each.blocks))

    def is_meant(lasting: Lasting) -> bool:
        if not (step.traits or step.conditions):
            return bool(lasting.rank) and not (isinstance(lasting, Effect) and lasting.bare)
        had = lasting.conditions if isinstance(lasting, Effect) else ()
        return any(each in had for each in step.conditions) or bool(
            {*step.traits} & {*traits_of_lasting(state, lasting)}
        )

    return list(filter(is_meant, (*effects, *areas)))


def _rank_and_dc(draft: Draft, lasting: Lasting, target: Creature) -> tuple[int, int]:
    """What is no spell counts by the level of whoever made it, or failing that of whoever has it."""
    source = draft.creatures.get(lasting.source or "")
    level, own = (source or target).level, None
    if isinstance(lasting, Effect):
        own = lasting.affliction.course.dc if lasting.affliction else lasting.dc if lasting.rank else None
    if own is None and source and lasting.rank:
        spell = find_ability(draft, source, lasting.name)
        casting = spell and as_cast(source, spell).casting
        own = (casting and casting.dc) or dc_of(draft, source, "spell")
    return lasting.rank or max(0, ceil(level / 2)), own or dc_by_level(level)


def take_counteract(draft: Draft, at: Situation, frame: Running, step: CounteractStep) -> Running:
    known, creature = as_its_player_knows(draft, frame), at.bearer
    target = next((known.creatures[each.id] for each in whom(at, frame, "target") if each.id in known.creatures), None)
    found = {each.name: each.id for each in _counteractable(known, target, step)} if target else {}
    wanted = [name for name in found if name.casefold() == (frame.choices.option or "").casefold()] or list(found)
    if not (target and wanted):
        draft.tell("nothing_to_counteract", creature, secret=frame.private)
        return past(frame)
    if len(wanted) > 1:
        return ask(draft, frame.but(waiting=False), "option", options=tuple(wanted))
    lasting = next(each for each in draft.lasting if each.id == found[wanted[0]])
    rank, dc = _rank_and_dc(draft, lasting, draft.creatures[target.id])
    if not frame.waiting:
        occasion = occasion_of("Counteract", creature.id, None, *frame.item.traits)
        bonus = creature.spell_attack if not frame.casting or frame.casting.bonus is None else frame.casting.bonus
        attempt = plain_attempt(creature, "counteract", occasion, bonus=bonus, dc=dc, rolling=frame.rolling)
        draft.push(Checking(creature=creature.id, attempt=attempt.but(private=frame.private)))
        return frame.but(waiting=True, degree=None)
    own = at.amount(step.rank) or frame.rank or ceil(creature.level / 2)
    if frame.degree and counteracts(frame.degree, rank=own, against=rank):
        end(draft, lasting, "counteracted")
    else:
        draft.tell("not_counteracted", creature, name=lasting.name, secret=frame.private or lasting.private)
    return past(frame, choices=frame.choices.but(option=None))
