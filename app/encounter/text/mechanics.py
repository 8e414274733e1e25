"""Rules, steps, effects and outcomes in plain words. They share a file because each can hold the others."""

from collections.abc import Iterable, Mapping
from typing import assert_never

from app.encounter.model import feature as steps
from app.encounter.model import rule as rules
from app.encounter.model.feature import Check, EffectRules, On, Outcome, Rule, Step
from app.encounter.text.facts import OF_A_CREATURE, ROLES, Listed, listed, plain
from app.encounter.text.reading_back import amount_words, predicate_words, trigger_words
from app.encounter.text.sentences import TERMS, condition_words, statistic_words, terms
from app.i18n import N_, _, ngettext, term
from app.rules.checks.conditions import CONDITIONS, ConditionName
from app.rules.checks.degrees import Degree
from app.rules.checks.durations import Duration, Happening
from app.rules.checks.predicates import Predicate

UNTIL: dict[Happening, str] = {
    "moves": N_("until it moves"),
    "attacks": N_("until it attacks"),
    "damaged": N_("until it is damaged"),
    "rolls": N_("for its next check"),
    "attack-roll": N_("until its next attack roll"),
    "source-moves": N_("until its source moves"),
    "fight-ends": N_("until the fight ends"),
    "rests": N_("until the next daily preparations"),
}
_TYPES = {"status": N_("status"), "circumstance": N_("circumstance"), "item": N_("item"), "untyped": N_("untyped")}
_DEFENCES = {
    "immunity": N_("immunity to {what}"),
    "weakness": N_("weakness to {what} of {amount}"),
    "resistance": N_("resistance to {what} of {amount}"),
}
_REDUCTIONS = {
    "outright": N_("reduce the damage by {amount}"),
    "resistance": N_("resist the damage by {amount}"),
    "shield": N_("reduce the damage by {amount}, and your shield takes the rest too"),
}
POOLS = {"focus": N_("Focus Points"), "hero_points": N_("Hero Points")}


def listing(*words: object, by: str = ", ") -> str:
    """Leaves out whatever is not text, so that `value and words` can stand for a part that may be absent."""
    return by.join(each for each in words if isinstance(each, str) and each)


def _noted(words: str, *notes: object) -> str:
    return f"{words} ({more})" if (more := listing(*notes, by="; ")) else words


def _if(when: Predicate, words: str) -> str:
    return _("{rule} if {condition}").format(rule=words, condition=predicate_words(when)) if when else words


def _operand(amount: int | str) -> str:
    """A formula is set off from the words around it."""
    return str(amount) if isinstance(amount, int) else f"[{amount_words(amount)}]"


def _whom(role: str) -> str:
    return _(ROLES[role].whom)


def rounds_words(count: int) -> str:
    return ngettext("{count} round", "{count} rounds", count).format(count=count)


def minutes_words(count: int) -> str:
    return ngettext("{count} minute", "{count} minutes", count).format(count=count)


def limits_words(duration: Duration) -> str:
    """What ends it other than time."""
    return listing(
        *(_(UNTIL[each]) for each in duration.until),
        duration.within_feet is not None
        and _("while within {feet} ft of its source").format(feet=duration.within_feet),
        duration.in_area and _("while in the area"),
        duration.source_conscious and _("while its source is conscious"),
        duration.text and term(duration.text),
    )


def lasting_words(duration: Duration) -> str:
    """A duration that has not begun."""
    turns = duration.target_turns or 0
    to_the_end = ngettext("to the end of the target's next turn", "for {count} of the target's turns", turns)
    return listing(
        duration.rounds and _("for {time}").format(time=rounds_words(duration.rounds)),
        duration.minutes and _("for {time}").format(time=minutes_words(duration.minutes)),
        turns and to_the_end.format(count=turns),
        duration.until_start_of and _("until your next turn starts"),
        duration.until_end_of and _("until your next turn ends"),
        duration.this_turn and _("for this turn"),
        duration.sustained and _("sustained"),
        limits_words(duration),
    )


def _modifier_words(rule: rules.Modify) -> str:
    value, to, type = rule.value, statistic_words(rule.to), _(_TYPES[rule.type])
    if isinstance(value, str):
        words = _("{type} modifier to {statistic} of {amount}")
    else:
        words = _("{amount} {type} penalty to {statistic}") if value < 0 else _("{amount} {type} bonus to {statistic}")
    return words.format(amount=f"{value:+d}" if isinstance(value, int) else _operand(value), type=type, statistic=to)


def _dice_words(rule: rules.AddDice) -> str:
    dice = terms(rule.damage) if rule.damage else _("a weapon die")
    return _noted(
        _("add {dice} to {statistic}").format(dice=dice, statistic=statistic_words(rule.to)),
        rule.times != 1 and _("{amount} times").format(amount=_operand(rule.times)),
        rule.die and _("with {amount} sides").format(amount=_operand(rule.die)),
        rule.critical and _("only on a critical hit"),
        rule.resizes and _("the weapon's dice take that size"),
        rule.name and term(rule.name),
    )


def _shift_words(rule: rules.ShiftDegree) -> str:
    count = abs(rule.by)
    better = ngettext(
        "{statistic}: {result} is one degree better", "{statistic}: {result} is {count} degrees better", count
    )
    worse = ngettext(
        "{statistic}: {result} is one degree worse", "{statistic}: {result} is {count} degrees worse", count
    )
    result = _("a {degree}").format(degree=_(TERMS[rule.only])) if rule.only else _("the result")
    return (worse if rule.by < 0 else better).format(statistic=statistic_words(rule.to), result=result, count=count)


def _on_words(rule: On) -> str:
    offered = {
        "none": "{trigger}: {steps}",
        "free": _("{trigger}, as a free action: {steps}"),
        "reaction": _("{trigger}, as a reaction: {steps}"),
    }
    return offered[rule.cost].format(trigger=trigger_words(rule), steps=steps_words(rule.do))


def rule_words(rule: Rule) -> str:
    match rule:
        case On():
            return _on_words(rule)
        case rules.Forbid():
            flat = _("an action needs a DC {amount} flat check").format(amount=_operand(rule.flat_dc))
            words = flat if rule.flat_dc else _("an action cannot be used")
        case rules.Modify():
            words = _modifier_words(rule)
        case rules.AddDice():
            words = _dice_words(rule)
        case rules.ShiftDegree():
            words = _shift_words(rule)
        case rules.Ignore():
            words = _("{statistic}: ignore {what}").format(statistic=statistic_words(rule.to), what=plain(rule.what))
        case rules.RollTwice():
            better, worse = _("{statistic}: roll twice for the better"), _("{statistic}: roll twice for the worse")
            words = (better if rule.luck == "fortune" else worse).format(statistic=statistic_words(rule.to))
        case rules.Remind():
            words = f"{statistic_words(rule.to)}: “{term(rule.text)}”"
        case rules.Defend():
            words = _(_DEFENCES[rule.defence]).format(what=plain(rule.against), amount=_operand(rule.value))
        case rules.AddTrait():
            words = _("it gains the {trait} trait").format(trait=plain(rule.trait))
        case rules.SetFact():
            words = (listed(f"self:{rule.fact}") if rule.fact in OF_A_CREATURE else Listed("self:*", rule.fact)).words()
        case rules.GrantSpeed():
            words = _("{way} Speed of {amount} ft").format(way=_(TERMS[rule.way]), amount=_operand(rule.feet))
        case _:
            assert_never(rule)
    return _if(rule.when, words)


def rules_words(each: Iterable[Rule]) -> str:
    return "; ".join(map(rule_words, each))


def effect_words(effect: EffectRules) -> str:
    return listing(
        condition_words(effect.conditions, effect.persistent),
        effect.temporary_hp and _("{amount} temporary hit points").format(amount=_operand(effect.temporary_hp)),
        rules_words((*effect.modifiers, *effect.rules)),
        effect.blocks and _("No more {name}").format(name=term(effect.blocks)),
        effect.bars and (_("cannot be attacked") if effect.bars == "attacks" else _("cannot be targeted")),
    )


def check_words(check: Check) -> str:
    if check.save:
        words = _("{save} save").format(save=statistic_words(check.save))
    else:
        words = "/".join(map(statistic_words, (check.rolled, *check.or_roll)))
        words = _("{roll}, or any skill or attack").format(roll=words) if check.any_skill else words
        words += "" if check.bonus is None else f" {check.bonus:+d}"
        if check.against:
            words = _("{roll} against {defence}").format(roll=words, defence=statistic_words(check.against))
    notes = check.save and not check.basic and _("not basic"), check.secret and _("secret")
    return listing(check.dc and f"DC {check.dc}", _noted(words, *notes), by="; ")


def _lowering_words(lowers: Mapping[ConditionName, int]) -> str:
    return listing(*(
        _("lowers {condition} by {count}").format(condition=_(CONDITIONS[name].label), count=count)
        if CONDITIONS[name].valued and count < 9
        else _("ends {name}").format(name=_(CONDITIONS[name].label))
        for name, count in lowers.items()
    ))  # fmt: skip


def _outcome_words(outcome: Outcome) -> str:
    moved = max(outcome.push, outcome.reposition)
    words = listing(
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
        outcome.text and term(outcome.text).removesuffix("."),
    )
    return _("{outcome} (its user)").format(outcome=words) if words and outcome.on_self else words


def outcomes_words(outcomes: Mapping[Degree, Outcome]) -> str:
    told = ((degree, _outcome_words(each)) for degree, each in outcomes.items())
    return "; ".join(f"{_(TERMS[degree])}: {words}" for degree, words in told if words)


def _strike_words(step: steps.StrikeStep) -> str:
    words = _("Strike {whom} with {name}") if step.named else _("Strike {whom}")
    counts = ngettext("counts as {count} attack", "counts as {count} attacks", step.counts_as)
    return _noted(
        words.format(whom=_whom(step.at), name=term(step.named or "")),
        step.using and _("only if {condition}").format(condition=predicate_words(step.using)),
        step.another and _("with another weapon"),
        step.optional and _("if in reach"),
        not step.penalised and _("no multiple attack penalty"),
        step.counts_as != 1 and counts.format(count=step.counts_as),
        step.pooled and _("damage combined"),
        rules_words(step.rules),
    )


def _give_words(step: steps.GiveStep) -> str:
    given = listing(
        step.marks and _("a mark on {whom}").format(whom=_whom(step.marks)),
        step.effect and effect_words(step.effect),
        *(
            _("{condition} rises by {count}").format(condition=_(CONDITIONS[name].label), count=count)
            for name, count in step.raises.items()
        ),
    )
    given = _noted(term(step.name), given) if step.name else given or _("this effect")
    return listing(_("for {whom}: {what}").format(whom=_whom(step.on), what=given), lasting_words(step.duration))


def _affliction_words(step: steps.AfflictStep) -> str:
    stages = (
        _("stage {stage}: {what}").format(
            stage=place,
            what=listing(
                each.damage and terms(each.damage), condition_words(each.conditions), rounds_words(each.rounds)
            ),
        )
        for place, each in enumerate(step.stages, 1)
    )
    name = term(step.name) if step.name else ", ".join(map(plain, step.traits)) or _("this effect")
    return _noted(
        _("expose {whom} to {name}").format(whom=_whom(step.on), name=name),
        check_words(Check(save=step.save, dc=step.dc)),
        step.virulent and _("virulent"),
        lasting_words(step.duration),
        *stages,
    )


def step_words(step: Step) -> str:
    whom = _whom(getattr(step, "on", "self"))
    match step:
        case steps.StrikeStep():
            words = _strike_words(step)
        case steps.MoveStep():
            words = "/".join(_(TERMS[each]) for each in (step.action, *step.or_move))
            words = _("{move} up to {count} times").format(move=words, count=step.times) if step.times > 1 else words
        case steps.CheckStep():
            words = _noted(
                _("a check on {whom}").format(whom=whom),
                check_words(step.check),
                step.damage and terms(step.damage),
                outcomes_words(step.outcomes),
                lasting_words(step.duration),
            )
        case steps.DamageStep():
            words = _("deal {damage} damage to {whom}").format(damage=terms(step.damage), whom=whom)
        case steps.HealStep():
            amount = listing(step.dice, step.amount and _operand(step.amount), by=" + ") or "0"
            words = _("heal {whom} by {amount}").format(whom=whom, amount=amount)
        case steps.GiveStep():
            words = _give_words(step)
        case steps.EndStep():
            ended = listing(
                step.name and _("ends {name}").format(name=term(step.name)),
                _lowering_words(step.lowers),
                step.unwounded and _("without becoming wounded"),
            )
            words = _("for {whom}: {what}").format(whom=whom, what=ended or _("nothing"))
        case steps.SpendStep():
            words = _("spend {pool}: up to {count}").format(pool=_(POOLS[step.pool]), count=step.count)
        case steps.ChooseStep():
            options = (_noted(term(each.name), steps_words(each.do)) for each in step.options)
            words = _("choose one: {options}").format(options=" / ".join(options))
        case steps.AdjustStep():
            words = _("{rules}, for {whom} on that check").format(
                rules=rules_words(step.rules) or _("nothing"), whom=whom
            )
        case steps.ReduceStep():
            words = listing(
                (step.by or not step.leaves) and _(_REDUCTIONS[step.way]).format(amount=_operand(step.by)),
                step.leaves and _("the damage leaves at least {count} HP").format(count=step.leaves),
            )
        case steps.DisruptStep():
            words = _("disrupt the action")
        case steps.AfflictStep():
            words = _affliction_words(step)
        case _:
            assert_never(step)
    return _if(step.when, words)


def steps_words(each: Iterable[Step]) -> str:
    first, *rest = [*map(step_words, each)] or [""]
    return "; ".join([first, *(_("then {step}").format(step=words) for words in rest)])
