"""Buttons for the dice and checks that a description names in plain words, and for those that go together."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

from app.encounter.model.check import Check
from app.encounter.model.passage import Passage
from app.library.foundry.formulas import written_damage
from app.library.foundry.grammar.building import is_sound, outcomes_of
from app.library.foundry.grammar.parser import read_sentence
from app.library.foundry.grammar.plan import ANY_NUMBER, Plan
from app.library.foundry.grammar.reading import DEGREES, FOR_SOME, Reading, is_one_table, with_results
from app.library.foundry.grammar.script import CHECK, DAMAGE, Sentence
from app.library.foundry.grammar.words import DICE, dice_in
from app.library.foundry.markup import MOST_PASSAGES
from app.rules.checks.statistics import SKILLS

TYPES = "acid|bleed|bludgeoning|cold|electricity|fire|force|mental|piercing|poison|slashing|sonic|spirit|vitality|void"
FORMULA = r"\d{1,3}d\d{1,2}(?: ?[+-] ?\d{1,3})?|\d{1,3}"
_WRITTEN = re.compile(
    rf"(?<![\w+-])(?<!by )(?<!resistance )(?<!weakness )(?P<dice>{FORMULA})"
    rf"(?:(?P<kinds>(?: (?:persistent|precision|splash))?(?: (?:{TYPES}))?(?: splash)?)(?= damage)|(?P<heals>)"
    r"(?= Hit Points))"
    r"|(?:DC (?P<dc>\d\d?) )?(?P<basic>basic )?(?P<save>Fortitude|Reflex|Will)(?= sav(?:e|ing throw)\b)"
    r"|(?P<attack>(?:ranged |melee )?spell attack)(?!s| modifier| rolls| bonus)"
)
_A_RESULT = re.compile(r"\b(?:on an? (?:critical|fail|success)|(?:that|who|it) (?:critically )?fails?)", re.IGNORECASE)
_OF_THE_PERSISTENT = re.compile(r"persistent (?:\w+ )?damage (?:isn't|is not|doesn't)|not the persistent")
_A_FIGURE = re.compile(rf"{CHECK}(?: saves?| saving throws?)? (?:modifiers?|bonus)")


def _button(match: re.Match[str], listed: Check | None) -> Passage | None:
    if match["attack"]:
        return Passage(text=match[0], check=Check(roll="spell", against="ac"))
    if match["save"]:
        check = Check.model_validate({"save": match["save"].lower(), "basic": bool(match["basic"]), "dc": match["dc"]})
        return Passage(text=match[0], check=check) if check.dc or listed else None
    if match["heals"] is None:
        return Passage(text=match[0], damage=written_damage(match["dice"], *match["kinds"].split()))
    heals = re.search(r"\b(?:regain|restor|recover|heal)\w* (?:\w+ ){0,3}$", match.string[: match.start()][-60:])
    return Passage(text=match[0], healing=written_damage(match["dice"])) if heals else None


def _marked(passage: Passage, listed: Check | None) -> Iterator[Passage]:
    end = 0
    for match in _WRITTEN.finditer(passage.text):
        with suppress(ValueError):
            if button := _button(match, listed):
                yield from (Passage(text=passage.text[end : match.start()]), button)
                end = match.end()
    yield passage.but(text=passage.text[end:])


def with_buttons(description: tuple[Passage, ...], listed: Check | None) -> tuple[Passage, ...]:
    """A save with no DC is a button only in a spell, which is when something is `listed`."""
    found, heightened = list[Passage](), False
    for each in description:
        heightened = heightened or (each.strong and each.text.startswith("Heightened"))
        found += [each] if each.is_button or each.strong or heightened else _marked(each, listed)
    found = [each for each in found if each.text]
    return tuple(found) if len(found) <= MOST_PASSAGES else description


def _alone(plan: Plan, sentences: list[Sentence], sentence: Sentence, code: str) -> Plan:
    """The check, with what the end of its sentence and those after it say of it, whoever it may be for."""
    check, name = plan.script.passage(code).check, plan.fields["name"]
    fresh = Plan(
        plan.script, plan.traits, plan.is_spell, plan.duration, aim=ANY_NUMBER, fields={"name": name}, opening=False
    )
    verbs = re.finditer(r"\b(?:takes?|must|attempts?|succeed)\b", sentence.words[: sentence.words.index(code)])
    readings = (read_sentence(fresh, f"The target {sentence.words[verb.start() :]}") for verb in verbs)
    found = next((each for each in readings if each and each.check == check and not (each.kept or each.left)), None)
    found = found or fresh.but(check=check)
    for each in takewhile(lambda each: each.label in ("", "effect"), sentences[sentences.index(sentence) + 1 :][:3]):
        after = read_sentence(found.but(scope=frozenset()), each.words)
        if not after or after.kept or after.left or after.damage != found.damage:
            break
        found = after
    return found


def _its_dice(plan: Plan, sentences: list[Sentence], own: Sentence) -> tuple[str, ...]:
    """The only dice in its sentence, or else the only ones near it that belong to no other check."""
    body = [each for each in sentences if each.label not in DEGREES and not re.search(CHECK, each.words)]
    beside = [each for each in body if each.paragraph == own.paragraph]
    # Dice that follow a result are for that result alone.
    for words in ([_A_RESULT.split(own.words)[0]], *([each.words for each in near] for near in (beside, body))):
        if found := [(dice, each) for each in words for dice in re.findall(DICE, each)]:
            dice, said = found[0]
            return dice_in(plan, dice) if len(found) == 1 and not _A_RESULT.search(said.partition(dice)[0]) else ()
    return ()


def _of_this_form(plan: Plan, dice: tuple[str, ...]) -> tuple[str, ...]:
    """A spell's text gives the dice of its first form. Those of another form stand alone at its end."""
    last = re.fullmatch(rf"({DICE})(?: \({CHECK}\))?", plan.script.sentences[-1].words)
    own = dice_in(plan, last[1]) if plan.is_spell and last else ()
    return own if {each.partition(" ")[2] for each in own} == {each.partition(" ")[2] for each in dice} else dice


def paired(reading: Reading) -> tuple[Passage, ...]:
    """Each unread check's button also deals the damage, and has the results, that plainly belong to it."""
    plan, script = reading.plan, reading.plan.script
    description, unread = list(script.description), reading.unread
    results = [each for each in unread if each.label in DEGREES]
    one_table = is_one_table(results)
    body = (each for each in unread if each.label not in DEGREES)
    calls = [(each, code) for each in body for code in re.findall(CHECK, _A_FIGURE.sub("", each.words))]
    before = [each for each, _code in calls if results and each.span < results[0].span]
    last = [script.passage(code).check for each, code in calls if each in before][-1:]
    unread_words = " ".join(each.words for each in unread)
    for sentence, code in calls[:10]:
        alone, passage = _alone(plan, unread, sentence, code), script.passage(code)
        assert passage.check
        tabled = one_table and [passage.check] == last and sentence in before and not FOR_SOME.search(sentence.words)
        tabled = tabled and sentence.paragraph == before[-1].paragraph and not plan.is_ritual
        # A spell's results are never those of a skill that its text names.
        tabled = tabled and not (plan.is_spell and passage.check.save in SKILLS)
        one = len(re.findall(CHECK, sentence.words)) == 1
        shared = tabled and any("damage" in each.words and not re.search(DAMAGE, each.words) for each in results)
        if not alone.damage and one and (shared or passage.check.basic):
            alone = alone.but(damage=_its_dice(plan, unread, sentence))
        alone = alone.but(damage=_of_this_form(plan, alone.damage))
        alone = with_results(alone, results)[0] if tabled else alone
        if alone.damage and any(each.label[:1].isdecimal() and re.search(DAMAGE, each.words) for each in unread):
            continue  # its dice go by the number of actions
        if any("persistent" in each for each in alone.damage) and _OF_THE_PERSISTENT.search(unread_words):
            continue
        if is_sound(alone.but(check=passage.check.but(basic=bool(passage.check.basic and alone.damage)))):
            whole = {"damage": ", ".join(alone.damage) or None, "outcomes": outcomes_of(alone)}
            with suppress(ValueError):
                description[script.index(code)] = Passage.model_validate(dict(passage) | whole)
    return tuple(description)
