"""Strikes, spells, activities, and reactions that are used by hand."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from app import limits
from app.encounter.actions.activities import carry_on, checked, use_up
from app.encounter.actions.aiming import with_more_damage
from app.encounter.actions.choosing import check_choices
from app.encounter.actions.reacting import spend_reaction
from app.encounter.actions.striking import begin_strike, count_attacks
from app.encounter.board.conditions import can_act, is_spared
from app.encounter.checks.rolls import as_sent
from app.encounter.commands.base import ByCreature, gm_only_if
from app.encounter.costs import begin_action, heed_all, is_barred, prevented, why_unable
from app.encounter.draft import Draft
from app.encounter.effects.lasting import spell_out
from app.encounter.effects.stealth import come_out
from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.event import Facts
from app.encounter.model.frames import Acting, Striking, Undertaking
from app.encounter.model.intent import Activity, AreaPlan, Choices, RollChanges, Rolling
from app.encounter.model.occasion import NO_OCCASION, Occasion
from app.encounter.queries.abilities import find_ability, need_ability, need_reaction
from app.encounter.queries.authors import vouched_name
from app.encounter.queries.casting import as_cast
from app.encounter.queries.items import occasion_of_ability, occasion_of_strike
from app.encounter.queries.requirements import why_forbidden, why_not_use
from app.encounter.queries.spellshapes import carried_by, cast_step_of, reshaped
from app.encounter.queries.targeting import find_strike, need_strike, why_not_strike
from app.encounter.rulebook.entries import is_as_in_the_rulebook
from app.encounter.rulebook.items import spell_name
from app.encounter.text.descriptions import ability_words
from app.errors import Malformed, Refusal
from app.i18n import _, term
from app.rules.checks.conditions import ACTIONS_A_TURN
from app.rules.checks.dice import D20, Damage
from app.rules.space.space import Direction, Elevation, Point, Space, Square
from app.rules.value import Id, Name, Traits


def _aim(
    draft: Draft,
    creature: Creature,
    name: str,
    target: Id | None,
    square: Square | None = None,
    start: Occasion = NO_OCCASION,
) -> Striking:
    strike, known = need_strike(creature, name), draft.known
    aim = Space(square, elevation=creature.elevation) if square else known.creatures.need(target or "")
    occasion = occasion_of_strike(known, creature, strike, None if isinstance(aim, Space) else aim)
    heed_all(draft, creature, lambda state: why_forbidden(state, creature, occasion))
    draft.heed(why_not_strike(known, creature, strike, aim))
    if not isinstance(aim, Space) and is_barred(draft, creature, [aim.id], attack=True):
        draft.heed(prevented(creature))
    return begin_strike(draft, creature, strike, aim if isinstance(aim, Space) else draft.creatures[aim.id], start)


class MakeStrike(RollChanges, ByCreature):
    """At a creature, or at a guessed square."""

    type: Literal["strike"]
    strike: Name
    target: Id | None = None
    square: Square | None = None
    more_damage: Damage | None = Field(None, description="Dice to add to this one Strike.")
    actions: int = Field(1, ge=0, le=3)
    counts_as: int = Field(1, ge=0, le=3, description="The attacks that it adds to the multiple attack penalty.")

    @model_validator(mode="after")
    def _has_one_aim(self) -> Self:
        if (self.target is None) == (self.square is None):
            raise ValueError(_("give either a target or a square"))
        return self

    def act(self, draft: Draft, creature: Creature) -> None:
        begin_action(draft, creature, self.actions)
        frame = _aim(
            draft, creature, self.strike, self.target, self.square, with_more_damage(creature, self.more_damage)
        )
        if (self.actions, self.counts_as) != (1, 1):
            draft.tell("strike_changed", creature, actions=self.actions, attacks=self.counts_as)
        draft.push(
            frame.but(earlier_attacks=count_attacks(draft, creature, self.counts_as), rolling=as_sent(draft, self))
        )


def _need_reaction_ready(draft: Draft, creature: Creature) -> None:
    heed_all(draft, creature, lambda state: why_unable(state, creature, "reacting"))
    if not creature.reaction_ready or creature.delaying:
        draft.refuse("no_reaction", _("{name} has no reaction to spend.").format(name=term(creature.name)))


def perform(
    draft: Draft, creature: Creature, frame: Acting, *, listed: bool = True, limited: bool = True, spent: bool = False
) -> None:
    """Unless it is `limited`, it takes no slot and waits for no recharge. With `spent`, its reaction is paid for."""
    activity = frame.activity
    traits, long = {*activity.traits}, activity.rounds and draft.has_the_turn(creature)
    if activity.reaction and not spent:
        _need_reaction_ready(draft, creature)
        draft.change(creature, reaction_ready=not draft.is_fighting(creature))
    elif not spent:
        begin_action(draft, creature, 0 if long else activity.actions, moving="move" in traits)
    if activity.rounds and draft.is_fighting(creature):
        words = _("{name} takes longer than a turn, so it needs the GM's leave.")
        draft.refuse("too_long", words.format(name=term(activity.name)))
    activity = checked(draft, creature, activity)
    known, first = draft.known, next(iter(activity.targets), None)
    draft.heed(why_not_use(known, creature, activity, first) if limited else None)
    occasion = occasion_of_ability(known, creature, activity, first)
    heed_all(draft, creature, lambda state: why_forbidden(state, creature, occasion))
    check_choices(draft, creature, activity, frame.choices)
    if frame.carried:
        draft.heed(why_not_use(known, creature, frame.carried, first))
        use_up(draft, creature, frame.carried)
    # A Strike or a move gives it away in its own way, and hiding again does not.
    stealthy = any(each.hides for each in activity.outcomes.values())
    if not (stealthy or "attack" in traits or activity.finds_its_targets):
        come_out(draft, creature)
    earlier = count_attacks(draft, creature) if "attack" in traits and not frame.readied else frame.earlier_attacks
    if not spent:
        # An activity does not carry its ability's description, which may say more than is applied.
        whole = (find_ability(draft, creature, activity.name) if listed else None) or activity
        told: Facts = {"name": activity.name, "rank": activity.rank, "automation": whole.automation}
        draft.tell("acted", creature, secret=activity.private, **told)
    does_more = activity.steps or any(each.beyond_conditions for each in activity.effects)
    known_well = is_as_in_the_rulebook((activity.rank and find_ability(draft, creature, activity.name)) or activity)
    if not listed or (activity.aim != "self" and does_more and not known_well):
        spell_out(draft, activity.name, lambda: ability_words(activity))
    if limited:
        use_up(draft, creature, activity)
    if (name := spell_name(activity)) != activity.name:
        activity, vouched = activity.but(name=name), frame.rolling.vouched and name
        frame = frame.but(rolling=frame.rolling.but(vouched=vouched))
    if long and activity.rounds:
        carry_on(draft, Undertaking(id=creature.id, activity=activity, needed=activity.rounds * ACTIONS_A_TURN))
    else:
        able = can_act(draft, creature)
        draft.push(frame.but(activity=activity, earlier_attacks=earlier, overruled=draft.override, able=able))


class _Using(RollChanges, Choices, ByCreature):
    rank: int | None = Field(None, ge=1, le=10)
    spell_list: Name | None = Field(None, description="By default the first with a slot left for the spell.")
    targets: tuple[Id, ...] = Field((), max_length=100, description="One target takes every Strike.")
    origin: Point | None = None
    direction: Direction | None = None
    toward: Point | None = None
    path: tuple[Point, ...] = Field((), max_length=limits.WAYPOINTS, description="The course of a wall.")
    elevation: Elevation | None = None
    saves: dict[Id, D20] = Field(default_factory=dict, description="Real d20s, by the id of whoever saves.")

    def frame_for(self, draft: Draft, creature: Creature, ability: Ability, **cost: object) -> Acting:
        if ability.passive:
            raise Refusal("passive", _("{name} is always at work, and is not used.").format(name=term(ability.name)))
        carried = carried_by(draft.known, creature, ability, self.spell, self.rank, self.spell_list)
        if cast_step_of(ability) and not carried:
            words = _("{name} has no spell ready that will do for {ability}.")
            draft.refuse("no_such_spell", words.format(name=term(creature.name), ability=term(ability.name)))
        spell = need_ability(draft, creature, carried.name) if carried else ability
        if self.rank and self.rank < (spell.rank or 1):
            words = _("{name} cannot be cast below its own rank.")
            raise Malformed("rank_too_low", words.format(name=term(spell.name)))
        cast = reshaped(draft.known, creature, as_cast(creature, ability, self.rank, self.spell_list)).but(**cost)
        if carried and (step := cast_step_of(ability)) and step.provokes:
            components = (each for each in ("concentrate", "manipulate") if each in carried.traits)
            cast = cast.but(traits=tuple(dict.fromkeys((*cast.traits, *components))))
        activity = self._aimed(draft, creature, cast.in_order_of(self.strikes))
        controls = draft.context.sender.controls
        return Acting(
            creature=creature.id,
            activity=activity,
            rolling=as_sent(draft, self).but(vouched=vouched_name(ability, creature)),
            choices=Choices(**self.fields_of(Choices)),
            carried=carried,
            saves={id: Rolling(die=die) for id, die in self.saves.items() if controls(draft.creature(id))},
        )

    def _aimed(self, draft: Draft, creature: Creature, ability: Ability) -> Activity:
        fields: dict[str, object] = {"toward": self.toward}
        if ability.area:
            aim = {name: getattr(self, name) for name in ("origin", "direction", "toward", "path", "elevation")}
            fields |= {"area": AreaPlan(**dict(ability.area), **aim), "area_duration": ability.fleeting_area}
        elif ability.aim == "self":
            fields["targets"] = (creature.id,)
        elif isinstance(ability.aim, int):
            if not self.targets and not ability.finds_its_targets:
                raise Malformed("no_target", _("{name} needs a target.").format(name=term(ability.name)))
            if len(set(self.targets)) > ability.aim:
                words = _("{name} has at most {count} targets.")
                draft.refuse("too_many_targets", words.format(name=term(ability.name), count=ability.aim))
            fields["targets"] = self.targets
        return Activity.of(ability, **fields)


class Cast(_Using):
    """Use anything on the creature's list, be it a spell, a feat or an item, or a basic action such as Shove."""

    type: Literal["cast"]
    ability: Name
    actions: Annotated[int, Field(ge=0, le=3)] | Literal["reaction"] | None = Field(
        None, description="In place of its listed cost, which is two actions for a spell known only by name."
    )
    button: int | None = Field(None, ge=0, description="Use only the passage of its description at this index.")

    def act(self, draft: Draft, creature: Creature) -> None:
        if form := self.option and find_ability(draft, creature, f"{self.ability} ({self.option})"):
            self.but(ability=form.name, option=None).act(draft, creature)
            return
        ability = need_ability(draft, creature, self.ability, self.button, self.rank)
        cost: dict[str, object] = {"reaction": True} if self.actions == "reaction" else {}
        if isinstance(self.actions, int):
            cost = {"actions": self.actions, "reaction": False}
        frame = self.frame_for(draft, creature, ability, **cost)
        for id in frame.activity.targets if self.button is None else ():
            if is_spared(draft.known, draft.known.creatures.need(id), ability.name, creature.id):
                draft.refuse("too_soon", _("{name} cannot be used that way again yet.").format(name=term(ability.name)))
        perform(draft, creature, frame, limited=self.button is None)


class Act(Activity, ByCreature):
    """Something that is on no list, written out in full: its cost, traits, targets, check, outcomes and steps."""

    type: Literal["act"]

    def act(self, draft: Draft, creature: Creature) -> None:
        gm_only_if(draft, self.private)
        activity = Activity(**self.fields_of(Activity))
        perform(
            draft,
            creature,
            Acting(creature=creature.id, activity=activity, rolling=as_sent(draft, RollChanges())),
            listed=False,
            limited=False,
        )


class Disrupt(ByCreature):
    """End a long activity. All its progress is lost."""

    type: Literal["disrupt"]

    def act(self, draft: Draft, creature: Creature) -> None:
        undertaking = draft.known.undertakings.need(creature.id)
        draft.drop(undertaking)
        draft.tell("disrupted", creature, name=undertaking.activity.name, secret=undertaking.activity.private)


class React(_Using):
    """Trigger a reaction by hand, even while a prompt is open. Without `reaction`, the readied action."""

    type: Literal["react"]
    reaction: Name | None = None
    strike: Name | None = None
    target: Id | None = None
    traits: Traits = ()

    def act(self, draft: Draft, creature: Creature) -> None:
        reaction = need_reaction(draft, creature, self.reaction) if self.reaction else None
        readied = None if reaction else creature.readied
        name = reaction.name if reaction else readied.action if readied else None
        if name is None:
            raise Refusal("not_readied", _("{name} has no action readied.").format(name=term(creature.name)))
        _need_reaction_ready(draft, creature)
        ability = None if find_strike(creature, name) else find_ability(draft, creature, name)
        strike = self.strike or (name if find_strike(creature, name) else None)
        if strike and not self.target:
            raise Malformed("no_target", _("A Strike needs a target."))
        spend_reaction(draft, creature, ability.name if ability else name, listed=reaction is not None)
        draft.change(creature, readied=None if readied else creature.readied)
        attacks = readied.attacks if readied else 0
        if ability and not ability.passive:
            aimed = self.but(
                targets=self.targets or tuple(filter(None, [self.target])),
                strikes=self.strikes or tuple(filter(None, [strike])),
            )
            frame = aimed.frame_for(draft, creature, ability)
            perform(draft, creature, frame.but(earlier_attacks=attacks, readied=True), spent=True)
        elif strike:
            frame_of_strike = _aim(draft, creature, strike, self.target)
            draft.push(frame_of_strike.but(earlier_attacks=attacks, rolling=as_sent(draft, self)))
        else:
            draft.push(Acting(creature=creature.id, activity=Activity(name=name, actions=0, traits=self.traits)))
