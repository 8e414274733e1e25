"""Whose turn it is, and paying for actions."""

from app.encounter.board.conditions import conditions
from app.encounter.draft import Draft
from app.encounter.model.creature import Creature
from app.encounter.model.state import Encounter
from app.errors import Refusal, RuleRefusal
from app.i18n import _, ngettext, term
from app.rules.checks.conditions import CONDITIONS, Conduct, stopped_by


def need_no_prompt(draft: Draft) -> None:
    if draft.pending.frames:
        raise Refusal("prompt_open", _("A prompt is waiting for an answer."))


def why_unable(state: Encounter, creature: Creature, doing: Conduct = "acting") -> RuleRefusal | None:
    if creature.dead:
        return RuleRefusal("cannot_act", _("{name} is dead.").format(name=term(creature.name)))
    if condition := stopped_by(conditions(state, creature), doing):
        words = _("{name} cannot do that: {condition}.")
        return RuleRefusal(
            "cannot_act", words.format(name=term(creature.name), condition=_(CONDITIONS[condition].label))
        )
    return None


def why_not_act(state: Encounter, creature: Creature, actions: int, *, moving: bool = False) -> RuleRefusal | None:
    """Outside a fight there are no turns, and nothing is counted."""
    if state.is_fighting(creature) and state.combat.active != creature.id:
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
    if draft.combat.active == creature.id:
        draft.change(creature, actions_left=max(0, draft.creatures[creature.id].actions_left - actions))


def begin_action(draft: Draft, creature: Creature, actions: int, *, moving: bool = False) -> None:
    """Paid in full up front, so all of it is lost if it is disrupted."""
    need_no_prompt(draft)
    draft.heed(why_not_act(draft.known, creature, actions, moving=moving))
    spend(draft, creature, actions)
