"""The rules that change a body or a weapon, in plain words."""

from app.encounter.model.body_rule import BodyRule, ExtendRange, Form, GrantSense, GrantStrike, Regain, Resize
from app.encounter.model.rule import ChangeDice
from app.encounter.text.facts import plain
from app.encounter.text.naming import statistic_words
from app.encounter.text.phrases import listing
from app.encounter.text.reading_back import amount_words
from app.i18n import _, term, terms


def _feet(label: str, feet: int | str | None) -> str:
    return "" if feet is None else _("{what} {feet} ft").format(what=label, feet=amount_words(feet))


def change_words(rule: ChangeDice) -> str:
    changes = listing(
        rule.die and _("their size is {amount}").format(amount=amount_words(rule.die)),
        rule.by and _("{steps} in size").format(steps=f"{rule.by:+d}"),
        rule.damage_type and plain(rule.damage_type),
    )
    return _("change the weapon's dice: {changes}").format(changes=changes or _("nothing"))


def _strike_words(rule: GrantStrike) -> str:
    figures = listing(
        rule.bonus and f"+{amount_words(rule.bonus)}",
        rule.own_if_better and _("or your own if it is better"),
        terms(rule.damage),
        *map(plain, rule.traits),
        _feet(_("Reach"), rule.reach),
        _feet(_("Increment"), rule.range_increment),
    )
    words = _("gain the Strike {name} ({figures}), and lose your own") if rule.only else None
    return (words or _("gain the Strike {name} ({figures})")).format(name=term(rule.name), figures=figures)


def _form_words(rule: Form) -> str:
    figures = listing(
        rule.ac and f"{_('AC')} {amount_words(rule.ac)}",
        rule.own_if_better and _("or your own if it is better"),
        *(f"{statistic_words(name)} +{amount_words(bonus)}" for name, bonus in rule.skills.items()),
        *(_feet(_("Speed") if way == "land" else plain(way), feet) for way, feet in rule.speeds.items()),
        *map(plain, rule.traits),
        *(_("No more {name}").format(name=term(each)) for each in rule.loses),
    )
    return _("take a form ({figures})").format(figures=figures or _("nothing"))


def body_words(rule: BodyRule) -> str:
    match rule:
        case Resize():
            steps = rule.by and _("{steps} in size").format(steps=f"{rule.by:+d}")
            size = listing(rule.size and term(rule.size.capitalize()), steps, _feet(_("Reach"), rule.reach))
            return _("change size: {size}").format(size=size or _("nothing"))
        case GrantSense() if rule.sense.endswith("vision"):
            return _("gain {name}").format(name=plain(rule.sense))
        case GrantSense():
            return _("gain {name}").format(name=f"{plain(rule.sense)} ({_feet(plain(rule.acuity), rule.feet)})")
        case GrantStrike():
            return _strike_words(rule)
        case ExtendRange():
            words = _("the range increment of {weapons} is multiplied by {times}, plus {feet} ft")
            weapons = _("{trait} weapons").format(trait=plain(rule.trait)) if rule.trait else _("your weapons")
            return words.format(weapons=weapons, times=rule.times, feet=rule.more_feet)
        case Form():
            return _form_words(rule)
    assert isinstance(rule, Regain)
    words = _("gain regeneration {amount}") if rule.regeneration else _("gain fast healing {amount}")
    stopped = rule.deactivated_by and _("deactivated by {kinds}").format(
        kinds=listing(*map(plain, rule.deactivated_by))
    )
    return listing(words.format(amount=amount_words(rule.value)), stopped)
