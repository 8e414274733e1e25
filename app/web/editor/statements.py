"""The shape of one statement in a predicate: a fact and what is asked of it, or a group of statements."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from app.encounter.text.facts import FACTS, Listed, argument_words, listed
from app.encounter.text.reading_back import COMPARED, predicate_words
from app.i18n import N_, _, language
from app.rules.checks.predicates import COMPARISONS
from app.rules.value import slug
from app.web.editor.holders import Listing
from app.web.editor.inputs import as_number
from app.web.editor.parts import Control, Edit, Options, Part, Path, Place, Shape
from app.web.editor.suggestions import arguments, first_argument

_GROUPS = {"or": N_("Any of these"), "and": N_("All of these"), "nor": N_("None of these")}
_HEADINGS = {
    "self": N_("You"), "target": N_("The target"), "origin": N_("The acting creature"),
    "source": N_("The effect's source"), "item": N_("The Strike, spell or action"),
    "action": N_("The Strike, spell or action"), "check": N_("The check"), "damage": N_("The damage"),
    "previous": N_("The step before"), "*": N_("Anything else, ticked by whoever rolls"),
}  # fmt: skip
_NOT_OF_ONESELF = {f"self:{key}" for key in ("self", "ally", "enemy", "seen", "in-reach", "distance", "mark:*")}


class _Asked(NamedTuple):
    fact: Listed
    test: str
    """`yes`, `no`, or a comparison."""
    number: int = 1

    @property
    def statement(self) -> Any:
        fact = self.fact.fact
        return fact if self.test == "yes" else {"not": fact} if self.test == "no" else {self.test: [fact, self.number]}

    def tests(self) -> Options:
        fact = Listed(self.fact.key)
        plainly = {"yes": fact.words(), "no": fact.words(holds=False)}
        compared = {test: _(COMPARED[test]).format(left=fact.noun(), right="…") for test in COMPARED if test != "share"}
        return (plainly if fact.wording.yes or self.test in plainly else {}) | (
            compared if fact.wording.noun or self.test in compared else {}
        )


def _asked(statement: Any) -> _Asked | None:
    match statement:
        case str():
            return _Asked(listed(statement), "yes")
        case {"not": str(fact)}:
            return _Asked(listed(fact), "no")
    for test in COMPARISONS:
        match statement.get(test):
            case [str(fact), int(number)]:
                return _Asked(listed(fact), test, number)
    return None


def _join_of(statement: Any) -> str | None:
    return next((each for each in _GROUPS if isinstance(statement, dict) and each in statement), None)


@cache
def _menu(_language: str) -> Mapping[str, Options]:
    groups: dict[str, dict[str, str]] = {_(heading): {} for heading in _HEADINGS.values()}
    for key, wording in FACTS.items():
        family = key.partition(":")[0]
        if family in _HEADINGS and not wording.is_set and key not in _NOT_OF_ONESELF:
            groups[_(_HEADINGS[family])][key] = Listed(key).words() if wording.yes else f"{Listed(key).noun()} …"
    return {_("Several together"): {key: _(words) for key, words in _GROUPS.items()}, **groups}


class Statement(Shape):
    """One that it has no controls for is kept, and shown in words."""

    def choices(self) -> Mapping[str, Options]:
        return _menu(language.get())

    def start(self, choice: str = "") -> Any:
        if choice in _GROUPS:
            return {choice: []}
        wording = FACTS[choice]
        fact = Listed(choice, first_argument(wording.takes) if wording.takes else "")
        return _Asked(fact, "yes" if wording.yes else "gte").statement

    def draw(self, value: Any, at: Place) -> Part:
        if join := _join_of(value):
            inner = PREDICATE.draw(value[join], at.within(join, ""))
            menu = Control("menu", _("How many must be true"), join, options={k: _(v) for k, v in _GROUPS.items()})

            return Part(at.path, at.label, [menu], [inner], look="line")
        if not (asked := _asked(value)):
            return Part(at.path, at.label, look="line", words=predicate_words([value]))
        controls = [Control("menu", _("What must be true"), asked.test, options=asked.tests())]
        if kind := asked.fact.wording.takes:
            argument, words = asked.fact.argument, argument_words(kind, asked.fact.argument)
            if options := arguments(kind):
                controls.append(Control("menu", _("Which"), argument, "argument", {**options, argument: words}))
            else:
                attributes = {"list": f"suggested-{kind}", "maxlength": 80}
                controls.append(Control("text", _("Which"), words, "argument", attributes=attributes))
        if asked.test in COMPARISONS:
            controls.append(Control("number", _("Number"), asked.number, "number"))
        return Part(at.path, at.label, controls, look="line")

    def edited(self, value: Any, path: Path, edit: Edit) -> Any:
        if join := _join_of(value):
            if path:
                return {join: PREDICATE.edited(value[join], path[1:], edit)}
            return {edit.value if edit.value in _GROUPS else join: value[join]}
        if path or not (asked := _asked(value)):
            raise LookupError(path)
        if edit.do == "argument":
            asked = asked._replace(fact=asked.fact._replace(argument=slug(edit.value.strip()) or asked.fact.argument))
        elif edit.do == "number":
            asked = asked._replace(number=typed if isinstance(typed := as_number(edit.value), int) else 0)
        elif edit.value in asked.tests():
            asked = asked._replace(test=edit.value)
        return asked.statement


PREDICATE = Listing(Statement(), N_("Add a fact…"))
