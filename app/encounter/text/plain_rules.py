"""The rules that hold no step, in plain words."""

from typing import assert_never

from app.encounter.model import rule as rules
from app.encounter.model.body_rule import BodyRule
from app.encounter.model.feature import On, Rule
from app.encounter.text.bodies import body_words, change_words
from app.encounter.text.facts import OF_A_CREATURE, Listed, listed, plain
from app.encounter.text.magic import reshape_words
from app.encounter.text.naming import TERMS, statistic_words
from app.encounter.text.phrases import going_on, listing, noted
from app.encounter.text.reading_back import amount_words
from app.i18n import N_, _, ngettext, term, terms
from app.rules.checks.conditions import CONDITIONS

_TYPES = {"status": N_("status"), "circumstance": N_("circumstance"), "item": N_("item"), "untyped": N_("untyped")}
_DEFENCES = {
    "immunity": N_("gain immunity to {what}"),
    "weakness": N_("gain a weakness to {what} of {amount}"),
    "resistance": N_("gain a resistance to {what} of {amount}"),
}


def _modifier_words(rule: rules.Modify) -> str:
    value, to, type = rule.value, statistic_words(rule.to), _(_TYPES[rule.type])
    if isinstance(value, str):
        words = _("the {type} modifier to {statistic} is {amount}")
    elif value < 0:
        words = _("take a {amount} {type} penalty to {statistic}")
    else:
        words = _("gain a {amount} {type} bonus to {statistic}")
    return words.format(
        amount=f"{value:+d}" if isinstance(value, int) else amount_words(value), type=type, statistic=to
    )


def _dice_words(rule: rules.AddDice) -> str:
    its_own = (rule.times, rule.die, rule.damage) == ("@feature.count", "@feature.die", None)
    dice = _("this ability's dice") if its_own else terms(rule.damage) if rule.damage else _("a weapon die")
    words = _("add {dice} to {statistic} on a critical hit") if rule.critical else _("add {dice} to {statistic}")
    return going_on(
        words.format(dice=dice, statistic=statistic_words(rule.to)),
        not its_own
        and rule.times != 1
        and _("multiply those dice by {amount}").format(amount=amount_words(rule.times)),
        not its_own and rule.die and _("their size is {amount}").format(amount=amount_words(rule.die)),
        rule.resizes and _("the weapon's dice take that size"),
        rule.like_spell and _("of your last spell's type, if that dealt damage"),
        rule.on_miss and _("a failure still deals {percent}% of them").format(percent=round(100 * rule.on_miss)),
        rule.name and term(rule.name),
    )


def _shift_words(rule: rules.ShiftDegree) -> str:
    count = abs(rule.by)
    better = ngettext(
        "{result} for {statistic} is one degree better", "{result} for {statistic} is {count} degrees better", count
    )
    worse = ngettext(
        "{result} for {statistic} is one degree worse", "{result} for {statistic} is {count} degrees worse", count
    )
    result = _("a {degree}").format(degree=_(TERMS[rule.only])) if rule.only else _("the result")
    return (worse if rule.by < 0 else better).format(statistic=statistic_words(rule.to), result=result, count=count)


def plain_rule_words(rule: Rule) -> str:
    """Without its `when`."""
    assert not isinstance(rule, On)
    match rule:
        case rules.Forbid():
            flat = _("the action needs a DC {amount} flat check").format(amount=amount_words(rule.flat_dc))
            words = flat if rule.flat_dc else _("the action cannot be used")
        case rules.Modify():
            words = _modifier_words(rule)
        case rules.AddDice():
            words = _dice_words(rule)
        case rules.ShiftDegree():
            words = _shift_words(rule)
        case rules.Ignore():
            words = _("ignore {what} for {statistic}").format(statistic=statistic_words(rule.to), what=plain(rule.what))
        case rules.RollTwice():
            better, worse = (
                _("roll {statistic} twice and take the better"),
                _("roll {statistic} twice and take the worse"),
            )
            words = (better if rule.luck == "fortune" else worse).format(statistic=statistic_words(rule.to))
        case rules.SetDie():
            words = _("for {statistic}, the d20 shows {amount}")
            words = words.format(statistic=statistic_words(rule.to), amount=amount_words(rule.die))
            words = noted(words, rule.proficiency_only and _("only your proficiency bonus is added"))
        case rules.RollInstead():
            words = _("you can roll {other} for {statistic}")
            words = words.format(other=statistic_words(rule.statistic), statistic=statistic_words(rule.to))
        case rules.Remind():
            words = f"{statistic_words(rule.to)}: “{term(rule.text)}”"
        case rules.Defend(defence="resistance") if rule.against in CONDITIONS:
            words = _("reduce any {condition} value that is gained by {amount}").format(
                condition=plain(rule.against), amount=amount_words(rule.value)
            )
        case rules.Defend():
            words = _(_DEFENCES[rule.defence]).format(what=plain(rule.against), amount=amount_words(rule.value))
            words = noted(
                words,
                rule.unless and _("except {kinds}").format(kinds=listing(*map(plain, rule.unless))),
                rule.doubled_against
                and _("doubled against {kinds}").format(kinds=listing(*map(plain, rule.doubled_against))),
            )
        case rules.Reshape():
            words = reshape_words(rule)
        case rules.AddTrait():
            words = _("it gains the {trait} trait").format(trait=plain(rule.trait))
            words = noted(words, rule.instead_of and _("in place of {trait}").format(trait=plain(rule.instead_of)))
        case rules.Widen():
            words = listing(
                rule.targets and _("more targets: {amount}").format(amount=amount_words(rule.targets)),
                rule.sizes
                and _("more sizes that a target may be larger: {amount}").format(amount=amount_words(rule.sizes)),
                rule.range and _("{feet} ft farther").format(feet=amount_words(rule.range)),
            ) or _("nothing")
        case rules.SetFact():
            words = (listed(f"self:{rule.fact}") if rule.fact in OF_A_CREATURE else Listed("self:*", rule.fact)).words()
        case rules.ChangeDice():
            words = change_words(rule)
        case rules.Toggle():
            words = _("“{fact}” can be switched on and off").format(fact=term(rule.name or plain(rule.fact)))
        case BodyRule():
            words = body_words(rule)
        case rules.GrantSpeed(way="land"):
            words = _("gain a Speed of {amount} ft").format(amount=amount_words(rule.feet))
        case rules.GrantSpeed():
            words = _("gain a {way} Speed of {amount} ft").format(
                way=_(TERMS[rule.way]), amount=amount_words(rule.feet)
            )
        case _:
            assert_never(rule)
    return words
