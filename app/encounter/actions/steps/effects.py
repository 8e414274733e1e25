"""Steps that do something to a creature."""

from app import limits
from app.encounter.actions.giving import give
from app.encounter.actions.steps.roles import affected, own_occasion, whom
from app.encounter.actions.taking_effect import aimed_at
from app.encounter.board.conditions import conditions_from, effects_on
from app.encounter.board.view import known_effects
from app.encounter.damage.blows import deal
from app.encounter.damage.healing import heal, mend
from app.encounter.damage.rolling import roll_damage
from app.encounter.draft import Draft
from app.encounter.effects.lasting import easing, end, give_effect, lower_condition, set_condition
from app.encounter.effects.switching import switch
from app.encounter.model.creature import Creature
from app.encounter.model.feature import CheckStep, EffectRules, GiveStep, every_step, slug_of
from app.encounter.model.frames import Acting, Running
from app.encounter.model.intent import Activity
from app.encounter.model.plain_steps import DamageStep, EndStep, ForceStep, HealStep, NoteStep, SpendStep, SwitchStep
from app.encounter.movement.forcing import force_straight
from app.encounter.movement.holds import comes_loose
from app.encounter.queries.damage_dice import plain_dice
from app.encounter.queries.modifiers import dc_of, modifiers_on, total
from app.encounter.queries.situation import Situation
from app.rules.checks.conditions import CONDITIONS, ConditionName, with_implied
from app.rules.checks.dice import Formula, parse_damage
from app.rules.checks.durations import Duration

_MOST_POINTS = 3


def _multiplied(damage: str, times: int) -> list[Formula]:
    return [each.times(min(times, limits.DICE // (len(each.dice) or 1))) for each in parse_damage(damage)]


def _over_an_area(draft: Draft, step: CheckStep) -> Acting | None:
    """The activity whose own step this is, if it has an area. Cover and a weakness to areas then count."""
    whole = next((each for each in reversed(draft.pending.frames) if isinstance(each, Acting)), None)
    return whole if whole and whole.activity.area and step in every_step(whole.activity.steps) else None


def take_check(draft: Draft, at: Situation, frame: Running, step: CheckStep) -> None:
    item, unheard = frame.item, frame.private and frame.automatic
    activity = Activity(name=item.name, traits=item.traits[:30], rank=frame.rank, private=frame.private, actions=0).but(
        **step.fields_of(Activity) | {"check": step.check.but(secret=step.check.secret or unheard), "rules": item.rules}
    )
    if step.check.save and not (step.check.dc or step.check.dc_of) and at.held.effect and at.held.effect.dc:
        activity = activity.but(check=activity.check and activity.check.but(dc=at.held.effect.dc))
    if step.damage and step.times != 1:
        activity = activity.but(damage=", ".join(map(str, _multiplied(step.damage, max(0, at.amount(step.times))))))
    attacks, whole = frame.earlier_attacks or 0, _over_an_area(draft, step)
    acting = Acting(
        creature=frame.creature,
        activity=activity.but(area=whole.activity.area) if whole else activity,
        area=whole.area if whole else None,
        rolling=frame.rolling,
        earlier_attacks=attacks,
        subordinate=True,
        reports=True,
        automatic=frame.automatic,
    )
    draft.push(aimed_at(draft, at.bearer, acting, [each for each in whom(at, frame, step.on) if not each.dead]))


def take_damage(draft: Draft, at: Situation, frame: Running, step: DamageStep) -> None:
    targets, times = whom(at, frame, step.on), at.amount(step.times)
    if targets and times > 0:
        # What follows from its own blow passes the resistances that the blow did.
        passes = (each for each in frame.occasion.traits if each.startswith("ignores-"))
        item = frame.item.but(traits=(*frame.item.traits, *passes)) if frame.occasion.origin == frame.creature else None
        dice, occasion = plain_dice(_multiplied(step.damage, times)), own_occasion(frame, targets[0], item)
        rolled = roll_damage(draft, dice, occasion, at.bearer, known=at.bearer.in_party and not frame.private)
        for target in targets:
            deal(draft, target, rolled, occasion, private=frame.private)


def take_healing(draft: Draft, at: Situation, frame: Running, step: HealStep) -> None:
    dice = draft.dice(draft.cup.label("healing", frame.creature), at.bearer)
    amount = max(0, at.amount(step.amount) + sum(each.roll(dice) for each in parse_damage(step.dice or "0")))
    for target in affected(draft, at, frame, step.on):
        if frame.automatic:
            mend(draft, target, amount)
        elif not target.dead:
            more = total(modifiers_on(draft, target, {"healing-received"}, own_occasion(frame, target)))
            heal(draft, target, max(0, amount + more), typed=dice.typed)


def take_gift(draft: Draft, at: Situation, frame: Running, step: GiveStep) -> None:
    item = frame.item.but(name=step.name or frame.item.name)
    marked_one = next(filter(at.knows_of, whom(at, frame, step.marks)), None) if step.marks else None
    for target in affected(draft, at, frame, step.on):
        rules = step.effect or (EffectRules() if step.marks else None)
        if rules:
            # When a foe's own ability will work again is not the players' to know.
            private = frame.private or bool(rules.blocks and target.id == frame.creature and not target.in_party)
            duration = step.duration.but(in_area=None)
            dc = step.dc or _dc_of_a_hold(draft, at.bearer, frame, rules)
            more = {"private": private, "marks": marked_one and marked_one.id, "dc": dc, "rank": frame.rank}
            if rules.blocks and step.on == "target" and target.id == frame.creature:
                more["immunity"] = "its-source"  # it can still be used on others
            give(draft, at, item, target, rules, duration, **more)
        for name, by in step.raises.items():
            _raise(draft, frame, target, name, by)


def _dc_of_a_hold(draft: Draft, giver: Creature, frame: Running, rules: EffectRules) -> int | None:
    if frame.rank:
        return frame.casting.dc if frame.casting and frame.casting.dc else dc_of(draft, giver, "spell")
    return dc_of(draft, giver, "athletics") if "immobilized" in with_implied(rules.conditions) else None


def _raise(draft: Draft, frame: Running, target: Creature, name: ConditionName, by: int) -> None:
    """From the value that the players know, unless it is raised in private."""
    had = conditions_from((effects_on if frame.private else known_effects)(draft, target)).get(name, 0)
    value = min(99, had + by)
    if frame.private:
        rules = EffectRules(conditions={name: value})
        give_effect(draft, target, CONDITIONS[name].label, rules, Duration(), bare=True, private=True)
    else:
        set_condition(draft, target, name, value, known_only=True)


def take_end(draft: Draft, at: Situation, frame: Running, step: EndStep) -> None:
    known_only = not (frame.rolling.reaches_secrets or frame.private)
    for target in whom(at, frame, step.on):
        for effect in (known_effects if known_only else effects_on)(draft, target):
            if step.name and effect.slug == slug_of(step.name) and not effect.area and effect.id in draft.effects:
                end(draft, effect, "gone")
        for name, by in step.lowers.items():
            with easing(draft, target, name):
                lower_condition(draft, target, name, by, known_only=known_only, unwounded=step.unwounded)


def take_force(draft: Draft, at: Situation, frame: Running, step: ForceStep) -> None:
    for victim in affected(draft, at, frame, step.on):
        if victim.id != frame.creature and comes_loose(draft, victim, at.bearer, None):
            force_straight(draft, victim, at.bearer, step.feet, pull=step.pull)


def take_note(draft: Draft, at: Situation, frame: Running, step: NoteStep) -> None:
    draft.tell("note", at.bearer, note=step.text, secret=frame.private or not at.bearer.in_party)


def take_switch(draft: Draft, at: Situation, frame: Running, step: SwitchStep) -> None:
    switch(draft, draft.creatures[frame.creature], step.fact, on=not step.off)


def take_spending(draft: Draft, at: Situation, frame: Running, step: SpendStep) -> None:
    if (has := getattr(at.bearer, step.pool)) is not None:
        most = at.bearer.max_focus if step.pool == "focus" else None
        left = min(has - step.count, max(has, most or _MOST_POINTS))
        draft.put(at.bearer.filled_in().but(**{step.pool: max(0, left)}))
