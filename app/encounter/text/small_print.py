"""The details under an event's sentence: the parts of a roll, and what an edit changed."""

from app.encounter.model.event import Facts
from app.encounter.text.naming import TERMS
from app.encounter.text.sheet_changes import changes_in_words
from app.i18n import _, term, terms


def changes(facts: Facts) -> list[str]:
    """What an edit changed, a line for each value."""
    return changes_in_words(facts.get("changes", ()), in_full=True)


def _corrections(changed: Facts) -> list[str]:
    words = [_("a Hero Point")] if changed.get("hero_point") else []
    if bonus := changed.get("bonus"):
        kind = changed.get("bonus_type")
        words.append(_("adds {modifier}").format(modifier=f"{bonus:+d} {term(kind)}" if kind else f"{bonus:+d}"))
    words += [_("leaves out {name}").format(name=term(name)) for name in changed.get("drop", ())]
    words += [_("applies {name}").format(name=term(name)) for name in changed.get("tick", ())]
    if degree := changed.get("degree"):
        words.append(_("makes it a {degree}").format(degree=_(TERMS[degree])))
    if amount := changed.get("reduce"):
        words.append(_("reduces it by {amount}").format(amount=amount))
    if (share := changed.get("share")) is not None:
        words.append({0.5: _("halves it"), 2: _("doubles it")}.get(share, f"\N{MULTIPLICATION SIGN}{share:g}"))
    return words


def defences_met(facts: Facts) -> list[str]:
    """What changed a blow's damage after it was rolled."""
    if not facts.get("notes"):
        return []
    defences = {
        "immunity": _("immune to {type}"),
        "weakness": _("weakness to {type}"),
        "resistance": _("resists {type}"),
        "shield": _("shield"),
        "lessened": "{type}",
    }
    return [f"{amount:+d} {defences[kind].format(type=term(type))}" for kind, type, amount in facts["notes"]]


def workings(facts: Facts) -> str:
    """The parts of a roll, as far as this viewer knows them."""

    def parts(named: list[tuple[str, int]]) -> str:
        return "".join(f" {value:+d} {term(name).lower()}" for name, value in named)

    words = _corrections(facts.get("corrections", {}))
    if "bonus" in facts:
        words.append(f"{facts['total']} = d20 ({facts['die']}) {facts['bonus']:+d}{parts(facts['modifiers'])}")
        if facts.get("dc") is not None:
            words.append(_("against DC {dc}").format(dc=facts["dc"]))
    if facts.get("rolled") or facts.get("notes") or len(facts.get("parts", ())) > 1:
        amounts = " + ".join(
            " ".join(filter(None, (str(amount), category, kind))) for amount, kind, category in facts["parts"]
        )
        words.append(terms(" = ".join(filter(None, (facts["rolled"], amounts)))))
    words += defences_met(facts)
    if facts.get("ac") is not None:
        reasons = parts(facts["defences"]).strip()
        words.append(_("against AC {ac}").format(ac=facts["ac"]) + (f" ({reasons})" if reasons else ""))
    words += [term(name) for name in facts.get("sources", ())]
    for name, by in facts.get("shifts", ()):
        words.append((_("made better by {name}") if by > 0 else _("made worse by {name}")).format(name=term(name)))
    words += [f"{term(name)}: {term(text)}" for name, text in facts.get("reminders", ())]
    words += facts.get("names", ())
    if luck := facts.get("luck"):
        words.append(_("best of two, by choice") if luck == "fortune" else _("worst of two, by choice"))
    if facts.get("typed"):
        words.append(_("real dice, typed in"))
    return ", ".join(words)
