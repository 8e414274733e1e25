"""What an activity does once nothing has stopped it: its area, and its outcome on each target."""

from app.encounter.board.conditions import effects_on, is_spared, traits_missed_by
from app.encounter.board.detection import detection
from app.encounter.board.geometry import area_coverage, caught
from app.encounter.checks.ability_checks import make_check, save_modifiers
from app.encounter.checks.contests import roll_against_all
from app.encounter.checks.rolls import finds_its_mark, named, roll_damage
from app.encounter.damage.blows import deal, deal_rolled, heal, start_persistent
from app.encounter.draft import Draft
from app.encounter.effects import stealth
from app.encounter.effects.lasting import end, give_effect, lower_condition, plan_area, put_area
from app.encounter.effects.timers import sustain
from app.encounter.model.ability import Check, Outcome
from app.encounter.model.creature import Creature
from app.encounter.model.effect import EffectRules
from app.encounter.model.frames import Acting, Activity, Lingering, Prompt
from app.encounter.movement.forcing import force
from app.encounter.queries.modifiers import as_known, dc_of
from app.encounter.queries.targeting import fits
from app.rules.checks.damage import basic_save_share, scaled, shared
from app.rules.checks.degrees import Degree
from app.rules.checks.dice import parse_damage
from app.rules.checks.durations import Duration
from app.rules.sight.senses import LOCATED
from app.rules.space.space import sign

_ATTACK_SHARE: dict[Degree, float] = {"critical_success": 2, "success": 1, "failure": 0, "critical_failure": 0}


def take_effect(draft: Draft, creature: Creature, frame: Acting) -> None:
    """Lay its area and roll its damage once. The GM's creatures are resolved before any player is asked."""
    activity = frame.activity
    targets = [
        draft.creatures[id]
        for id in dict.fromkeys(activity.targets)
        if id in draft.creatures and id not in frame.unwilling
    ]
    if activity.area:
        for older in list(draft.areas.values()) if "aura" in activity.traits else ():
            if (older.name, older.source) == (activity.name, creature.id):
                end(draft, older, "gone")
        area = plan_area(draft, activity.area, creature, None).but(name=activity.name, private=activity.private)
        area = put_area(draft, area, activity.area_duration or activity.duration)
        draft.created = area.id
        draft.update_top(area=area.id)
        if activity.again:
            draft.put(Lingering(id=area.id, activity=activity))
        at_once = not activity.again or "aura" in activity.traits
        if at_once and (activity.check or activity.damage or activity.healing or activity.effect):
            draft.revealed = True  # or a refused undo would tell that it caught someone unseen
            targets = [each for each in caught(draft, area, area_coverage(draft, area)) if not each.dead]
    if activity.aim == "enemies":
        roll_against_all(draft, creature, frame)
    else:
        left = tuple(each.id for each in sorted(targets, key=lambda each: each.seat is not None))
        damage = roll_damage(draft, None if activity.again and not left else activity.damage, frame.rolling)
        healing = (
            damage if activity.healing and _same_roll(activity) else roll_damage(draft, activity.healing, frame.rolling)
        )
        draft.update_top(left=left, damage=damage, healing=sum(part.amount for part in healing))
        if not targets:
            _finish(draft, creature, activity)
    if activity.text:
        draft.tell("note", creature, note=activity.text, secret=activity.private or not creature.in_party)
    if frame.door and frame.door[0] in draft.walls:
        draft.change(draft.walls[frame.door[0]], open=frame.door[1])
        draft.tell("door", creature, open=frame.door[1])
    for lasting in draft.lasting:
        if lasting.id == frame.sustains:
            sustain(draft, lasting)
        elif lasting.id == frame.dismisses:
            end(draft, lasting, "removed")


def _same_roll(activity: Activity) -> bool:
    """One roll serves a spell that heals some and harms others by the same amount."""
    harm, mend = ([part[:2] for part in parse_damage(each or "0")] for each in (activity.damage, activity.healing))
    return harm == mend


def _is_secret(draft: Draft, creature: Creature, activity: Activity) -> bool:
    return activity.private or not draft.public_mention(creature)


def resolve_next(draft: Draft, creature: Creature, frame: Acting) -> None:
    activity, target = frame.activity, draft.creatures.get(frame.left[0])
    healed = bool(target and activity.healing and ("undead" in target.traits) == ("void" in activity.traits))
    save = activity.check.save if activity.check and not healed else None
    if target and save and target.seat and not target.rolls_unaided and target.id not in frame.saves:
        modifiers = save_modifiers(draft, target, save, frame)
        draft.push(
            Prompt(
                id=draft.context.new_id(),
                kind="save",
                creature=target.id,
                about=creature.id,
                activity=None if _is_secret(draft, creature, activity) else activity.name,
                save=save,
                parts=named(modifiers),
                known_parts=named(as_known(modifiers)),
            )
        )
        return
    draft.update_top(left=frame.left[1:])
    if target and _takes(draft, creature, target, frame):
        if healed:
            heal(draft, target, frame.healing, typed=creature.in_party and frame.rolling.damage is not None)
        else:
            _affect(draft, creature, target, frame)
    if len(frame.left) == 1 and not activity.again:
        _finish(draft, creature, activity)


def _finish(draft: Draft, creature: Creature, activity: Activity) -> None:
    """Whether or not it caught anyone, which its user may not know."""
    if (activity.damage and not activity.healing) or ("attack" in activity.traits and activity.aim != "self"):
        stealth.give_away(draft, creature)


def _takes(draft: Draft, creature: Creature, target: Creature, frame: Acting) -> bool:
    activity = frame.activity
    # Only the GM's ruling lets an undetected creature be targeted, and then there is nothing to roll.
    aimed = not activity.area and detection(draft, creature, target) in LOCATED
    if aimed and not finds_its_mark(draft, creature, target, frame.rolling):
        return False
    immune = {*target.immunities, *traits_missed_by(draft, target)} & {*activity.traits} - {
        part.type for part in frame.damage
    }
    used_up = is_spared(draft, target, activity.name, creature.id)
    if target.id != creature.id and (immune or used_up or not fits(target, activity)) and not frame.overruled:
        draft.revealed = True
        draft.tell("unaffected", target, name=activity.name, secret=_is_secret(draft, creature, activity))
        return False
    return True


def _usual_share(check: Check, degree: Degree) -> float:
    if not check.save:
        return _ATTACK_SHARE[degree]
    return basic_save_share(degree) if check.basic else "failure" in degree


def _affect(draft: Draft, creature: Creature, target: Creature, frame: Acting) -> None:
    activity, check = frame.activity, frame.activity.check
    degree = make_check(draft, creature, target, frame, check) if check else None
    outcome = (activity.outcome(degree) if degree else None) or Outcome()
    share = outcome.share
    if share is None and check:
        share = _usual_share(check, degree) if degree else 0
    if activity.damage and (share := 1 if share is None else share):
        critical = degree == ("critical_failure" if check and check.save else "critical_success")
        parts = [part._replace(amount=scaled(part.amount, share)) for part in frame.damage]
        traits = (*activity.traits, *["area"] * bool(activity.area), *["magical"] * bool(activity.rank))
        traits = tuple(trait for trait in traits if trait not in {part.type for part in parts})
        if parts:
            deal(
                draft,
                target,
                parts,
                traits,
                critical=critical,
                attacker=creature if check and check.against == "ac" else None,
                rolled=shared(activity.damage, share) if creature.in_party and not activity.private else None,
                typed=frame.rolling.damage is not None,
            )
        for formula in parse_damage(activity.damage):
            if formula.category == "persistent" and share >= 1:
                start_persistent(draft, target, formula.times(int(share)), private=activity.private)
    if activity.effect:
        _give(draft, creature, target, frame, activity.effect, activity.duration)
    if activity.immunity_minutes:
        rules, lasts = EffectRules(blocks=activity.name), Duration(minutes=activity.immunity_minutes)
        give_effect(draft, target, activity.name, rules, lasts, source=creature.id, private=activity.private)
    if not (check or activity.damage or activity.effect or target.id == creature.id):
        draft.tell("affected", target, name=activity.name, secret=_is_secret(draft, creature, activity))
    _apply(draft, creature, target, frame, outcome)


def _give(
    draft: Draft, creature: Creature, target: Creature, frame: Acting, rules: EffectRules, duration: Duration
) -> None:
    """The same effect twice does not stack: the newer replaces the older."""
    if draft.creatures[target.id].dead:
        return
    for older in effects_on(draft, target):
        if (
            older.name == frame.activity.name
            and not older.area
            and older.conditions.keys() == rules.conditions.keys()
            and older.blocks == rules.blocks
            and older.private == frame.activity.private
            and not older.bare
        ):
            draft.drop(older)
    if duration.in_area:
        duration = duration.but(in_area=frame.area)
    bare = duration == Duration() and rules == EffectRules(conditions=rules.conditions) and bool(rules.conditions)
    dc = dc_of(draft, creature, "spell" if frame.activity.rank else "athletics")
    give_effect(
        draft,
        target,
        frame.activity.name,
        rules,
        duration,
        source=creature.id,
        bare=bare,
        dc=dc,
        private=frame.activity.private,
    )


def _apply(draft: Draft, creature: Creature, target: Creature, frame: Acting, outcome: Outcome) -> None:
    if (outcome.on_self or outcome.lets_through) and frame.activity.area and not draft.public_mention(target):
        return  # it would count the unseen creatures in the area
    victim = creature if outcome.on_self else target
    for name, by in outcome.lowers.items():
        lower_condition(draft, victim, name, by, known_only=not frame.rolling.by_gm)
    if outcome.damage:
        for formula in parse_damage(outcome.damage):
            if formula.category == "persistent":
                start_persistent(draft, victim, formula, private=frame.activity.private)
            else:
                deal_rolled(draft, victim, str(formula))
    if outcome.effect:
        _give(draft, creature, victim, frame, outcome.effect, outcome.duration or frame.activity.duration)
    victim = draft.creatures[victim.id]
    if outcome.push:
        dx, dy = (there - here for here, there in zip(creature.space.centre, victim.space.centre, strict=True))
        way = sign(dx) * (2 * abs(dx) > abs(dy)), sign(dy) * (2 * abs(dy) > abs(dx))
        away = victim.at[0] + way[0] * outcome.push, victim.at[1] + way[1] * outcome.push
        force(draft, victim, [away], outcome.push, "push", perilous=True)
    if outcome.reposition and frame.activity.toward:
        force(draft, victim, [frame.activity.toward], outcome.reposition, "other", perilous=False, within=creature)
    if outcome.lets_through:
        refund = frame.activity.actions * (draft.combat.active == creature.id)
        draft.change(creature, actions_left=draft.creatures[creature.id].actions_left + refund, tumbling=target.id)
        draft.update_top(activity=frame.activity.but(traits=()))
    if outcome.text:
        draft.tell("note", victim, note=outcome.text, secret=frame.activity.private or not creature.in_party)
