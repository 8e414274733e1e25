"""Clauses that say how often an ability can be used, and what it requires."""

import re

from app.encounter.model.feature import stem_of
from app.library.foundry.grammar.parser import clause
from app.library.foundry.grammar.plan import Fields, Plan
from app.library.foundry.grammar.script import ACTOR
from app.library.foundry.grammar.words import TIME, count, length_of
from app.rules.checks.conditions import CONDITIONS

_CANNOT = (
    r"(?:can't|cannot|can not|is unable to) (?P<what>[^.,;]{1,80}?) (?:again )?for (?:another )?"
    rf"(?:(?P<rounds>\d{{0,2}}d\d{{1,2}}(?:\+\d)?|\d{{1,2}}) rounds?|(?P<time>{TIME}))"
)


def _is_this(name: str, words: str) -> bool:
    """“Can't breathe fire again” is about the ability that says it, unless it names another or several."""
    named = [each.lower()[:5] for each in re.findall(r"\b[A-Z][\w-]+", words)]
    several = re.search(r"\b(?:or|and|be|targets?|creatures?|same)\b", words.lower().replace(name, ""))
    return not several and (not named or any(each in name or each == "breat" for each in named))


def _rounds_to_wait(name: str, match: re.Match[str]) -> str | None:
    length = length_of(match["time"]) if match["time"] else None
    names_it = name in match["what"].lower() and not re.search(r"\b(?:be|same|against|on)\b", match["what"])
    passive = rf"(?:ability|{re.escape(name)}) (?:can't|cannot) be used (?:again )?for"
    names_it = names_it or bool(re.search(passive, match.string, re.IGNORECASE))
    if not (names_it or (_is_this(name, match["what"]) and re.search(r"again|another", match[0]))):
        return None
    return match["rounds"] or (str(length.in_rounds) if length and length.in_rounds else None)


@clause(rf"(?:(?:the|this) (?:[\w'-]+ ){{1,3}}?)?(?:then )?{_CANNOT}")
def _recharge(plan: Plan, match: re.Match[str]) -> Plan | None:
    of_a_target = re.match(r"(?:the|this) (?:target|creature|victim)", match[0], re.IGNORECASE)
    if plan.scope or of_a_target or (plan.subject == "target" and not plan.pronoun) or plan.is_spell:
        return None
    name = stem_of(plan.fields["name"]).lower()
    rounds = _rounds_to_wait(name, match)
    return plan.setting(recharge=rounds).but(kept=not _is_this(name, match["what"])) if rounds else None


@clause(r"(?:can )?use this ability (?:only )?once every (?P<rounds>\dd\d{1,2}) rounds")
def _once_every(plan: Plan, match: re.Match[str]) -> Plan | None:
    return plan.setting(recharge=match["rounds"]) if not (plan.scope or plan.is_spell) else None


@clause(r"(?:the (?:trap|haunt|hazard) )?(?:then )?rolls? (?:for )?initiative(?: if it hasn't already)?", resumes=True)
def _rolls_initiative(plan: Plan, match: re.Match[str]) -> Plan | None:
    """A complex hazard does so whenever it is sprung."""
    itself = plan.subject != "target" or match[0].lower().startswith("the ")
    return plan if "complex" in plan.script.block.traits and itself and not plan.scope else None


def recharge_in(name: str, text: str) -> str | None:
    """From words that were not read. The wait holds even where its sentence says more, but not if it says “if”."""
    for sentence in re.split(r"[.\n]", text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")):
        match = re.search(_CANNOT, sentence, re.IGNORECASE)
        if match and not re.search(
            r"\b(?:if|unless|target|failure|success)\b", sentence[: match.start()], re.IGNORECASE
        ):
            return _rounds_to_wait(name.lower(), match)
    return None


def frequency(words: str) -> Fields | None:
    """The fields for “twice per day”, if that is all that it says."""
    pattern = rf"(once|twice|\w+ times) (?:per|every|a|each) (round|turn|minute|hour|day|{TIME})"
    match = re.fullmatch(pattern, words.strip(" .;").lower())
    try:
        times = count(match[1]) if match else 0
    except KeyError:
        return None
    if not match or not 0 < times < 10:
        return None
    if match[2] in ("day", "24 hours", "round", "turn"):
        return {"per_round" if match[2] in ("round", "turn") else "per_day": times}
    length = length_of(match[2] if " " in match[2] else f"1 {match[2]}")
    return {"recharge": str(length.in_rounds - 1)} if length and length.in_rounds and times == 1 else None


def requirement(plan: Plan, words: str) -> list[object] | None:
    """As a predicate, if it is one that the engine can watch."""
    words = words.strip(" .;").lower()
    held = r"(?:grabbed|grabbing|grappled)(?: or restrain(?:ed|ing))?"
    if re.fullmatch(
        rf"{ACTOR} (?:(?:has|have) (?:a creature {held}|{held} a creature)|(?:is|are) {held} a creature)", words
    ):
        return ["self:holding"]
    last = rf"{ACTOR}'s? (?:last|previous) action was a (?:successful|success with a) (?P<strike>[\w ]+) strike"
    if (match := re.fullmatch(last, words)) and (named := plan.script.block.strikes_named(match["strike"])):
        return [{"or": [f"self:has-hit:{each.slug}" for each in named]}]
    if match := re.fullmatch(rf"{ACTOR} (?:is|are)(n't| not)? ({'|'.join(CONDITIONS)})", words):
        fact = f"self:condition:{match[2]}"
        return None if match[2] in ("hidden", "undetected", "concealed") else [{"not": fact} if match[1] else fact]
    return None


@clause(
    rf"^if {ACTOR} has a creature grabbed(?: or restrained)?(?P<how> with its \w+)?, it can (?:spend|use) "
    r"(?:one|this|an) action to"
)
def _if_it_holds(plan: Plan, match: re.Match[str]) -> Plan | None:
    if plan.has_begun or plan.is_spell or plan.is_aura:
        return None
    holding = plan.setting(requires=["self:holding", "target:held"])
    return holding.but(aim=1, subject="self", antecedent="self", kept=bool(match["how"]))


@clause(rf"^if {ACTOR} is adjacent to (?:an|at least one) enemy(?=, {ACTOR} (?-i:Strides|Steps))")
def _if_it_is_beset(plan: Plan, match: re.Match[str]) -> Plan | None:
    """It is a requirement, which the table judges."""
    return None if plan.has_begun or plan.is_spell else plan.but(left=(*plan.left, f"{match[0]}…"))
