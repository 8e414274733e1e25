"""Predicates, amounts and triggers in plain words."""

import ast
from collections.abc import Iterable, Sequence

from app.encounter.model.moment import Moment, Trigger
from app.encounter.text.facts import ROLES, Person, argument_words, listed
from app.encounter.text.phrases import joined
from app.i18n import N_, _
from app.rules.checks.amounts import parsed
from app.rules.checks.predicates import Statement

COMPARED = {
    "gte": N_("{left} is at least {right}"), "lte": N_("{left} is at most {right}"), "eq": N_("{left} is {right}"),
    "gt": N_("{left} is more than {right}"), "lt": N_("{left} is less than {right}"),
    "share": N_("{left} matches {right}"),
}  # fmt: skip
_SIGNS: dict[type, str] = {ast.GtE: "gte", ast.LtE: "lte", ast.Eq: "eq", ast.Gt: "gt", ast.Lt: "lt"}
_OPERATORS: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "\N{MULTIPLICATION SIGN}", ast.Div: "÷"}
_FUNCTIONS = {
    "min": N_("the least of {numbers}"), "max": N_("the greatest of {numbers}"),
    "floor": N_("{numbers} rounded down"), "ceil": N_("{numbers} rounded up"),
}  # fmt: skip
MOMENTS: dict[Moment, str] = {
    "targeted": N_("{who_is} targeted"),
    "is-hit": N_("{who_is} hit"),
    "hits": N_("{who_has} hit with an attack"),
    "would-take-damage": N_("{who_is} about to take damage"),
    "took-damage": N_("{who_has} taken damage"),
    "would-drop": N_("{who_is} about to drop to 0 hit points"),
    "dropped": N_("{who_has} dropped to 0 hit points"),
    "would-fall": N_("{who_is} about to fall"),
    "would-die": N_("{who_is} about to die"),
    "check-begins": N_("{who_is} about to roll a check"),
    "check-rolled": N_("{who_has} rolled a check"),
    "check-ends": N_("{whose} check is settled"),
    "leaving": N_("{who_is} leaving a square"),
    "entering": N_("{who_has} entered a square"),
    "move-ends": N_("{who_has} finished moving"),
    "action-begins": N_("{who_is} beginning an action"),
    "action-ends": N_("{who_has} finished an action"),
    "turn-start": N_("{whose} turn starts"),
    "turn-end": N_("{whose} turn ends"),
    "initiative": N_("{who_has} rolled initiative"),
    "effect-ends": N_("this effect ends on {whom}"),
}
ABOUT = {
    "self": ROLES["self"],
    "ally": Person(N_("an ally"), N_("an ally is"), N_("an ally has"), N_("an ally's")),
    "enemy": Person(N_("an enemy"), N_("an enemy is"), N_("an enemy has"), N_("an enemy's")),
    "other": Person(
        N_("another creature"), N_("another creature is"), N_("another creature has"), N_("another creature's")
    ),
    "anyone": Person(N_("any creature"), N_("any creature is"), N_("any creature has"), N_("any creature's")),
}


def predicate_words(predicate: Iterable[Statement]) -> str:
    return _group(list(predicate), True, either=False, inner=False)


def _group(parts: Sequence[Statement], holds: bool, *, either: bool, inner: bool) -> str:
    if len(parts) == 1:
        return _statement(parts[0], holds, inner=inner)
    facts = [listed(each) for each in parts if isinstance(each, str)]
    alike = len(facts) == len(parts) and len({each.key for each in facts}) == 1 and facts[0].wording.takes
    if alike and either == holds:
        it = joined([argument_words(alike, each.argument) for each in facts], either=True)
        return facts[0].filled(facts[0].wording.yes if holds else facts[0].wording.no, it)
    words = joined([_statement(each, holds, inner=True) for each in parts], either=either)
    return f"({words})" if inner else words


def _statement(statement: Statement, holds: bool, *, inner: bool) -> str:
    """A denial is carried down to the facts, each of which has words for its opposite."""
    if isinstance(statement, str):
        return listed(statement).words(holds=holds)
    if "if" in statement:
        return _statement({"or": [{"not": statement["if"]}, statement["then"]]}, holds, inner=inner)
    ((word, parts),) = statement.items()
    if word == "not":
        return _statement(parts, not holds, inner=inner)
    if word in ("and", "or", "nand", "nor"):
        holds = holds != word.startswith("n")
        return _group(parts, holds, either=word.endswith("or") == holds, inner=inner)
    if word == "lte" and holds and isinstance(parts[1], int) and str(parts[0]).endswith(":distance"):
        return listed(parts[0]).filled(N_("{who_is} within {it} ft"), str(parts[1]))
    if word in COMPARED:
        left, right = (listed(each).noun() if isinstance(each, str) else each for each in parts)
        words = _(COMPARED[word]).format(left=left, right=right)
    else:
        template = _("just one is true of ({facts})") if word == "xor" else _("all or none are true of ({facts})")
        words = template.format(facts=", ".join(_statement(each, True, inner=True) for each in parts))
    return words if holds else _("it is not so that {condition}").format(condition=words)


def amount_words(amount: int | str) -> str:
    return str(amount) if isinstance(amount, int) else _term(parsed(amount))


def _is_yes_or_no(fact: str) -> bool:
    return not listed(fact).wording.noun


def _unless(usual: object, otherwise: int, fact: str) -> str:
    return _("{usual}, or {otherwise} if {condition}").format(
        usual=usual, otherwise=otherwise, condition=listed(fact).words()
    )


def _term(node: ast.expr, within: int = 0) -> str:
    """`within` is how tightly the operator around it binds, which decides on brackets."""
    binds = 3
    match node:
        case ast.Constant(value=str(fact)):
            words = listed(fact).noun()
        case ast.UnaryOp(op, operand):
            words = "-" * isinstance(op, ast.USub) + _term(operand, 3)
        case ast.BinOp(ast.Constant(int(usual)), ast.Add() | ast.Sub() as op, ast.Constant(str(fact))) if _is_yes_or_no(
            fact
        ):
            binds, words = 0, _unless(usual, usual + (1 if isinstance(op, ast.Add) else -1), fact)
        case ast.BinOp(left, ast.Mult(), ast.BinOp(ast.Constant(1), ast.Sub(), ast.Constant(str(fact)))) if (
            _is_yes_or_no(fact)
        ):
            binds, words = 0, _unless(_term(left, 1), 0, fact)
        case ast.BinOp(left, ast.Div(), ast.Constant(value=2)):
            binds, words = 2, _("half of {number}").format(number=_term(left, 3))
        case ast.BinOp(left, op, right):
            binds = 1 if isinstance(op, ast.Add | ast.Sub) else 2
            words = f"{_term(left, binds)} {_OPERATORS[type(op)]} {_term(right, binds + 1)}"
        case ast.Compare(left, [op], [right]):
            compared = _(COMPARED[_SIGNS[type(op)]]).format(left=_term(left, 1), right=_term(right, 1))
            words = _("(1 if {condition})").format(condition=compared)
        case ast.BoolOp(values=[first, *rest]):
            binds, words = 0, _term(first, 1)
            for each in rest:
                words = _("{first}, or else {second}").format(first=words, second=_term(each, 1))
        case ast.Call(ast.Name(name), arguments):
            binds, words = 0, _(_FUNCTIONS[name]).format(numbers=joined([_term(each, 2) for each in arguments]))
        case _:
            words = ast.unparse(node)
    return f"({words})" if binds < within else words


def moment_words(moment: Moment, about: str) -> str:
    return _(MOMENTS[moment]).format(**ABOUT[about].forms())


def trigger_words(trigger: Trigger) -> str:
    template = _("when {trigger}, provided that {condition}") if trigger.when else _("when {trigger}")
    words = template.format(
        trigger=moment_words(trigger.moment, trigger.about), condition=predicate_words(trigger.when)
    )
    return _("{trigger}, even if you cannot act").format(trigger=words) if trigger.helpless else words
