"""The newest card: the commands and dice behind it, and deciding it again with one thing changed."""

from dataclasses import replace

from pydantic import TypeAdapter, ValidationError

from app.encounter.board.view import Viewer, view
from app.encounter.commands.amending import Amend
from app.encounter.commands.answering import Answer
from app.encounter.commands.base import Change, gm_only
from app.encounter.commands.union import AnyCommand
from app.encounter.decide import Decision, decide
from app.encounter.draft import CommandContext, Draft
from app.encounter.model.creature import Creature
from app.encounter.model.event import Event
from app.encounter.model.replay import Replay, Sent
from app.encounter.model.state import Encounter, Key
from app.encounter.model.tray import EMPTY_TRAY, Amendable, Amendment, Corrections, Tray
from app.errors import Malformed, Problem, Refusal
from app.i18n import _, term
from app.rules.value import Id

_COMMAND = TypeAdapter[AnyCommand](AnyCommand)


def _asked(state: Encounter) -> str | None:
    if (prompt := state.pending.prompt) is None:
        return None
    return f"{prompt.kind}/{prompt.creature}/{prompt.name}/{prompt.trigger}/{prompt.choose}/{prompt.subject}"


def replay_after(
    earlier: Replay | None, state: Encounter, command: Change, seat: Id | None, decision: Decision, entry: Id
) -> Replay | None:
    """`earlier` is the card that this command goes on with, by answering its prompt."""
    if not (decision.tray.amendables or decision.state.pending.prompt) or "type" not in type(command).model_fields:
        return None
    text = command.model_dump_json(exclude_unset=True, exclude={"faces", "request_id"}, by_alias=True)
    sent = Sent(command=text, seat=seat, answers=_asked(state) if isinstance(command, Answer) else None)
    if earlier is None:
        return Replay(sent=(sent,), tray=decision.tray, entries=(entry,))
    return earlier.but(sent=(*earlier.sent, sent), tray=decision.tray, entries=(*earlier.entries, entry))


def nothing_to_amend() -> Refusal:
    return Refusal("nothing_to_amend", _("The newest entry has no such roll of that creature's to change."))


def may_amend(viewer: Viewer, creature: Creature, amendable: Amendable) -> bool:
    return viewer.is_gm or (viewer.controls(creature) and amendable.public and amendable.subject != "target")


def _subjects_changed_by(command: Amend) -> set[str]:
    """A modifier alone may be for a check or for damage."""
    changes = {
        "check": command.hero_point or command.degree or command.drop or command.tick,
        "damage": command.reduce or command.share != 1,
        "target": command.spared,
    }
    named = {subject for subject, changed in changes.items() if changed}
    if len(named) > 1 or not (named or command.bonus):
        raise Malformed("bad_amendment", _("Change one thing at a time: a check, the damage, or a target."))
    return named or {"check", "damage"}


def _subject_of(command: Amend, rolls: list[Amendable], known: Encounter, sender: Viewer) -> Amendable:
    creature = known.creatures.need(command.creature)
    if command.spared and not sender.is_gm:
        raise gm_only()
    wanted = _subjects_changed_by(command)
    theirs = (each for each in rolls if each.creature == creature.id and may_amend(sender, creature, each))
    fitting = [each for each in theirs if each.subject in wanted and command.roll in (None, each.id)]
    if not fitting:
        raise nothing_to_amend()
    chosen = max(
        reversed(fitting), key=lambda each: (each.subject == "check", command.hero_point and each.failed, not each.flat)
    )
    if command.hero_point and not creature.hero_points:
        raise Refusal("no_hero_point", _("{name} has no Hero Point.").format(name=term(creature.name)))
    if command.hero_point and chosen.lucky:
        raise Refusal("fortune", _("Fortune or misfortune has applied to that check already, so a Hero Point cannot."))
    return chosen


def _decided_again(
    start: Encounter, card: Replay, tray: Tray, context: CommandContext
) -> tuple[list[Decision], list[Sent]]:
    """Each answer is given again if its prompt comes again. A prompt that is new stays open."""
    state, decisions, given, waiting = start, list[Decision](), list[Sent](), list(card.sent)
    sent: Sent | None = waiting[0]
    while sent:
        waiting.remove(sent)
        try:
            command = _COMMAND.validate_json(sent.command)
            assert isinstance(command, Change)
            command = command.but(prompt=state.pending.prompt.id) if sent.answers and state.pending.prompt else command
            decisions.append(decide(state, command, replace(context, sender=Viewer(sent.seat)), tray))
        except (ValidationError, Problem) as error:
            if not decisions:
                raise nothing_to_amend() from error
            break
        state, tray = decisions[-1].state, decisions[-1].tray
        given.append(sent)
        sent = next((each for each in waiting if each.answers and each.answers == _asked(state)), None)
    return decisions, given


def amend(
    now: Encounter, start: Encounter, card: Replay, command: Amend, context: CommandContext, entry: Id
) -> tuple[Decision, Replay]:
    """`start` is the encounter as it was before the card. The decision leads from `now` to its new outcome."""
    if command.card and command.card not in card.entries:
        raise Refusal("stale_card", _("That card is no longer the newest, so it cannot be amended."))
    sender = context.sender
    begun = start.pending.tray if card.sent[0].answers else EMPTY_TRAY
    rolls = [each for each in card.tray.amendables if each not in begun.amendables]
    subject = _subject_of(command, rolls, view(now, sender), sender)
    amendment = Amendment(**command.fields_of(Corrections), roll=subject.id, by_gm=sender.is_gm)
    tray = begun.but(
        faces=command.tray_for(now, sender).faces + now.pending.tray.faces,
        rolled=card.tray.rolled,
        amendments=(*card.tray.amendments, amendment),
    )
    # What the party has seen cannot be unseen.
    start = Encounter(start.parts | {kind: now.parts[kind] for kind in ("explored", "sighting")}, start.memory)
    decisions, given = _decided_again(start, card, tray, context)
    draft = Draft(decisions[-1].state, context)
    if command.hero_point and not any(each.id == subject.id and each.lucky for each in decisions[-1].tray.amendables):
        raise Refusal(
            "no_hero_point", _("{name} had no Hero Point then.").format(name=term(now.creatures[subject.creature].name))
        )
    if draft.pending.prompt and now.pending.prompt and _asked(draft) == _asked(now):
        draft.update_top(id=now.pending.prompt.id)  # so that an answer that is on its way still counts
    told = [_told(now, context, subject, amendment)]
    keys = {key for each in decisions for key in each.before} | {*draft.before} | _differing(start, now)
    state = Encounter(draft.parts, draft.memory)
    before = {key: value for key, value in now.values_of(keys).items() if state.parts[key[0]].get(key[1]) != value}
    events = [*card.told, *told, *(event for each in decisions for event in each.events)]
    created = next(filter(None, (each.created for each in decisions)), None)
    new = Replay(sent=tuple(given), tray=decisions[-1].tray, entries=(*card.entries, entry), told=(*card.told, *told))
    return Decision(state, before, events, created, True, new.tray), new


def _differing(start: Encounter, now: Encounter) -> set[Key]:
    kinds = (kind for kind, part in now.parts.items() if part is not start.parts[kind])
    return {
        (kind, id)
        for kind in kinds
        for id in {*now.parts[kind], *start.parts[kind]}
        if now.parts[kind].get(id) is not start.parts[kind].get(id)
    }


def _told(now: Encounter, context: CommandContext, subject: Amendable, amendment: Amendment) -> Event:
    """Players are told that a foe's roll was changed, but not how."""
    draft, creature = Draft(now, context), now.creatures[subject.creature]
    changes = Corrections(**amendment.fields_of(Corrections)).model_dump(mode="json", exclude_defaults=True)
    open_changes = {
        name: value for name, value in changes.items() if name not in ("drop", "tick") or not amendment.by_gm
    }
    shown = {
        "corrections": open_changes if creature.in_party else {},
        "by": context.sender_name,
        "subject": subject.subject,
    }
    draft.tell(
        "amended", creature, secret=not subject.public or not context.witnessed, gm={"corrections": changes}, **shown
    )
    return draft.events[0]
