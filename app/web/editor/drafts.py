"""A whole draft: of an ability, or of the rules of an effect."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache, partial
from itertools import islice
from typing import Any, NamedTuple

from pydantic import ValidationError

from app.encounter.model.ability import Ability
from app.encounter.model.feature import AdjustStep, Feature, slug_of
from app.encounter.model.plain_steps import DisruptStep, ReduceStep
from app.encounter.text.descriptions import ability_words
from app.encounter.text.facts import listed
from app.encounter.text.mechanics import rules_words
from app.errors import Malformed, TooLarge, first_fault
from app.i18n import N_, _
from app.rules.checks.spelling import TYPED
from app.web.editor import wording
from app.web.editor.faults import THEN
from app.web.editor.holders import Group, Slot
from app.web.editor.inputs import Menu, Present
from app.web.editor.parts import Edit, Part, Path, Place
from app.web.editor.reflection import as_draft, fill, group_of
from app.web.editor.statements import GROUPS

Draft = dict[str, Any]
_MOST_PARTS = 1_000
_COSTS: dict[str, tuple[str, Draft]] = {
    "one": (N_("◆ One action"), {}),
    "two": (N_("◆◆ Two actions"), {"actions": 2}),
    "three": (N_("◆◆◆ Three actions"), {"actions": 3}),
    "free": (N_("◇ Free action"), {"actions": 0}),
    "reaction": (N_("↺ Reaction"), {"reaction": True}),
    "passive": (N_("Passive: always at work"), {"passive": True}),
}
_FIRST = {"passive": ("rules",), "reaction": ("triggers", "steps")}
_HOLD_FACTS = {(each,) for each in (*GROUPS, "if", "then", "not")}
_PREDICATES = {"when", "requires", "using", "where"}


def _cost_of(draft: Draft) -> str:
    fits = (name for name, (_words, fields) in reversed(_COSTS.items()) if fields.items() <= draft.items())
    return next(fits)


def _renamed(value: Any, old: str, new: str, *, asked: bool = False) -> Any:
    """Its rules may ask about the ability itself, as about the effect that it gives."""
    if isinstance(value, dict):
        return {
            key: new if key in ("name", "blocks") and each == old
            else _renamed(each, old, new, asked=asked or key in _PREDICATES)
            for key, each in value.items()
        }  # fmt: skip
    if isinstance(value, list):
        return [_renamed(each, old, new, asked=asked) for each in value]
    if asked and isinstance(value, str) and (fact := listed(value)).wording.takes == "name":
        return fact._replace(argument=slug_of(new)).fact if fact.argument == slug_of(old) else value
    return value


def named(draft: Draft, name: str) -> Draft:
    old = draft.get("name")
    return {**(_renamed(draft, old, name) if old and name else draft), "name": name}


class _AnAbility(Group):
    """Its cost is one menu, which stands for three fields."""

    def shown_first(self, value: Any) -> tuple[str, ...]:
        return "name", "cost", *_FIRST.get(_cost_of(value), ("aim", "steps"))

    def draw(self, value: Any, at: Place) -> Part:
        return super().draw({**value, "cost": _cost_of(value)}, at)

    def edited(self, value: Any, path: Path, edit: Edit) -> Any:
        if path == ("name",):
            return named(value, edit.value.strip())
        # The library's rules would otherwise take the place of what is written here.
        value = {key: each for key, each in value.items() if key != "name_only"}
        if path == ("cost",):
            rest = {key: each for key, each in value.items() if key not in ("actions", "reaction", "passive")}
            return value if edit.value == _cost_of(value) else rest | _COSTS[edit.value][1]
        return super().edited(value, path, edit)


@cache
def _ability() -> Group:
    cost = Menu(lambda _holder: {name: _(words) for name, (words, _fields) in _COSTS.items()})
    description = Slot(Present(), partial(_, wording.FIELDS["description"]), offered=False)
    group = fill(_AnAbility({"description": description}, add=N_("Add a part…")), Ability, list(wording.FIELDS))
    slots = group.slots
    group.slots = {"name": slots.pop("name"), "cost": Slot(cost, partial(_, wording.FIELDS["cost"])), **slots}
    return group


@cache
def _rules() -> Group:
    return Group({"rules": group_of(Feature).slots["rules"]}, first=("rules",))


def _without_blanks(value: Any) -> Any:
    """A field that is left empty is not set."""
    if isinstance(value, dict):
        return {
            key: each if key == "description" else _without_blanks(each) for key, each in value.items() if each != ""
        }
    return [_without_blanks(each) for each in value if each != ""] if isinstance(value, list) else value


class Fault(NamedTuple):
    path: Path
    words: str


def _fault(root: Part, error: Mapping[str, Any]) -> Fault:
    """Named by the labels on the way to it."""
    part, labels, tag = root, [], None
    for step in error["loc"]:
        inner = next((each for each in part.parts if str(each.path[-1]) == str(step)), None)
        if step == tag:
            tag = None
        elif inner:
            part, tag = inner, inner.tag
            labels.append(part.label)
    empty = next((each for each in part if each.path[-1:] in _HOLD_FACTS and not each.parts), None)
    what = _("add a fact to the group") if empty else first_fault([{**error, "loc": ()}])
    where = THEN.join(dict.fromkeys(filter(None, labels)))
    return Fault(part.path, f"{where}: {what}" if where else what)


def _dc_of_nothing(value: Any, path: Path = ()) -> Fault | None:
    """A check with a DC alone would be a spell attack, which nobody means by it."""
    if path[-1:] == ("check",) and "dc" in value and not value.keys() & {"save", "roll", "against", "bonus"}:
        return Fault((*path, "save"), _("Check: choose the save that this DC is for, or what you roll against it"))
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return next(filter(None, (_dc_of_nothing(each, (*path, key)) for key, each in inner)), None)


def _advice(ability: Ability) -> str | None:
    """For what is valid, and yet would do nothing."""
    if ability.passive and (ability.steps or ability.triggers or ability.check or ability.effect or ability.healing):
        return _("A passive is never used, so only its rules apply.")
    if not ability.triggers and any(isinstance(each, AdjustStep | ReduceStep | DisruptStep) for each in ability.steps):
        return _("Add a trigger, or its steps have nothing to change.")
    if ability.outcomes and not ability.check:
        return _("Add a check, or its outcomes never come about.")
    if ability.description:
        return _("The stat block shows the imported description until you remove it.")
    return None


class Drawn(NamedTuple):
    draft: Draft
    root: Part
    value: Any
    """What the form sends. It is the draft itself while there is a fault."""
    words: str = ""
    advice: str | None = None
    fault: Fault | None = None


def drawn(draft: Draft, edits: Iterable[Edit] = (), *, whole: bool = True, taken: Collection[str] = ()) -> Drawn:
    """A whole ability, or else only rules. `taken` are the names of other abilities, which saving would replace."""
    shape = _ability() if whole else _rules()
    try:
        for edit in edits:
            draft = shape.edited(draft, edit.path, edit)
        root = shape.draw(draft, Place((), ""))
    except (LookupError, TypeError, ValueError, AttributeError, SyntaxError, RecursionError) as error:
        raise Malformed("malformed", _("That change does not fit what is being edited.")) from error
    if any(True for _part in islice(root, _MOST_PARTS, None)):
        raise TooLarge("too_large", _("The editor holds at most {limit} parts.").format(limit=_MOST_PARTS))
    try:
        # So that it reads back before it has a name.
        ability = Ability.model_validate({"name": "…", **_without_blanks(draft)}, context=TYPED)
    except ValidationError as error:
        return Drawn(draft, root, draft, fault=_fault(root, error.errors()[0]))
    fault = _dc_of_nothing(as_draft(ability))
    if not whole:
        return Drawn(draft, root, as_draft(ability).get("rules"), rules_words(ability.rules), fault=fault)
    if ability.name.casefold() in map(str.casefold, taken):
        fault = Fault(("name",), _("Name: there is one called {name} on the list already").format(name=ability.name))
    value = as_draft(ability) | {"name": draft.get("name", "")}
    return Drawn(draft, root, value, ability_words(ability), _advice(ability), fault)
