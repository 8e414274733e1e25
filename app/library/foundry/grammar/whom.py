"""Clauses that say who acts, whom it befalls, and where and when."""

import re
from typing import NamedTuple

from app.encounter.model.targeting import AreaShape
from app.library.foundry.grammar.parser import clause
from app.library.foundry.grammar.plan import ANY_NUMBER, Fields, Plan
from app.library.foundry.grammar.script import ACTOR, AREA, CHECK, DAMAGE, HEALING
from app.library.foundry.grammar.words import COUNT, IT, ITS, TIME, count, length_of
from app.rules.checks.durations import Duration
from app.rules.movement.terrain import Terrain
from app.rules.space.space import SQUARE_FEET

SORT = r"(?P<sort>(?:(?:other|living|undead|willing|adjacent|enemy|allied|unholy|holy|non-\w+),? )*)"
NOUN = (
    r"(?P<noun>creatures?|non-[a-z]+(?! (?:creature|enem|all))\b|enem(?:y|ies)|foes?|all(?:y|ies)|targets?|opponents?)"
)
_PLACE = r"(?:area|cone|burst|line|emanation|aura|cloud|blast|storm|radius)"
_THE_PLACE = rf"(?:the|this|that|{ITS}|the spell's)(?: (?!non)[a-z]+)?? {_PLACE}(?:'s {_PLACE})?"
_WHERE = (
    rf"(?:(?:caught |standing )?(?:in|within|inside) (?:{_THE_PLACE}|(?:an? |the )?(?P<area>{AREA})"
    rf"(?: (?:of|around) {IT})?)"
    rf"|within (?P<feet>[1-9]\d?[05]|5) feet(?: of {IT})?(?! of)|(?P<beside>adjacent to {IT})|"
    rf"(?P<space>in {ITS} (?:space|squares?)))"
)
_SENSING = rf"(?: (?:that|who) can (?P<sense>see|hear) {IT})?"
_VERB = re.compile(
    r",? (?:(?:also|then|each|instead|immediately) )?"
    r"(?:must|takes?|is|are|becomes?|gains?|regains?|recovers?|attempts?|to|falls?|can attempt|suffers?|has to)\b",
    re.IGNORECASE,
)
_MOMENTS = {"enter": "entering", "move": "entering", "start": "turn-start", "begin": "turn-start", "end": "turn-end"}
_MOMENT = (
    r"(?:(?:first )?enter(?:s|ing)?|moves into|(?:start|begin|beginn|end)(?:s|ing)? (?:its|their|a) turns?"
    r"(?: (?:in|within|inside))?)"
    rf"(?: {_THE_PLACE}| there| it| (?:\d+ feet|{AREA}) of {IT})?"
)
_OPENS_A_PHRASE = re.compile(r"(?:^|[,;] |\b(?:and|to|of|from|at|on|against|forcing|causing|forces|causes) )$")
_NO_TRAIT = re.compile(r"\bnon-(?:living|all|enem|hostile|fl|magic|adjacent|friend|creature|native|aquatic|corporeal)")
_LIVING = ("undead", "construct")


def of_sort(sort: str, noun: str) -> Fields:
    """The fields of `Targeting` for words such as “willing living ally”."""
    words = [*re.findall(r"[\w-]+", sort.lower()), noun.lower()]
    foes, friends = (any(each.startswith(start) for each in words) for start in (("enem", "foe", "oppon"), "all"))
    without = [each.removeprefix("non-") for each in words if each.startswith("non-")]
    found = {
        "only": "enemies" if foes else "allies" if friends else None,
        "with_traits": [each for each in words if each in ("undead", "holy", "unholy")],
        "without_traits": [*without, *(_LIVING if "living" in words else ())],
        "willing": "willing" in words,
    }
    return {name: value for name, value in found.items() if value}


class Targets(NamedTuple):
    aim: int | None
    fields: Fields
    whole: bool
    """Nothing more was said of them."""


def read_targets(words: str) -> Targets:
    """A spell's line of targets. Only a number that counts creatures is their number."""
    words = words.strip().lower()[:300]
    many = rf"(?:(?:up to )?(?P<many>{COUNT}|100)|(?P<all>all|any number of))? ?"
    if match := re.fullmatch(rf"{many}{SORT}{NOUN}(?: or (?:1 )?(?:unattended )?objects?)?(?: in the area)?", words):
        aim = count(match["many"]) if match["many"] else ANY_NUMBER if match["all"] or words.endswith("s") else 1
        return Targets(aim, of_sort(match["sort"], match["noun"]), "adjacent" not in match["sort"])
    beings = (
        r"(?:creature|all(?:y|ies)|enem|undead|animal|humanoid|target|companion|eidolon|familiar|plant|beast|dragon)"
    )
    if not re.search(beings, words):
        return Targets(None, {}, words in ("", "you", "self", "yourself"))
    counted = re.findall(
        rf"(?<![\w+-])({COUNT}|all|any)\b(?! (?:feet|bulk|level))(?=(?: [\w,-]+){{0,5}}? {beings})", words
    )
    most = max((ANY_NUMBER if each in ("all", "any") else count(each) for each in counted), default=1)
    return Targets(min(ANY_NUMBER, most + bool(re.match(r"you and|yourself and", words))), {}, whole=False)


def _as_subject(plan: Plan, match: re.Match[str]) -> Plan:
    """It is the subject if a verb follows, and otherwise only what a later “it” means."""
    acts = _VERB.match(match.string, match.end()) or plan.subject is None
    return plan.but(subject="target" if acts else plan.subject, antecedent="target", pronoun=False)


def _placed(plan: Plan, area: AreaShape) -> Plan | None:
    if plan.area:
        return plan if (plan.area.shape, plan.area.feet) == (area.shape, area.feet) else None
    # A spell's area is the one in its heading. One that is laid before a Stride would be in the wrong place.
    return None if plan.is_spell or plan.steps or plan.aim or plan.doubted else plan.but(area=area)


def _is_elsewhere(plan: Plan, words: str) -> bool:
    """“In the line”, where its area is a burst."""
    shapes = re.findall(r"\b(?:cone|burst|line|emanation)\b", words)
    return bool(plan.area and shapes and shapes[-1] != plan.area.shape)


def _among(plan: Plan, match: re.Match[str]) -> Plan | None:
    """Those of one sort in the area. A second sort is not read, since each sort may get something else."""
    sort = of_sort(match["sort"], match["noun"])
    if _NO_TRAIT.search(match[0]) or sort.get("willing") or plan.steps:
        return None
    if plan.named_whom and plan.befalls_targets:
        return plan if all(plan.fields.get(name) == value for name, value in sort.items()) else None
    return None if sort and plan.check else plan.setting(**sort).but(named_whom=True)


@clause(rf"^(?:(?P<feet>\d{{1,3}}) feet|{AREA})$")
def _its_radius(plan: Plan, match: re.Match[str]) -> Plan | None:
    return plan if plan.is_aura else None


@clause(rf"{ACTOR}(?!'| and )(?: can(?= (?!use|choose|cast|spend|also|only|then|attempt|instead)[a-z]))?")
def _actor(plan: Plan, match: re.Match[str]) -> Plan:
    return plan.but(subject="self", antecedent="self" if not plan.scope else plan.antecedent, pronoun=False)


@clause(r"(?:it|they|he|she)(?:(?='s |'re )|\b)(?:'s|'re)?")
def _pronoun(plan: Plan, match: re.Match[str]) -> Plan | None:
    subject = "target" if plan.scope and not plan.of_a_step else plan.antecedent
    if plan.is_spell and subject == "self":
        subject = "thing"
    # After a sentence that names both, only a step or a check shows which is meant.
    return plan.but(subject=subject or "thing", pronoun=True)


@clause(r"(?:which|who)(?= must| takes?)", resumes=True)
def _relative(plan: Plan, match: re.Match[str]) -> Plan | None:
    return plan.but(subject="target") if plan.antecedent == "target" else None


@clause(
    r"(?:the|that|this|each|those|these) (?P<which>(?:affected|triggering|grabbed|targeted|target|chosen) )?"
    r"(?:creatures?|targets?|victims?|enem(?:y|ies)|foes?|ally|attacker)(?: hit)?(?!')",
    resumes=True,
)
def _the_target(plan: Plan, match: re.Match[str]) -> Plan | None:
    if not (plan.area or plan.aim):
        if plan.is_spell:
            return None
        plan = plan.but(aim=ANY_NUMBER if re.match(r"each|those|these|.*s$", match[0], re.IGNORECASE) else 1)
    elif (plan.area and not plan.scope and not plan.named_whom) or (
        "attacker" in match[0] and plan.is_spell and not plan.scope
    ):
        return None
    if (match["which"] or "").lower() == "grabbed ":
        plan = plan.setting(requires=["target:held"])
    return _as_subject(plan, match)


@clause(r"an? (?:affected )?(?:creature|target)(?= is (?:then )?temporarily| (?:is|becomes|takes|must|falls)\b)")
@clause(r"creatures(?= are (?:then )?temporarily)")
def _any_of_them(plan: Plan, match: re.Match[str]) -> Plan | None:
    return _as_subject(plan, match) if plan.check else None


@clause(
    rf"(?P<many>up to {COUNT}|{COUNT}) {SORT}{NOUN}"
    rf"(?P<which>(?: (?:within (?:a range of )?\d{{1,3}} feet(?: of {IT})?(?! of)"
    rf"|up to \d{{1,3}} feet away|(?:with)?in (?:{ITS} )?(?:melee )?reach|(?:that )?{IT} can see"
    rf"|(?:that )?{IT}(?: has| have| is| are|'s|'ve) (?:grabbed|grabbing)(?: or restrain(?:ed|ing))?))*)",
    resumes=True,
)
def _a_target(plan: Plan, match: re.Match[str]) -> Plan | None:
    which = match["which"].lower()
    if plan.is_spell:
        return _as_subject(plan, match) if plan.aim and not (plan.area or plan.has_begun or which) else None
    if plan.area or plan.aim or plan.check or plan.consequences or plan.steps:
        return None
    fields, feet = of_sort(match["sort"], match["noun"]), re.search(r"\d+", which)
    if feet or "adjacent" in match["sort"] or "reach" in which:
        fields["range"] = int(feet[0]) if feet else 0 if "reach" in which else SQUARE_FEET
    fields |= {"range": 0} if match.string[: match.start()].endswith("touches ") else {}
    if re.search(r"\bor\b.*\b(?:ally|enemy|foe|creature)\b|\b(?:ally|enemy|foe|self)\b.*\bor\b", match.string):
        fields.pop("only", None)
    fields |= {"needs_sight": True} if "see" in which else {}
    fields |= {"requires": ["target:held"]} if "grabb" in which else {}
    return _as_subject(plan.setting(**fields).but(aim=count(match["many"].lower().removeprefix("up to "))), match)


@clause(
    rf"(?P<you>{ACTOR} and )?(?:all of |all )?(?P<each>each |every |all |any |{ITS} )?{SORT}"
    rf"(?:{NOUN}|everyone|anyone|everything|those(?= in | within ))(?: (?:and|or) (?:unattended )?objects?)?{_SENSING}"
    rf"(?: (?P<where>{_WHERE}))?"
    rf"(?: (?:that|who) can (?P<also_sense>see|hear) {IT})?",
    resumes=True,
)
def _a_group(plan: Plan, match: re.Match[str]) -> Plan | None:
    beside = match["beside"] or "adjacent" in match["sort"]
    sense = {"see": "visual", "hear": "auditory"}.get((match["sense"] or match["also_sense"] or "").lower())
    noun = (match["noun"] or "creatures").lower()
    if (sense and sense not in plan.traits) or not (match["each"] or noun.endswith("s")):
        return None
    # With no place, “your foes” in the midst of a sentence may be only colour.
    is_whom = _VERB.match(match.string, match.end()) or (plan.damage and match.string[: match.start()].endswith(" to "))
    if not (match["where"] or beside) and not (match["each"] and is_whom):
        return None
    # A word of colour just before the noun would be a sort, as in “flying creatures”.
    if not (match["each"] or _OPENS_A_PHRASE.search(match.string[: match.start()])) or _is_elsewhere(plan, match[0]):
        return None
    found: Plan | None = plan
    if match["area"] and (area := plan.script.passage(match["area"]).area):
        found = _placed(plan, area)
    elif match["feet"] or beside:
        found = _placed(plan, AreaShape(shape="emanation", feet=min(500, int(match["feet"] or SQUARE_FEET))))
    elif match["space"] and not (plan.area or plan.aim or plan.is_spell):
        found = plan.setting(range=SQUARE_FEET).but(aim=ANY_NUMBER, left=(*plan.left, f"{match[0]}."))
    elif match["space"] or (not plan.area and plan.aim not in (None, ANY_NUMBER)):
        found = None
    elif not plan.area:
        # The area was not read, so its user picks those who are in it.
        found = plan.but(aim=ANY_NUMBER, left=(*plan.left, *[f"…{match[0]}."] * bool(match["where"])))
    if found and match["you"]:
        found = found.but(area=found.area.but(include_source=True)) if found.area else None
    if not found or (found.again and found.befalls_targets and not found.scope):
        return None
    found = _among(found, match if match["noun"] else _ANYONE)
    return found and _as_subject(found, match)


_ANYONE = next(re.finditer(SORT + NOUN, "creatures"))


@clause(
    rf"(?:(?P<lead>when(?:ever)?|if|each time) )?(?:an?|any|each|all)? ?{SORT}{NOUN}(?P<other> other than {ACTOR})?"
    rf"(?P<at_once> (?:that is |that's )?in the area when (?:{ACTOR} cast (?:the|this) spell|the spell is"
    r" cast),? (?:and|or))?"
    rf"(?(lead)|(?: that| who|(?= \w+ing))) (?P<moments>{_MOMENT}(?:,? (?:or |and )?(?:that )?{_MOMENT}){{0,2}})"
    r"(?(lead),? (?:it|they|that creature|the creature))"
)
def _whoever_is_there(plan: Plan, match: re.Match[str]) -> Plan | None:
    if not plan.area_lasts or plan.befalls_targets or not re.search(rf"{_PLACE}|there|feet|{AREA}", match["moments"]):
        return None
    if (feet := re.search(r"\d+", plan.script.plain(match["moments"]))) and not (
        plan.area and plan.area.feet == int(feet[0])
    ):
        return None
    verbs = re.findall(r"\b(enter|move|start|begin|end)", match["moments"].lower())
    found = _among(plan, match)
    again = tuple(dict.fromkeys(_MOMENTS[each] for each in verbs))
    found = found.setting(at_once=True) if found and match["at_once"] else found
    return found and found.but(again=again, subject="target", antecedent="target")


@clause(r"when (?:you cast (?:the|this) spell|(?:the|this) spell is cast)".replace("you", ACTOR))
def _at_the_casting(plan: Plan, match: re.Match[str]) -> Plan | None:
    return plan if plan.is_spell and not plan.again else None


@clause(
    rf"(?:(?:in|into|across|filling|fills) )?(?:an? |the )?(?P<area>{AREA})(?: (?:around|from|centered on) {IT}"
    r"(?:self)?)?"
    r"(?: (?:within|with a range of|to a range of|up to) (?P<range>\d{1,3}) feet(?: away)?)?",
    resumes=True,
)
def _an_area(plan: Plan, match: re.Match[str]) -> Plan | None:
    area = plan.script.passage(match["area"]).area
    if not area or plan.scope or (match["range"] and area.shape != "burst"):
        return None
    found = _placed(plan, area)
    return found.setting(range=int(match["range"])) if found and match["range"] else found


@clause(rf"(?:in|within) {_THE_PLACE}|to", resumes=True)
def _toward(plan: Plan, match: re.Match[str]) -> Plan | None:
    """“Deals … to”, which only whom it is dealt to may follow."""
    if match[0].lower() != "to":
        return plan if plan.area and (plan.damage or plan.has_dice) and not _is_elsewhere(plan, match[0]) else None
    whom = re.match(
        r" (?:each|every|all|any|an?|the|that|those|creatures|enemies|living|up to|one)\b", match.string[match.end() :]
    )
    return plan if whom and plan.damage and not re.match(rf" {ACTOR}", match.string[match.end() :]) else None


@clause(r"(?:which |that )?(?:forcing|causing|forces|causes)", resumes=True)
def _forcing(plan: Plan, match: re.Match[str]) -> Plan:
    return plan.but(subject="thing")


@clause(rf"(?:the|this) (?:{_PLACE}|smoke|mist|fog|gas|ink) (?:remains|lasts|persists|lingers) for (?P<time>{TIME})")
def _it_lingers(plan: Plan, match: re.Match[str]) -> Plan | None:
    lasts = length_of(match["time"])
    unset = plan.area and plan.duration == Duration() and not plan.is_spell and not plan.doubted
    return plan.but(duration=lasts) if unset and lasts else None


@clause(
    rf"(?:(?:the ground|all (?:the )?(?:ground|squares|surfaces)) (?:in|within) )?{_THE_PLACE}(?: of the \w+)? "
    r"(?:is|are|becomes?|counts as) (?P<greater>greater )?difficult terrain(?P<more> and hazardous terrain)?"
    r"(?: for the (?:spell's )?duration(?: of the spell)?)?"
)
def _terrain(plan: Plan, match: re.Match[str]) -> Plan | None:
    if not (plan.area and plan.area_lasts) or plan.scope or plan.interrupted:
        return None
    terrain = Terrain(kind="greater-difficult" if match["greater"] else "difficult")
    return plan.but(area=plan.area.but(terrain=terrain), kept=bool(match["more"]), subject="thing")


@clause(rf"(?:up to|(?:to|with) a range of|within) (?P<feet>\d{{1,3}}) feet(?: away)?(?=[\w, ]* {AREA})", resumes=True)
def _how_far(plan: Plan, match: re.Match[str]) -> Plan | None:
    """“…lobs it up to 60 feet, where it fills a 20-foot burst”."""
    area = plan.script.passage(re.findall(AREA, match.string[match.end() :])[0]).area
    return (
        plan.setting(range=int(match["feet"]))
        if area and area.shape == "burst" and not (plan.area or plan.is_spell)
        else None
    )


_LATER = re.compile(
    r"\b(?:if|when\w*|unless|until|next|later|time|turn|round|enter\w*|start\w*|begin\w*|end(?:s|ing)?|mov\w+|touch\w*"
    rf"|attempt\w*|fail\w*|succe\w+|lands?|hits|attacks|strikes|uses|damages|deals|takes?|must|is|and)\b|{CHECK}"
    rf"|{DAMAGE}|{HEALING}",
    re.IGNORECASE,
)


@clause(
    rf"(?P<many>each|every|all|any|the|one|(?=(?:[\w-]+ )?creatures))(?: ?[\w-]+){{0,3}}? ?\b(?:{NOUN}|non-\w+)"
    r"(?P<which>[^,;]*?)"
    rf"(?= takes? | must |,? with an? {CHECK}| \({CHECK}|$)",
    rough=True,
)
def _only_some(plan: Plan, match: re.Match[str]) -> Plan | None:
    """“Each prone creature in its reach”. Its user picks them, as for a button, with those words on the card."""
    is_whom = not match.start() or (plan.damage and match.string[: match.start()].endswith(" to "))
    if not is_whom or _LATER.search(match[0]) or plan.is_spell or plan.area or plan.check or plan.steps or plan.aim:
        return None
    aim = 1 if match["many"].lower() in ("the", "one") and not (match["noun"] or "").endswith("s") else ANY_NUMBER
    return plan.but(aim=aim, subject="target", antecedent="target", left=(*plan.left, f"…{match[0]}."))


@clause(
    r"creatures with the (?P<trait>\w+) trait are (?:immune|unaffected)(?: (?:to|by) (?:this|the) "
    r"(?:effect|aura|spell))?$"
)
def _but_not_those(plan: Plan, match: re.Match[str]) -> Plan | None:
    # Its ground, and what it gives to all inside, know no traits.
    if not (plan.check or plan.damage) or plan.scope or (plan.area and plan.area.terrain):
        return None
    return plan.setting(without_traits=[*plan.fields.get("without_traits", ()), match["trait"].lower()])
