"""Rules, steps, effects and outcomes in plain words. They share a file because each can hold the others."""

from collections.abc import Iterable, Mapping
from typing import assert_never

from app.encounter.model import plain_steps
from app.encounter.model.affliction import AfflictStep
from app.encounter.model.check import Check
from app.encounter.model.feature import (
    AdjustStep,
    CheckStep,
    ChooseStep,
    EachStep,
    EffectRules,
    GiveStep,
    LetStep,
    On,
    Outcome,
    Rule,
    Step,
    StrikeStep,
    UseStep,
)
from app.encounter.model.magic_steps import CastStep, CounteractStep, DismissStep, ProlongStep, SummonStep, TeleportStep
from app.encounter.model.skill_steps import ClingStep, LocateStep, PersistStep
from app.encounter.text.afflictions import affliction_words
from app.encounter.text.durations import lasting_words
from app.encounter.text.facts import argument_words, listed, plain, role_words
from app.encounter.text.magic import magic_words
from app.encounter.text.naming import TERMS, condition_words, statistic_words
from app.encounter.text.phrases import going_on, joined, listing, noted, prose
from app.encounter.text.plain_rules import plain_rule_words
from app.encounter.text.reading_back import amount_words, predicate_words, trigger_words
from app.i18n import N_, _, ngettext, term, terms
from app.rules.checks.conditions import CONDITIONS, ConditionName
from app.rules.checks.degrees import Degree
from app.rules.checks.durations import Duration
from app.rules.checks.predicates import Predicate

_REDUCTIONS = {
    "instead": N_("you take the damage instead"),
    "outright": N_("reduce the damage by {amount}"),
    "resistance": N_("give a resistance to that damage of {amount}"),
    "shield": N_("reduce the damage by {amount}, and your shield takes the rest too"),
}
_STRIKES: list[tuple[Predicate, str]] = [
    (("item:melee", {"not": "item:trait:unarmed"}), N_("Strike {whom} with a melee weapon")),
    (("item:melee",), N_("Strike {whom} in melee")),
    (("item:ranged",), N_("Strike {whom} at range")),
    (("item:trait:unarmed",), N_("Strike {whom} with an unarmed attack")),
    ((), N_("Strike {whom}")),
]
"""The limits on a Strike that one word says."""
SEVERAL = {
    "enemies": N_("each enemy"), "allies": N_("each ally"), "others": N_("each other creature"),
    "targets": N_("each target"), "passed": N_("each creature that you moved through"),
}  # fmt: skip
OWN_DCS = {"class": N_("class"), "class-or-spell": N_("class or spell")}
DCS_FROM = {
    "level": N_("the standard DC of the target's level"),
    "knowledge": N_("the DC of its level and rarity"),
    "recovery": N_("its recovery DC"),
}
POOLS = {"focus": N_("Focus Points"), "hero_points": N_("Hero Points"), "attacks": N_("attacks this turn")}


def _if(when: Predicate, words: str) -> str:
    return _("if {condition}, {rule}").format(rule=words, condition=predicate_words(when)) if when else words


def _on_words(rule: On) -> str:
    offered = {
        "none": "{trigger}: {steps}",
        "free": _("{trigger}, as a free action: {steps}"),
        "reaction": _("{trigger}, as a reaction: {steps}"),
    }
    often = ngettext("once a round", "{count} times a round", rule.per_round or 0).format(count=rule.per_round)
    trigger = noted(trigger_words(rule), rule.per_round and often)
    return offered[rule.cost].format(trigger=trigger, steps=steps_words(rule.do) or _("it counts as used"))


def rule_words(rule: Rule) -> str:
    return _on_words(rule) if isinstance(rule, On) else _if(rule.when, plain_rule_words(rule))


def rules_words(each: Iterable[Rule]) -> str:
    return prose(*map(rule_words, each))


def effect_words(effect: EffectRules) -> str:
    return prose(
        condition_words(effect.conditions, effect.persistent),
        effect.temporary_hp
        and _("gain temporary hit points equal to {amount}").format(amount=amount_words(effect.temporary_hp)),
        rules_words((*effect.modifiers, *effect.rules)),
        effect.inside and _("it is inside its source"),
        effect.rests_on and _("it ends with {condition}").format(condition=_(CONDITIONS[effect.rests_on].label)),
        effect.blocks and _("No more {name}").format(name=term(effect.blocks)),
        effect.blocks and effect.immunity == "anyone" and _("that immunity is to anyone's"),
        effect.bars and (_("cannot be attacked") if effect.bars == "attacks" else _("cannot be targeted")),
    )


def lasting_effect_words(effect: EffectRules, duration: Duration) -> str:
    """A trigger ends in steps with durations of their own, so then the effect's own duration goes first."""
    told = effect_words(effect), lasting_words(duration)
    return prose(*reversed(told) if any(isinstance(each, On) for each in effect.rules) else told)


def check_words(check: Check) -> str:
    if check.save:
        words = _("{save} save").format(save=statistic_words(check.save))
    else:
        words = "/".join(map(statistic_words, (check.rolled, *check.or_roll)))
        words = _("Attack") if check.bonus is not None and check.against == "ac" and not check.roll else words
        words = _("{roll}, or any skill or attack").format(roll=words) if check.any_skill else words
        words = _("a skill that tells of the target") if check.dc_from == "knowledge" else words
        words += "" if check.bonus is None else f" {check.bonus:+d}"
        if check.against:
            words = _("{roll} against {defence}").format(roll=words, defence=statistic_words(check.against))
    notes = check.save and not check.basic and _("not basic"), check.secret and _("secret")
    own = check.dc_of and (_(OWN_DCS[check.dc_of]) if check.dc_of in OWN_DCS else statistic_words(check.dc_of))
    dc = listing(check.dc and f"DC {check.dc}", check.dc_from and _(DCS_FROM[check.dc_from]), by=" + ")
    words = noted(
        words,
        check.as_class and _("with the modifier of your class DC"),
        check.trained and _("trained"),
        dc,
        own and _("your {kind} DC").format(kind=own),
        *notes,
    )
    harder = _("with proficiency rank {rank}, you can choose DC {dc}, and this ability's value is then {value}")
    return going_on(words, *(harder.format(**dict(each)) for each in check.harder)) if check.harder else words


def _times_words(damage: str, times: int | str) -> str:
    return terms(damage) if times == 1 else f"{terms(damage)} \N{MULTIPLICATION SIGN} ({amount_words(times)})"


def _lowering_words(lowers: Mapping[ConditionName, int]) -> str:
    return listing(*(
        _("lowers {condition} by {count}").format(condition=_(CONDITIONS[name].label), count=count)
        if CONDITIONS[name].valued and count < 9
        else _("ends {name}").format(name=_(CONDITIONS[name].label))
        for name, count in lowers.items()
    ))  # fmt: skip


def _outcome_words(outcome: Outcome) -> str:
    moved = max(outcome.push, outcome.reposition)
    words = prose(
        outcome.share is not None and _("{percent}% of the damage").format(percent=round(100 * outcome.share)),
        outcome.damage and terms(outcome.damage),
        outcome.effect and effect_words(outcome.effect),
        outcome.duration and lasting_words(outcome.duration),
        _lowering_words(outcome.lowers),
        moved and _("moved {feet} ft").format(feet=moved),
        outcome.hides and _(outcome.hides.capitalize()),
        outcome.finds and _("Seek"),
        outcome.lets_through and _("Tumble Through"),
        steps_words(outcome.steps),
        outcome.text and term(outcome.text),
    )
    return _("for {whom}: {what}").format(whom=role_words("self"), what=words) if words and outcome.on_self else words


def outcomes_words(outcomes: Mapping[Degree, Outcome]) -> str:
    told = ((degree, _outcome_words(each)) for degree, each in outcomes.items())
    return prose(*(f"{_(TERMS[degree])}: {words}" for degree, words in told if words))


def _strike_words(step: StrikeStep) -> str:
    said, template = next(each for each in _STRIKES if all(limit in step.using for limit in each[0]))
    limits, words = [each for each in step.using if each not in said], _(template).format(whom=role_words(step.at))
    counts = ngettext("it counts as {count} attack", "it counts as {count} attacks", step.counts_as)
    return going_on(
        _("{strike}, if it is in reach").format(strike=words) if step.optional else words,
        step.named and _("use {name}").format(name=term(step.named)),
        limits and _("it is allowed only if {condition}").format(condition=predicate_words(limits)),
        step.elsewhere and _("aim at another creature"),
        step.within is not None and _("it must be within {feet} ft of the last").format(feet=step.within),
        step.same_damage and _("it has the same weapon and damage roll"),
        step.more_reach and _("its reach is {feet} ft longer").format(feet=step.more_reach),
        step.any_order and _("in any order"),
        step.another and _("use another weapon"),
        not step.penalised and _("it takes no multiple attack penalty"),
        step.counts_as > 1 and counts.format(count=step.counts_as),
        not step.counts_as and _("it does not add to the multiple attack penalty"),
        step.pooled and _("its damage is combined with the other Strikes'"),
        *(_("for this Strike, {rule}").format(rule=rule_words(each)) for each in step.rules),
    )


def _give_words(step: GiveStep) -> str:
    whom, effect = role_words(step.on), step.effect and effect_words(step.effect)
    template = _("gain {name}") if step.on == "self" else _("give {name} to {whom}")
    given = template.format(name=term(step.name) if step.name else _("an effect"), whom=whom)
    first, *rest = (
        *[given] * bool(step.name or step.effect or step.marks or not step.raises),
        *(
            listed(f"{step.on}:condition:{name}")
            .filled(N_("{whose} {it} value rises by {{count}}"))
            .format(count=count)
            for name, count in step.raises.items()
        ),
    )
    marks = step.marks and _("it marks {whom}").format(whom=role_words(step.marks))
    return going_on(first, marks, lasting_words(step.duration), effect, *rest)


def _gait_words(gait: plain_steps.Gait) -> tuple[object, ...]:
    return (
        gait.feet and _("up to {feet} ft").format(feet=gait.feet),
        gait.half and _("at half Speed"),
        gait.more_feet and _("{feet} ft farther").format(feet=gait.more_feet),
        gait.through and _("through creatures up to {size}").format(size=argument_words("size", gait.through)),
        gait.stays_hidden and _("it stays hidden until it attacks"),
        not gait.provokes and _("it triggers no reaction"),
    )


def _use_words(step: UseStep) -> str:
    return going_on(
        _("use {name}").format(name=term(step.action)),
        step.at != "target" and _("aim it at {whom}").format(whom=role_words(step.at)),
        not step.penalised and _("it takes no multiple attack penalty"),
        not step.counts_as and _("it does not add to the multiple attack penalty"),
        rules_words(step.rules),
        outcomes_words(step.outcomes),
    )


def _each_words(step: EachStep) -> str:
    near = _("within {feet} ft of {whom}").format(feet=step.within, whom=role_words(step.around))
    whom = noted(_(SEVERAL[step.of]), step.within is not None and near, step.where and predicate_words(step.where))
    others = step.besides and _("other than {whom}").format(whom=role_words(step.besides))
    whom = noted(whom, others, step.most and _("up to {count} of your choice").format(count=step.most))
    whom = joined([role_words("self"), whom]) if step.and_self else whom
    return going_on(
        _("for {whom}: {what}").format(whom=whom, what=steps_words(step.do) or _("nothing")),
        step.same_penalty and _("the multiple attack penalty rises only afterwards"),
    )


def step_words(step: Step) -> str:
    whom = role_words(getattr(step, "on", "self"))
    match step:
        case StrikeStep():
            words = _strike_words(step)
        case plain_steps.MoveStep():
            words = joined([_(TERMS[each]) for each in (step.action, *step.or_move)], either=True)
            words = _("{move} up to {count} times").format(move=words, count=step.times) if step.times > 1 else words
            words = noted(words, *_gait_words(step))
        case plain_steps.ForceStep():
            template = _("pull {whom} {feet} ft") if step.pull else _("push {whom} {feet} ft")
            words = template.format(whom=whom, feet=step.feet)
        case plain_steps.NoteStep():
            words = f"“{term(step.text)}”"
        case UseStep():
            words = _use_words(step)
        case EachStep():
            words = _each_words(step)
        case CheckStep():
            words = going_on(
                _("a check on {whom}").format(whom=whom),
                check_words(step.check),
                step.damage and _times_words(step.damage, step.times),
                outcomes_words(step.outcomes),
                lasting_words(step.duration),
            )
        case plain_steps.DamageStep():
            words = _("deal {damage} damage to {whom}").format(damage=_times_words(step.damage, step.times), whom=whom)
        case plain_steps.HealStep():
            amount = listing(step.dice, step.amount and amount_words(step.amount), by=" + ") or "0"
            words = _("heal {whom} by {amount}").format(whom=whom, amount=amount)
        case GiveStep():
            words = _give_words(step)
        case plain_steps.EndStep():
            ended = listing(
                step.name and _("ends {name}").format(name=term(step.name)),
                _lowering_words(step.lowers),
                step.unwounded and _("without becoming wounded"),
            )
            words = _("for {whom}: {what}").format(whom=whom, what=ended or _("nothing"))
        case LetStep():
            words = _("for {whom}: {what}").format(whom=whom, what=steps_words(step.do) or _("nothing"))
        case plain_steps.RollStep() if step.statistic:
            words = _("roll {roll}, and the check takes the better total").format(roll=statistic_words(step.statistic))
        case plain_steps.RollStep():
            words = _("roll a d20, which replaces that of any triggering check")
            words = noted(words, step.keeps_better and _("only if it is higher"))
        case plain_steps.SpendStep(pool="attacks") if step.count < 0:
            words = _("the multiple attack penalty rises by {count} more").format(count=-step.count)
        case plain_steps.SpendStep() if step.count < 0:
            words = _("gain {pool}: {count}").format(pool=_(POOLS[step.pool]), count=-step.count)
        case plain_steps.SpendStep(pool="attacks"):
            words = _("it does not add to the multiple attack penalty")
        case plain_steps.SpendStep():
            words = _("spend {pool}: up to {count}").format(pool=_(POOLS[step.pool]), count=step.count)
        case ChooseStep():
            options = (noted(term(each.name), steps_words(each.do)) for each in step.options)
            words = _("choose one: {options}").format(options=" / ".join(options))
            words = words if step.by == "self" else _("for {whom}: {what}").format(whom=role_words(step.by), what=words)
        case AdjustStep():
            changes = "; ".join(map(rule_words, step.rules)) or _("nothing")
            template = _("on that check, {rules}") if step.on == "self" else _("{rules}, for {whom} on that check")
            words = template.format(rules=changes, whom=whom)
        case plain_steps.ReduceStep():
            words = listing(
                (step.by or not step.leaves) and _(_REDUCTIONS[step.way]).format(amount=amount_words(step.by)),
                step.leaves and _("the damage leaves at least {count} HP").format(count=step.leaves),
            )
        case plain_steps.SwitchStep():
            words = (_("switch “{fact}” off") if step.off else _("switch “{fact}” on")).format(fact=plain(step.fact))
        case ClingStep():
            words = _("hold on, and do not fall")
        case LocateStep():
            words = _("your allies who see and hear you learn where the target is")
        case PersistStep():
            ends, strikes = _("a DC {dc} flat check ends {damage}"), _("{damage} is dealt at once")
            damage = _("Persistent {damage}").format(damage=plain(step.damage_type or "") or _("damage"))
            what = (ends if step.dc else strikes).format(dc=step.dc, damage=damage)
            words = _("for {whom}: {what}").format(whom=whom, what=what)
        case plain_steps.DisruptStep():
            words = _("disrupt the action")
        case AfflictStep():
            words = affliction_words(step)
        case CastStep() | SummonStep() | TeleportStep() | CounteractStep() | DismissStep() | ProlongStep():
            does, notes = magic_words(step)
            words = noted(does, *notes)
        case _:
            assert_never(step)
    return _if(step.when, words)


def steps_words(each: Iterable[Step]) -> str:
    first, *rest = [*map(step_words, each)] or [""]
    return going_on(first, *(_("then {step}").format(step=words) for words in rest))
