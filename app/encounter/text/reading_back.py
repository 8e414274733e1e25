"""Predicates, rules and steps in plain words."""

from collections.abc import Iterable

from app.encounter.model.feature import Rule
from app.encounter.model.rule import Modify
from app.i18n import _
from app.rules.checks.predicates import Statement
from app.rules.checks.statistics import LABELS


def predicate_words(predicate: Iterable[Statement]) -> str:
    return ", ".join(map(str, predicate))


def rule_words(rule: Rule) -> str:
    if isinstance(rule, Modify) and isinstance(rule.value, int):
        return f"{rule.value:+d} {_(LABELS.get(rule.to, ''))}"
    return rule.kind
