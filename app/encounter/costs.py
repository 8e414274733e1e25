"""Whose turn it is, paying for actions, and what binds a player who does not know of it."""

from collections.abc import Callable, Iterable

from app.encounter.board.conditions import conditions, effects_on
from app.encounter.draft import Draft
from app.encounter.model.creature import Creature
from app.encounter.model.plain_steps import USUAL_GAIT, Gait
from app.encounter.model.state import Encounter
from app.encounter.model.targeting import Targeting
from app.encounter.queries.routes import mover_for
from app.encounter.queries.targeting import why_not_target
from app.errors import Refusal, RuleRefusal
from app.i18n import _, ngettext, term
from app.rules.checks.conditions import CONDITIONS, Conduct, stopped_by
from app.rules.movement.mover import MoveAction
from app.rules.movement.paths import Route
from app.rules.value import Id


def need_no_prompt(draft: Draft) -> None:
    if draft.pending.frames:
        raise Refusal("prompt_open", _("A prompt is waiting for an answer."))


def why_unable(state: Encounter, creature: Creature, doing: Conduct = "acting") -> RuleRefusal | None:
    if creature.dead:
        return RuleRefusal("cannot_act", _("{name} is dead.").format(name=term(creature.name)))
    if creature.bond and creature.bond.kind == "eidolon" and creature.hp == 0:
        return RuleRefusal(
            "cannot_act", _("{name} is gone while its summoner is down.").format(name=term(creature.name))
        )
    if condition := stopped_by(conditions(state, creature), doing):
        words = _("{name} cannot do that: {condition}.")
        return RuleRefusal(
            "cannot_act", words.format(name=term(creature.name), condition=_(CONDITIONS[condition].label))
        )
    return None


def why_not_act(state: Encounter, creature: Creature, actions: int, *, moving: bool = False) -> RuleRefusal | None:
    """Outside a fight there are no turns, and nothing is counted."""
    if state.is_fighting(creature) and not state.has_the_turn(creature):
        return RuleRefusal("not_your_turn", _("It is not {name}'s turn.").format(name=term(creature.name)))
    if unable := why_unable(state, creature, "moving" if moving else "acting"):
        return unable
    if state.is_fighting(creature) and actions > creature.actions_left:
        words = ngettext(
            "That takes {actions} action, and {name} has {left} left.",
            "That takes {actions} actions, and {name} has {left} left.",
            actions,
        )
        return RuleRefusal(
            "no_actions", words.format(actions=actions, name=term(creature.name), left=creature.actions_left)
        )
    return None


def spend(draft: Draft, creature: Creature, actions: int) -> None:
    if draft.has_the_turn(creature):
        draft.change(creature, actions_left=max(0, draft.creatures[creature.id].actions_left - actions))


def begin_action(draft: Draft, creature: Creature, actions: int, *, moving: bool = False) -> None:
    """Paid in full up front, so all of it is lost if it is disrupted."""
    need_no_prompt(draft)
    heed_all(draft, creature, lambda state: why_not_act(state, creature, actions, moving=moving))
    spend(draft, creature, actions)


def prevented(creature: Creature) -> RuleRefusal:
    """By a private effect, which goes unnamed."""
    words = _("Something keeps {name} from doing that. Ask the GM.")
    return RuleRefusal("prevented", words.format(name=term(creature.name)))


def _has_secrets(draft: Draft, creature: Creature) -> bool:
    return any(effect.private for effect in effects_on(draft, creature))


def heed_all(draft: Draft, creature: Creature, why_not: Callable[[Encounter], RuleRefusal | None]) -> None:
    """What the sender knows of is refused with its cause, and a private effect on the creature without."""
    draft.heed(why_not(draft.known))
    if _has_secrets(draft, creature) and why_not(draft.start):
        draft.heed(prevented(creature))


def is_barred(draft: Draft, creature: Creature, targets: Iterable[Id], *, attack: bool) -> bool:
    """From targeting one of them, by any effect, private or not."""
    shielded = (
        it for it in map(draft.creatures.__getitem__, targets) if any(each.bars for each in effects_on(draft, it))
    )
    refusals = (why_not_target(draft, creature, each, Targeting(), attack=attack) for each in shielded)
    return any(refusal and refusal.code == "barred" for refusal in refusals)


def at_true_speed(draft: Draft, creature: Creature, action: MoveAction, route: Route, gait: Gait = USUAL_GAIT) -> Route:
    """A route that was planned without a private effect costs what it does with it."""
    if not _has_secrets(draft, creature):
        return route
    return route.at_speed(mover_for(draft, creature, action, gait).speed, gridless=draft.scene.gridless)
