"""The steps that put a creature somewhere: a summoning, and a teleport."""

from app.encounter.actions.choosing import as_its_player_knows
from app.encounter.actions.steps.deeds import ask
from app.encounter.actions.steps.roles import affected, past
from app.encounter.draft import Draft
from app.encounter.effects.timers import happened
from app.encounter.model.frames import Running, Summoning
from app.encounter.model.magic_steps import SummonStep, TeleportStep
from app.encounter.movement.holds import slip_from_grips
from app.encounter.movement.moving import areas_entered
from app.encounter.queries.hazards import hazards
from app.encounter.queries.items import occasion_of
from app.encounter.queries.places import space_at, why_not_appear
from app.encounter.queries.routes import occupant
from app.encounter.queries.situation import Situation
from app.encounter.queries.summons import summonable
from app.encounter.triggers.moments import announce
from app.encounter.triggers.tripping import trips
from app.i18n import N_

_OFFERED = 100


def take_summons(draft: Draft, at: Situation, frame: Running, step: SummonStep) -> Running:
    found = summonable(draft.context.library.summonable, at.bearer, step, frame.rank)
    wanted = (frame.choices.option or "").casefold()
    names = [name for name in found if name.casefold() == wanted] or list(found)
    if len(names) > 1:
        return ask(draft, frame, "option", options=tuple(names[:_OFFERED]))
    if not names:
        draft.tell("nothing_to_summon", at.bearer, secret=frame.private)
        return past(frame)
    summoning = Summoning(
        creature=frame.creature,
        entry=found[names[0]],
        name=frame.item.name,
        near=frame.choices.to or at.bearer.at,
        duration=step.duration,
        rank=frame.rank,
        private=frame.private,
    )
    draft.push(summoning)
    return past(frame, choices=frame.choices.but(option=None, to=None))


def take_teleport(draft: Draft, at: Situation, frame: Running, step: TeleportStep) -> Running:
    known, to = as_its_player_knows(draft, frame), frame.choices.to
    mover = next((each for each in affected(draft, at, frame, step.on) if each.id in known.creatures), None)
    if mover is None:
        return past(frame)
    as_known = Situation(known, known.creatures[at.bearer.id], at.occasion, at.held, frame.rolling.maker)
    if to is None or (why_not_appear(as_known, step, known.creatures[mover.id], to) and not frame.overruled):
        return ask(draft, frame.but(choices=frame.choices.but(to=None)), "square", amount=as_known.amount(step.feet))
    space, came_from = space_at(draft, mover, to), mover.space
    if occupant(draft, mover, space) or not draft.scene.holds(space):
        draft.revealed = True
        draft.tell("unmoved", mover)
    else:
        draft.tell("teleported", mover)
        aloft = mover.aloft if mover.aloft == "flying" else None
        mover = draft.change(mover, at=space.at, elevation=space.elevation, aloft=aloft, given_away=False, found_by=())
        happened(draft, mover, "moves")
        slip_from_grips(draft, mover)
        entered = areas_entered(draft, mover.id, came_from)
        announce(draft, "entering", mover, occasion_of(N_("Teleport"), mover.id).stating({"areas-entered": entered}))
        trips(draft, hazards(draft), mover.id, came_from)
    return past(frame, choices=frame.choices.but(to=None))
