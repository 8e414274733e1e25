"""Clauses that leave something on a creature, move it or heal it, and say for how long."""

import re

from app.encounter.model.feature import stem_of
from app.library.foundry.grammar import colour
from app.library.foundry.grammar.parser import clause
from app.library.foundry.grammar.plan import ALWAYS, RUNS_ITS_COURSE, Plan
from app.library.foundry.grammar.script import ACTOR, HEALING
from app.library.foundry.grammar.words import IT, ITS, LASTING, TIME, lasting, length_of
from app.rules.checks.conditions import ACTIONS_A_TURN, CONDITIONS
from app.rules.checks.durations import SOURCE, Duration
from app.rules.checks.statistics import SKILLS

_NEVER_PLAIN = {
    "dying",
    "broken",
    "hostile",
    "unfriendly",
    "indifferent",
    "friendly",
    "helpful",
    "hidden",
    "undetected",
}
_CONDITION = "|".join(["flat-footed", *(each for each in CONDITIONS if each not in _NEVER_PLAIN)])
_IS = r"(?:(?:to )?(?:is|are|be|becomes?|becoming|falls?|gains? the|gains?)(?: also| then| instead)? )?"
_FOR_GOOD = Duration(text="permanent")
_TO = {
    "ac": "ac", "armor class": "ac", "attack rolls": "attack", "attacks": "attack", "damage rolls": "damage",
    "saving throws": "save", "saves": "save", "skill checks": "skill", "perception": "perception", "speeds": "speed",
    "speed": "speed", "attack": "attack", "damage": "damage", "checks and dcs": "everything",
    "initiative": "initiative", "initiative rolls": "initiative",
    **{each: each for each in (*SKILLS, "fortitude", "reflex", "will")},
}  # fmt: skip
_ROLL = (
    rf"(?:all )?(?:{ITS} )?({'|'.join(sorted(_TO, key=len, reverse=True))})(?: checks| saves| saving throws| rolls)?"
)


def _follows_its_like(plan: Plan, match: re.Match[str]) -> bool:
    """Whether it may do without a verb."""
    return bool(
        plan.recent
        or plan.outer is not None
        or re.search(r"'(?:s|re) (?:also |then )?$|(?:but|except|,) $", match.string[: match.start()])
    )


def _is_clear(plan: Plan) -> bool:
    """“It” after a sentence about both its user and a target could be either."""
    return not (plan.pronoun and plan.subject == "self" and (plan.aim or plan.area))


@clause(
    rf"(?P<verb>{_IS})(?:knocked |(?P<ever>permanently ))?(?P<name>{_CONDITION})(?: (?P<value>[1-9]))?(?: condition)?"
)
def _condition(plan: Plan, match: re.Match[str]) -> Plan | None:
    name = match["name"].lower().replace("flat-footed", "off-guard")
    # A result may be only “Sickened 1”.
    terse = bool(plan.scope and not plan.of_a_step and not match.start() and not match["verb"] and match["value"])
    plan = plan.but(subject="target") if terse else plan
    valued = next(each.valued for key, each in CONDITIONS.items() if key == name)
    if (
        (valued and not match["value"])
        or not (match["verb"] or terse or _follows_its_like(plan, match))
        or not _is_clear(plan)
    ):
        return None
    return plan.adding("condition", name, int(match["value"] or 1), _FOR_GOOD if match["ever"] else None)


@clause(rf"(?P<verb>{_IS})stunned for (?P<rounds>[1-9]) rounds?")
def _stunned_for(plan: Plan, match: re.Match[str]) -> Plan | None:
    """It loses all the actions of those turns."""
    if not (match["verb"] or _follows_its_like(plan, match)) or not _is_clear(plan):
        return None
    rounds = int(match["rounds"])
    return plan.adding("condition", "stunned", rounds * ACTIONS_A_TURN, Duration(rounds=rounds))


@clause(r"or until (?:it|they) (?-i:Escapes?)(?:, whichever comes first)?")
def _or_until_it_escapes(plan: Plan, match: re.Match[str]) -> Plan | None:
    """Any hold can be Escaped, at the DC of the spell that made it."""
    held = plan.recent and plan.recent[-1].name in ("immobilized", "grabbed", "restrained") and plan.recent[-1].lasts
    return plan if held and plan.is_spell else None


@clause(rf"(?<=fleeing )from {ACTOR}")
def _from_its_user(plan: Plan, match: re.Match[str]) -> Plan | None:
    return plan if plan.recent else None


@clause(rf"the (?P<name>{_CONDITION}) (?:value|condition) is (?P<value>[1-9])")
def _another_value(plan: Plan, match: re.Match[str]) -> Plan | None:
    name = match["name"].lower()
    older = next((each for each in plan.recent if each.name == name), None)
    return older and plan.adding("condition", name, int(match["value"]), older.lasts)


def _for(plan: Plan, lasts: Duration | None) -> Plan | None:
    """It is for all just before it that have no length yet, but for those that run their own course."""
    recent = list(plan.recent)
    timed = [n for n, each in enumerate(recent) if each.kind in ("condition", "rule", "temporary_hp")]
    if not (lasts and timed) or timed[-1] != len(recent) - 1 or recent[-1].lasts:
        return None
    for n in reversed(timed):
        each = recent[n]
        if each.lasts or n < plan.inherited < len(recent) or (plan.outer is not None and each.degrees != plan.scope):
            break
        # In “clumsy 1, drained 1, and enfeebled 1 for 1 round”, the time is for the whole list.
        earlier = (recent[m].name for m in timed if m < n and recent[m].degrees == each.degrees and not recent[m].lasts)
        amid = each.name != "prone" and not RUNS_ITS_COURSE.issuperset(earlier)
        if each.name not in RUNS_ITS_COURSE or each.name == recent[-1].name or amid:
            recent[n] = each._replace(lasts=lasts)
    return plan.but(consequences=(*plan.consequences[: plan.first], *recent))


@clause(LASTING)
def _how_long(plan: Plan, match: re.Match[str]) -> Plan | None:
    if match.start() == 0:
        own = re.match(rf", {ACTOR}", match.string[match.end() :])
        lasts = lasting(plan.but(subject="self" if own else "target"), match)
        return plan.but(lasts=lasts) if lasts else None
    return _for(plan, lasting(plan, match))


@clause(r"permanently")
def _for_good(plan: Plan, match: re.Match[str]) -> Plan | None:
    return _for(plan, _FOR_GOOD)


@clause(r"for the (?:spell's )?duration(?: of the spell)?")
def _for_the_duration(plan: Plan, match: re.Match[str]) -> Plan | None:
    if plan.duration == Duration():
        return None
    return _for(plan, plan.duration) if match.start() else plan


@clause(
    r"(?:(?:for )?as long as|while) (?:it|they)(?:'s|'re| is| are| remains?| stays?) (?:in|within) the "
    r"(?:aura|area|emanation)"
)
def _while_inside(plan: Plan, match: re.Match[str]) -> Plan | None:
    return _for(plan, Duration(in_area=SOURCE)) if plan.area_lasts else None


@clause(rf"(?:the (?:duration|effect) (?:is|lasts(?: for)?) |for )?(?P<time>{TIME})")
def _for_longer(plan: Plan, match: re.Match[str]) -> Plan | None:
    """“As failure, but for 1 minute”, or “(1 minute on a critical failure)”."""
    timed = [each for each in plan.recent if each.kind in ("condition", "rule") and each.name not in RUNS_ITS_COURSE]
    led = re.search(r"(?:\(|\bor |but |except (?:that )?)$", match.string[: match.start()])
    if not (led and timed) or len({each.lasts for each in timed}) > 1:
        return None
    longer = (each._replace(degrees=plan.scope, lasts=length_of(match["time"])) for each in timed)
    return plan.but(consequences=(*plan.consequences, *longer))


@clause(
    r"(?P<verb>(?:to )?(?:gains?|gaining|takes?|taking|gets?|receives?|suffers?) )?an? (?P<value>[+-]\d{1,2})"
    r"(?P<feet>-foot)? "
    r"(?:(?P<type>status|circumstance|item) )?(?:bonus|penalty) (?:to|on) "
    rf"(?P<to>{_ROLL}(?:(?:,? and|,) (?:to )?{_ROLL})*)"
    r"(?: against (?P<against>fear|poison|disease|emotion|mental)(?: effects)?)?"
)
def _modifier(plan: Plan, match: re.Match[str]) -> Plan | None:
    names = [_TO[each] for each in re.findall(rf"\b{_ROLL}\b", match["to"].lower())]
    if not (match["verb"] or plan.recent) or not _is_clear(plan) or bool(match["feet"]) != ("speed" in names):
        return None
    if (match["feet"] and len(names) > 1) or (match["against"] and names[-1] not in ("save", "will", "fortitude")):
        return None
    found: Plan | None = plan
    for to in names:
        rule = {"kind": "modify", "to": to, "value": int(match["value"]), "type": (match["type"] or "untyped").lower()}
        when = {"when": [f"item:trait:{match['against'].lower()}"]} if match["against"] and to == names[-1] else {}
        found = found and found.adding("rule", to, rule | when)
    return found


@clause(
    r"(?:gains?|gaining) (?P<defence>resistance|weakness) (?P<value>\d{1,2}) (?:to|against) "
    r"(?P<against>acid|cold|electricity|fire|sonic|poison|mental|void|vitality|spirit|force|physical"
    r"|bludgeoning|piercing|slashing)(?: damage)?"
)
def _defence(plan: Plan, match: re.Match[str]) -> Plan | None:
    rule = {"kind": "defend", **{name: words.lower() for name, words in match.groupdict().items()}}
    return plan.adding("rule", match["against"].lower(), rule) if _is_clear(plan) else None


@clause(r"(?P<verb>(?:gains?|gaining) )?(?P<value>\d{1,3}) temporary (?:Hit Points|HP)(?: that last(?= for))?")
def _temporary_hit_points(plan: Plan, match: re.Match[str]) -> Plan | None:
    if not (match["verb"] or (plan.recent and re.search(r"\bgains? .* and $", match.string[: match.start()]))):
        return None
    return plan.adding("temporary_hp", "", int(match["value"])) if _is_clear(plan) else None


@clause(rf"(?:regains?|regaining|recovers?|heals?|to regain) (?P<dice>{HEALING})(?: (?:Hit Points|HP))?")
@clause(rf"(?<=, )regaining (?P<dice>{HEALING})(?: (?:Hit Points|HP))?", resumes=True)
def _regains(plan: Plan, match: re.Match[str]) -> Plan | None:
    return plan.adding("heal", "", plan.script.passage(match["dice"]).healing) if _is_clear(plan) else None


@clause(rf"(?:restores?|restoring) (?P<dice>{HEALING})(?: (?:Hit Points|HP))? to (?:the target|it|them)", resumes=True)
def _restores(plan: Plan, match: re.Match[str]) -> Plan | None:
    healed = plan.but(subject="target") if plan.aim else None
    return healed and healed.adding("heal", "", plan.script.passage(match["dice"]).healing)


@clause(
    rf"(?P<verb>{_IS}(?:pushed|knocked|blown|thrown) )?(?:back |away )?(?P<feet>[1-9]?[05]) feet"
    rf"(?: back(?:wards?)?| (?:directly )?away(?: from {IT})?)?"
)
def _pushed(plan: Plan, match: re.Match[str]) -> Plan | None:
    again = plan.outer is not None and any(each.kind == "push" for each in plan.recent)
    # A push is away from its user, which a burst's need not be.
    from_afar = plan.area and plan.area.shape == "burst" and not re.search(ACTOR, match[0])
    if plan.subject != "target" or not (match["verb"] or again) or from_afar or not plan.scope:
        return None
    return plan.adding("push", "", int(match["feet"]))


@clause(
    rf"{_IS}(?:then )?(?:temporarily )?immune(?: to (?P<what>[^,;()]{{1,60}}?))? for (?P<time>{TIME})"
    r"|(?:can't|cannot) be affected (?:by (?P<by>[^,;()]{1,60}?) )?again for (?P<long>" + TIME + ")"
)
def _temporarily_immune(plan: Plan, match: re.Match[str]) -> Plan | None:
    what = plan.script.plain(match["what"] or match["by"] or "this effect").lower()
    name = re.escape(stem_of(plan.fields["name"]).lower())
    is_this = re.search(
        rf"{name}|\b(?:this|the|its) (?:\S+ )?(?:effects?|ability|spell|aura)$|^it$|^being \w+ by the", what
    )
    # “Immune to being confused by it” spares it nothing else.
    partly = re.match(r"being |the \w+ing effect", what) and any(each.damage for each in plan.script.description)
    is_this = None if partly else is_this
    said_then = re.search(r"\bthen\b", match.string) or not plan.check
    if not is_this or plan.subject != "target" or not (plan.scope or said_then) or plan.adrift:
        return None
    # In “must save or be frightened, and is then immune”, the last is so whatever the result.
    beside = re.search(r"\bmust .* or ", match.string[: match.start()]) and re.match(
        r"(?:is|are|becomes) then", match[0]
    )
    scoped = plan.but(scope=ALWAYS if plan.check and (beside or not plan.scope) else plan.scope)
    # Unless the words name whose it is, it does not matter who uses it next.
    ones_own = re.search(r"\b(?:your|its|their|his|her|that)\b|'s\b|aura$", what) and not re.match(r"a(?:ll|ny) ", what)
    found = scoped.adding("immune", "", None if ones_own else "anyone", length_of(match["time"] or match["long"]))
    return found and found.but(scope=plan.scope)


@clause(
    r"(?:an?|each) (?:given )?creature (?:can (?:only )?(?:take|be affected|be damaged)|takes|is affected)"
    r"(?: (?:this|the))?(?: damage)?(?: (?:from|by) [\w ']{1,40}?)?(?: only| no more than)? once (?:per|each) "
    r"(?P<each>round|turn)"
)
def _once_a_round(plan: Plan, match: re.Match[str]) -> Plan | None:
    if not (plan.again and plan.befalls_targets):
        return None
    # Its maker's turn ends a round. A turn's end is not watched for, so that limit stays on the card.
    return plan.once_a_round() if match["each"] == "round" else plan.but(kept=True)


@clause(r"\((?:Escape DC|the Escape DC is|Escape) (?:DC )?(?P<dc>\d{1,2})\)")
def _escape(plan: Plan, match: re.Match[str]) -> Plan | None:
    return plan if plan.recent and plan.check and plan.check.dc == int(match["dc"]) else None


@clause(r"(?:as (?!long|though|if|well|normal|with)|(?:from|by|due to) (?:the|its|their|an?|your) )[^()]*$")
def _why(plan: Plan, match: re.Match[str]) -> Plan | None:
    """“…as it struggles with what it saw”."""
    words = re.sub(r"\bbecomes?\b", "", match[0])
    return plan if (plan.recent or plan.damage or plan.check) and match.start() and colour.is_colour(words) else None


@clause(rf"{_IS}(?:pulled|dragged) (?P<feet>[1-9]?[05]) feet (?:directly )?(?:towards?|closer to) {ACTOR}")
def _pulled(plan: Plan, match: re.Match[str]) -> Plan | None:
    step = {"step": "force", "feet": int(match["feet"]), "pull": True}
    return plan.adding("step", "pull", step) if plan.subject == "target" and plan.scope else None


@clause(
    r"(?:automatically )?(?:pushes|push|knocks?) (?:the (?:target|creature)|it) (?:back )?(?P<feet>[1-9]?[05])"
    r" feet(?: away| back)?"
)
def _pushes(plan: Plan, match: re.Match[str]) -> Plan | None:
    return plan.but(subject="target").adding("push", "", int(match["feet"])) if plan.scope and not plan.area else None


@clause(r"gains? an? (?P<way>fly|swim|climb|burrow) Speed of (?P<feet>\d{1,3}) feet")
def _a_speed(plan: Plan, match: re.Match[str]) -> Plan | None:
    rule = {"kind": "grant-speed", "way": match["way"].lower(), "feet": int(match["feet"])}
    return plan.adding("rule", match["way"].lower(), rule) if _is_clear(plan) else None
