"""Clauses that call for a check, deal its damage, and say what share of that a result takes."""

import re

from app.encounter.model.check import Check
from app.library.foundry.grammar.parser import clause
from app.library.foundry.grammar.plan import ANY_NUMBER, FAILS, SUCCEEDS, Consequence, Plan
from app.library.foundry.grammar.script import ACTOR, AREA, CHECK
from app.library.foundry.grammar.words import DICE, IT, ITS, dice_in
from app.rules.checks.durations import Duration
from app.rules.value import slug

_SAVE = r"(?: (?:saves?|saving throws?|check))?"
_SHARES = {"no": 0, "half": 0.5, "full": 1, "normal": 1, "double": 2}


def _calling(plan: Plan, check: Check | None) -> Plan | None:
    if plan.doubted or check is None or (check.save is None and plan.steps):
        return None
    if plan.check:
        # The same save may be named twice, as where its results are brought in.
        return plan if (plan.check.save, plan.check.dc) == (check.save, check.dc) and not plan.scope else None
    if any(not each.on_self and not each.of_a_step for each in plan.recent) or (plan.scope and not plan.of_a_step):
        return None
    if plan.steps and not plan.scope:
        return None
    return plan.but(check=check, gate=plan.scope, scope=frozenset(), of_a_step=False, antecedent="target")


@clause(
    r"(?:must |to |has to |can )?(?:each |also |immediately )?(?P<verb>attempts?(?: at)?|makes?|succeed"
    r"(?: at| on)?|rolls?) an? "
    rf"(?P<check>{CHECK}){_SAVE}"
    r"(?: against (?:your spell DC|the spell|this effect)| to resist(?: the effect)?| to determine the effects?"
    r"| with the following (?:results|effects)| to avoid its effects)?(?P<else>,? or(?: else)?)?"
)
def _must_save(plan: Plan, match: re.Match[str]) -> Plan | None:
    check = plan.script.passage(match["check"]).check
    if not (check and check.save) or not (plan.subject == "target" or (plan.pronoun and (plan.aim or plan.area))):
        return None
    found = _calling(plan, check)
    return found and found.but(subject="target", scope=FAILS if match["else"] else found.scope)


@clause(rf"(?P<open>\()?(?:(?:with|requiring|subject to) )?(?:an? )?(?P<check>{CHECK}){_SAVE}(?(open)\))")
def _with_a_save(plan: Plan, match: re.Match[str]) -> Plan | None:
    check = plan.script.passage(match["check"]).check
    return _calling(plan, check) if check and check.save and (plan.damage or plan.has_dice) else None


@clause(rf"\((?P<check>{CHECK}){_SAVE};(?=[^()]*\)$)")
def _with_a_save_and_more(plan: Plan, match: re.Match[str]) -> Plan | None:
    """“(basic Reflex save; on a critical failure, …)”."""
    return _with_a_save(plan, match)


@clause(r"\)$")
def _closing(plan: Plan, match: re.Match[str]) -> Plan | None:
    return plan if re.search(rf"\({CHECK}{_SAVE};[^()]*\)$", match.string) else None


@clause(
    r"(?:the (?:\w+ )?(?:effects?|results?) (?:depends?|(?:is|are) (?:based|determined)) (?:on|by)|depending on"
    r"|based on"
    rf"|with (?:the )?effects (?:based|depending) on) (?:the results? of )?(?:{ITS}|an?|(?:the|a|each) \w+'s) "
    rf"(?P<check>{CHECK}){_SAVE}",
    resumes=True,
)
def _depending(plan: Plan, match: re.Match[str]) -> Plan | None:
    check = plan.script.passage(match["check"]).check
    return _calling(plan, check) if check and check.save and (plan.aim or plan.area) else None


@clause(
    rf"(?:makes?|attempts?|making) an? (?P<check>{CHECK})(?: roll| check)?"
    r"(?: against (?:the|your|each|that|its) (?:triggering )?(?:target|creature|victim)"
    r"(?:'s (?P<dc>AC|(?:Fortitude|Reflex|Will|Perception) DC))?)?"
)
def _rolls(plan: Plan, match: re.Match[str]) -> Plan | None:
    check = plan.script.passage(match["check"]).check
    if not check or check.save or plan.subject == "target" or plan.area or plan.check:
        return None
    if not plan.aim and (plan.is_spell or not match["dc"]):
        return None
    plan = plan.but(aim=plan.aim or 1)
    if match["dc"]:
        check = check.but(against=match["dc"].lower().removesuffix(" dc"))
    found = _calling(plan, check)
    return found and found.but(subject="self")


_FIGURES = rf"^(?P<dice>{DICE}),? \(?(?P<check>{CHECK}){_SAVE}\)?$"
is_figures = re.compile(_FIGURES).match


@clause(_FIGURES)
def _only_figures(plan: Plan, match: re.Match[str]) -> Plan | None:
    """An aura that lists only these strikes whoever enters it or starts a turn in it, once a round."""
    if plan.is_spell and plan.check and plan.damage == dice_in(plan, match["dice"]):
        return plan
    if plan.is_spell and plan.opening and plan.duration == Duration():
        found = _calling(plan, plan.script.passage(match["check"]).check)
        return found and found.but(damage=dice_in(plan, match["dice"]))
    found = _calling(plan, plan.script.passage(match["check"]).check) if plan.is_aura and not plan.has_begun else None
    return found and found.but(damage=dice_in(plan, match["dice"]), again=("entering", "turn-start")).once_a_round()


@clause(rf"if (?:it|they|the (?:target|creature)) fails? an? (?P<check>{CHECK}){_SAVE}(?=,)")
def _if_it_fails_a_save(plan: Plan, match: re.Match[str]) -> Plan | None:
    check = plan.script.passage(match["check"]).check
    found = _calling(plan, check) if check and check.save and (plan.aim or plan.area) else None
    return found and found.but(scope=FAILS)


@clause(rf"^(?P<dice>{DICE})$")
def _only_dice(plan: Plan, match: re.Match[str]) -> Plan | None:
    if not plan.is_aura or plan.has_begun or plan.doubted:
        return None
    return plan.but(damage=dice_in(plan, match["dice"]), again=("entering", "turn-start")).once_a_round()


@clause(
    r"is made of (?P<material>cold iron|silver|adamantine)(?= and deals)"
    r"|(?:(?:[\w']+ ){1,4}?damage|this) is (?P<like>cold iron|silver|adamantine) damage for the purposes? of"
    r" weaknesses[\w, ]*$",
    resumes=True,
)
def _of_a_material(plan: Plan, match: re.Match[str]) -> Plan:
    return plan.but(traits=(*plan.traits, slug(match["material"] or match["like"])))


@clause(rf"unless (?:it|they) succeeds? (?:at|on) an? (?P<check>{CHECK}){_SAVE}")
def _unless_it_saves(plan: Plan, match: re.Match[str]) -> Plan | None:
    check, before = plan.script.passage(match["check"]).check, plan.consequences[: plan.first]
    if (
        not (check and check.save and plan.recent)
        or plan.check
        or plan.damage
        or any(each.on_self for each in plan.recent)
    ):
        return None
    found = _calling(plan.but(consequences=before), check)
    results = (each._replace(degrees=FAILS, of_a_step=False) for each in plan.recent)
    return found and found.but(consequences=(*before, *results))


def _harming(plan: Plan, words: str, *, more: bool) -> Plan | None:
    dice, attack = dice_in(plan, words), bool(plan.check and not plan.check.save)
    if plan.doubted or (more and not (plan.damage or plan.check or plan.steps)):
        return None
    # Those beside the target are the table's to see to.
    plan = plan.but(kept=plan.kept or any("splash" in each for each in dice))
    if not (plan.damage or plan.steps or more) and plan.subject != "self":
        if not plan.scope:
            if plan.unshared:
                return plan.but(kept=True, hangs=True, has_dice=True)
            # The text may leave the check to the heading.
            named = any(re.search(CHECK, each.words) for each in plan.script.sentences if not is_figures(each.words))
            plan = plan if named or plan.check or plan.consequences else plan.but(check=plan.listed_check)
            return plan.but(damage=dice, antecedent="target" if plan.subject == "target" else plan.antecedent)
        # A hit's dice are the attack's own, which a critical hit doubles.
        if attack and plan.check and plan.check.against == "ac" and plan.scope == SUCCEEDS:
            return plan.but(damage=dice)
    found: Plan | None = plan
    for part in dice:
        kind = part.partition(" ")[2]
        found = found and found.adding("damage", f"more {kind}" if more else kind, part)
    return found


@clause(
    rf"(?:takes?|taking|to take|suffers?) (?P<more>an (?:additional|extra) )?(?P<dice>{DICE})(?: \(no damage type\))?"
)
def _takes(plan: Plan, match: re.Match[str]) -> Plan | None:
    if plan.pronoun and plan.aim and plan.subject != "target":
        if not plan.is_spell:
            return None
        plan = plan.but(subject="target")
    more = match["more"] or match.string[: match.start()].endswith("also ")
    return _harming(plan, match["dice"], more=bool(more)) if plan.subject in ("self", "target") else None


@clause(
    rf"(?:(?:that|which|to) )?(?:deals?|dealing|inflicts?|inflicting|(?<={AREA} )for|that(?= {DICE} in an? {AREA})) "
    r"(?P<whom>(?:the target|it|them|each of them) )?"
    rf"(?P<more>an (?:additional|extra) )?(?P<dice>{DICE})(?P<to> to (?:the|that) (?:target|creature))?",
    resumes=True,
)
def _deals(plan: Plan, match: re.Match[str]) -> Plan | None:
    if (plan.subject == "target" and not plan.pronoun) or (plan.steps and match["more"]):
        return None
    if match["whom"] == "each of them " and not (plan.aim or plan.area or plan.is_spell):
        plan = plan.but(aim=ANY_NUMBER, kept=True)
    if match["to"] and not (plan.aim or plan.area or plan.is_spell):
        plan = plan.but(aim=1)
    found = _harming(plan.but(subject="target"), match["dice"], more=bool(match["more"]))
    return found and found.but(subject="thing" if plan.subject != "self" else "self")


@clause(
    r"(?:(?:takes?|taking|(?P<deals>deals?|dealing)) )?(?:the )?(?P<share>no|half|full|normal|double)(?: the)?"
    r"(?: (?P<type>(?:persistent )?[a-z]+))? damage"
    r"(?: to the target)?"
)
def _share(plan: Plan, match: re.Match[str]) -> Plan | None:
    kinds = {each.partition(" ")[2] for each in plan.damage}
    if not plan.scope or plan.of_a_step or (match["type"] and kinds != {match["type"].lower()}):
        return None
    bare = match.start("share") == match.start()
    if (plan.subject == "self" and not (match["deals"] or bare)) or (
        bare and not re.search(r"(?:and|or|but|,|\() ?$|^$", match.string[: match.start()])
    ):
        return None
    found = plan.but(subject="target").adding("share", "", _SHARES[match["share"].lower()])
    return found and found.but(subject=plan.subject)


@clause(r"^the (?!target|creature)\w+(?= deals (?:no|half|full|normal|double) damage)")
def _what_deals_it(plan: Plan, match: re.Match[str]) -> Plan | None:
    return plan.but(subject="thing") if plan.scope else None


@clause(r"(?<=, )taking (?P<share>half|full|double) damage", resumes=True)
def _taking_a_share(plan: Plan, match: re.Match[str]) -> Plan | None:
    return plan.adding("share", "", _SHARES[match["share"].lower()]) if plan.scope and not plan.of_a_step else None


@clause(
    r"(?:(?:is|are) )?(?:unaffected|unharmed)|(?:(?:suffers|takes|there is|(?:the spell )?has) )?no "
    r"(?:additional )?effects?"
)
def _unaffected(plan: Plan, match: re.Match[str]) -> Plan | None:
    if not plan.scope or plan.subject == "self":
        return None
    return plan if "additional" in match[0] else plan.but(subject="target").adding("share", "", 0)


@clause(r"double the (?:initial )?damage,? but not the persistent damage")
def _not_the_persistent(plan: Plan, match: re.Match[str]) -> Plan | None:
    lasting = [each for each in plan.damage if "persistent" in each]
    if plan.scope != {"critical_success"} or len(lasting) in (0, len(plan.damage)):
        return None
    riders = (Consequence("damage", each.partition(" ")[2], each, SUCCEEDS) for each in lasting)
    rest = tuple(each for each in plan.damage if each not in lasting)
    return plan.but(damage=rest, consequences=(*plan.consequences, *riders))


@clause(
    rf"if the target (?:has the (?P<trait>\w+) trait|is (?P<kind>undead|holy|unholy)), (?:{IT} (?:deals?|takes)) "
    rf"an (?:extra|additional) (?P<dice>{DICE})"
)
def _more_against_some(plan: Plan, match: re.Match[str]) -> Plan | None:
    if not (plan.is_spell and plan.damage and plan.aim == 1) or plan.area or plan.scope:
        return None
    when = [f"target:trait:{(match['trait'] or match['kind']).lower()}"]
    more = [
        {"kind": "add-dice", "to": "spell-damage", "damage": each, "when": when}
        for each in dice_in(plan, match["dice"])
    ]
    return plan.setting(rules=[*plan.fields.get("rules", ()), *more])


@clause(rf"(?:{ACTOR}|it|they) can Dismiss (?:the|this) (?:spell|effect)")
def _dismissal(plan: Plan, match: re.Match[str]) -> Plan:
    return plan
