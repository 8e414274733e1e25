"""Strikes, activities, reactions, and the answers to prompts."""

from typing import Literal, Self

from pydantic import Field, model_validator

from app.encounter.actions.activities import carry_on, checked
from app.encounter.actions.striking import find_strike, is_ranged, need_strike, why_not_strike
from app.encounter.checks.rolls import as_sent
from app.encounter.commands.base import ByCreature, Change, gm_only_if
from app.encounter.costs import begin_action, why_unable
from app.encounter.draft import Draft
from app.encounter.effects.lasting import spell_out
from app.encounter.effects.stealth import come_out
from app.encounter.model.creature import Creature
from app.encounter.model.frames import Acting, Activity, Prompt, RollChanges, Rolling, Striking, Undertaking
from app.encounter.text.descriptions import ability_words
from app.encounter.triggers.reactions import need_reaction, spend_reaction, strike_back, strikes_in_reach
from app.errors import Malformed, Refusal
from app.i18n import _, term
from app.rules.checks.conditions import ACTIONS_A_TURN
from app.rules.space.space import Space, Square
from app.rules.value import Id, Name, Traits


def _aim(draft: Draft, creature: Creature, name: str, target: Id | None, square: Square | None = None) -> Striking:
    strike = need_strike(creature, name)
    aim = Space(square, elevation=creature.elevation) if square else draft.known.creatures.need(target or "")
    draft.heed(why_not_strike(draft.known, creature, strike, aim))
    ranged = is_ranged(draft, creature, strike, aim if isinstance(aim, Space) else aim.space)
    return Striking(creature=creature.id, strike=strike.name, target=target, square=square, ranged=ranged)


def _count_attack(draft: Draft, creature: Creature) -> int:
    """The attacks made before this one. The penalty applies only on a creature's own turn."""
    if draft.combat.active != creature.id:
        return 0
    draft.change(creature, attacks=creature.attacks + 1)
    return creature.attacks


class MakeStrike(RollChanges, ByCreature):
    """At a creature, or at a guessed square."""

    type: Literal["strike"]
    strike: Name
    target: Id | None = None
    square: Square | None = None

    @model_validator(mode="after")
    def _has_one_aim(self) -> Self:
        if (self.target is None) == (self.square is None):
            raise ValueError(_("give either a target or a square"))
        return self

    def act(self, draft: Draft, creature: Creature) -> None:
        begin_action(draft, creature, 1)
        draft.heed(why_unable(draft.known, creature, "handling"))
        frame = _aim(draft, creature, self.strike, self.target, self.square)
        draft.push(frame.but(earlier_attacks=_count_attack(draft, creature), rolling=as_sent(draft, self)))


def perform(
    draft: Draft,
    creature: Creature,
    activity: Activity,
    changes: RollChanges,
    saves: dict[Id, Rolling],
    *,
    listed: bool = True,
) -> None:
    traits, long = {*activity.traits}, activity.rounds and draft.combat.active == creature.id
    if activity.reaction:
        _need_reaction_ready(draft, creature)
        draft.change(creature, reaction_ready=False)
    else:
        begin_action(draft, creature, 0 if long else activity.actions, moving="move" in traits)
    if traits & {"attack", "manipulate"} and "escape" not in traits:
        draft.heed(why_unable(draft.known, creature, "handling"))
    if activity.rounds and draft.is_fighting(creature):
        words = _("{name} takes longer than a turn, so it needs the GM's leave.")
        draft.refuse("too_long", words.format(name=term(activity.name)))
    activity = checked(draft, creature, activity)
    if not traits & {"stealthy", "attack"}:
        come_out(draft, creature)
    earlier = _count_attack(draft, creature) if "attack" in traits else 0
    draft.tell("acted", creature, name=activity.name, rank=activity.rank, secret=activity.private)
    if not listed or (activity.aim != "self" and any(each.beyond_conditions for each in activity.effects)):
        spell_out(draft, activity.name, lambda: ability_words(activity))
    if long and activity.rounds:
        carry_on(draft, Undertaking(id=creature.id, activity=activity, needed=activity.rounds * ACTIONS_A_TURN))
    else:
        rolling = as_sent(draft, changes)
        frame = Acting(creature=creature.id, activity=activity, rolling=rolling, saves=saves, earlier_attacks=earlier)
        draft.push(frame.but(overruled=draft.override))


def _need_reaction_ready(draft: Draft, creature: Creature) -> None:
    draft.heed(why_unable(draft.known, creature, "reacting"))
    if not creature.reaction_ready or creature.delaying:
        draft.refuse("no_reaction", _("{name} has no reaction to spend.").format(name=term(creature.name)))


class Act(Activity, ByCreature):
    """Something that is on no list, written out in full: its cost, traits, targets, check and outcomes."""

    type: Literal["act"]

    def act(self, draft: Draft, creature: Creature) -> None:
        gm_only_if(draft, self.private)
        perform(draft, creature, Activity(**self.fields_of(Activity)), RollChanges(), {}, listed=False)


class Disrupt(ByCreature):
    """End a long activity. All its progress is lost."""

    type: Literal["disrupt"]

    def act(self, draft: Draft, creature: Creature) -> None:
        undertaking = draft.known.undertakings.need(creature.id)
        draft.drop(undertaking)
        draft.tell("disrupted", creature, name=undertaking.activity.name, secret=undertaking.activity.private)


class React(RollChanges, ByCreature):
    """Trigger a reaction by hand, even while a prompt is open. Without `reaction`, the readied action."""

    type: Literal["react"]
    reaction: Name | None = None
    strike: Name | None = None
    target: Id | None = None
    traits: Traits = ()

    def act(self, draft: Draft, creature: Creature) -> None:
        reaction = need_reaction(creature, self.reaction) if self.reaction else None
        readied = None if reaction else creature.readied
        name = reaction.name if reaction else readied.action if readied else None
        if name is None:
            raise Refusal("not_readied", _("{name} has no action readied.").format(name=term(creature.name)))
        _need_reaction_ready(draft, creature)
        strike = self.strike or (name if find_strike(creature, name) else None)
        if strike and not self.target:
            raise Malformed("no_target", _("A Strike needs a target."))
        spend_reaction(draft, creature, reaction, name)
        if readied:
            draft.change(creature, readied=None)
        if strike:
            frame = _aim(draft, creature, strike, self.target)
            draft.push(frame.but(earlier_attacks=readied.attacks if readied else 0, rolling=as_sent(draft, self)))
        else:
            draft.push(Acting(creature=creature.id, activity=Activity(name=name, actions=0, traits=self.traits)))


class Answer(RollChanges, Change):
    """One “no” covers the rest of a move, unless `later` asks to be offered the next square."""

    access = "owner"
    type: Literal["answer"]
    prompt: Id
    accept: bool
    later: bool = False
    unaided: bool = Field(False, description="For a save: roll it, and from now on do not ask.")
    strike: Name | None = Field(None, description="By default the first melee Strike that reaches.")

    def _prompt(self, draft: Draft) -> Prompt:
        prompt = draft.known.pending.prompt
        if prompt is None or prompt.id != self.prompt:
            raise Refusal("no_such_prompt", _("That prompt is no longer open."))
        return prompt

    def owned(self, draft: Draft) -> Id:
        return self._prompt(draft).creature

    def apply(self, draft: Draft) -> None:
        prompt = self._prompt(draft)
        creature = draft.creatures[prompt.creature]
        draft.pop()
        draft.revealed = True
        frame = draft.pending.frames[-1]
        if prompt.kind == "block":
            draft.update_top(blocked=self.accept)
        elif prompt.kind == "save":
            assert isinstance(frame, Acting)
            draft.change(creature, rolls_unaided=self.unaided)
            draft.update_top(saves=frame.saves | {creature.id: as_sent(draft, self)})
        elif prompt.trigger is None:
            assert isinstance(frame, Acting)
            draft.tell("consent", creature, name=prompt.activity, accept=self.accept)
            draft.update_top(unwilling=frame.unwilling if self.accept else (*frame.unwilling, creature.id))
        elif self.accept:
            actor = draft.creatures[prompt.about]
            strike = need_strike(creature, self.strike) if self.strike else None
            if strike and strike not in strikes_in_reach(draft, creature, actor):
                draft.refuse(
                    "out_of_reach", _("{strike} is not a melee Strike that reaches.").format(strike=term(strike.name))
                )
            strike_back(draft, creature, actor, prompt.trigger, strike, as_sent(draft, self))
        else:
            assert not isinstance(frame, Prompt)
            draft.tell("declined", creature, secret=not creature.seat, later=self.later)
            draft.update_top(declined=frame.declined if self.later else (*frame.declined, creature.id))
