"""What is made of the sentences of a creature's ability, and what is left to the table."""

import json

import pytest

from app.encounter.model.versions import adjusted
from app.library.reading import read_file
from tests.support.files import action, melee, npc
from tests.support.table import strike

CONE, RING = "@Template[cone|distance:15]", "@Template[emanation|distance:10]"
FIRE, BASIC, WILL = "@Damage[10[fire]] damage", "@Check[reflex|dc:20|basic] save", "@Check[will|dc:20] save"
STRIKES = melee("Jaws", "10", "reach-10"), melee("Claw", "4"), melee("Tail", "6")


def drake(*paragraphs, **more):
    html = "".join(f"<p>{each}</p>" for each in paragraphs)
    return npc("Kettle Drake", *STRIKES, action("Trick", html, **more))


def sheet_of(*paragraphs, **more):
    return read_file(json.dumps(drake(*paragraphs, **more)).encode()).sheet


def read(*paragraphs, **more):
    return sheet_of(*paragraphs, **more).abilities[0]


def place(gm, *paragraphs, at=(7, 5), **more):
    gm.do("add_from_library", entry=gm.imports(drake(*paragraphs, **more))["id"], at=[5, 5])
    gm.ids["It"] = gm.created
    gm.add("Hero", list(at), side="party", ac=15, hp=100, strikes=[strike()])


def fight(gm):
    gm.do("set_initiative", "It", initiative=20)
    gm.do("set_initiative", "Hero", initiative=10)
    gm.do("start_combat")


def button(ability):
    return next(index for index, each in enumerate(ability.description) if each.check)


def test_an_ability_is_full_only_when_every_sentence_is_read():
    breath = f"The drake huffs scalding vapor that deals {FIRE} in a {CONE} ({BASIC})."
    assert read(breath).automation == "full"
    more = read(breath, "Any tea in the cone is then ready to drink.")
    assert (more.automation, more.damage) == ("part", "10 fire")
    assert more.text == "Any tea in the cone is then ready to drink."


def test_what_is_not_read_goes_on_the_card_whole_however_long(gm):
    rule = " ".join(f"If the lid is on its {n}th notch, the drake whistles." for n in range(4, 20))
    place(gm, rule)
    assert len(rule) > 800 and rule in gm.do("cast", "It", ability="Trick")[-1]


@pytest.mark.parametrize(
    "text",
    [
        f"The next time the drake is hit, it boils over. Each creature in a {RING} takes {FIRE} ({BASIC}).",
        f"Each creature in a {RING} takes {FIRE} ({BASIC}). Soaked creatures are unaffected.",
        f"Each creature in a {RING} takes {FIRE} ({BASIC}) unless it carries a cup.",
        f"The drake deals {FIRE} to flying creatures in a {RING} ({BASIC}).",
        f"The drake deals {FIRE} to creatures in a {RING} wearing metal ({BASIC}).",
        f"The drake swats flying creatures with a {CONE} of steam, dealing {FIRE} ({BASIC}).",
        f"A creature that touches the drake takes {FIRE} ({BASIC}).",
    ],
)
def test_dice_that_unread_words_could_put_off_or_redirect_are_never_rolled_on_an_area(text):
    found = read(text)
    assert not (found.area and found.damage) and found.text
    pressed = found.button(found.description[button(found)])
    assert (pressed.check.dc, pressed.damage) == (20, "10 fire")


@pytest.mark.parametrize(
    "text",
    [
        "On a critical hit, the target is Stunned 1.",
        "Underwater, the target is Stunned 1.",
        "The drake makes a spout Strike. The target is Stunned 1.",
    ],
)
def test_a_condition_that_hangs_on_unread_words_is_not_given(text):
    assert read(text).automation == "none"


def test_the_button_of_an_unread_save_has_its_damage_and_its_results(gm, dice):
    text = f"Whoever lifts the lid must succeed at a {WILL} or take {FIRE} and be Sickened 1."
    place(gm, text)
    gm.do("cast", "It", ability="Trick")
    assert gm["Hero"]["hp"] == 100
    dice.append(15)
    gm.do("cast", "It", ability="Trick", button=button(read(text)), targets=["Hero"])
    assert (gm["Hero"]["hp"], gm["Hero"]["conditions"]) == (90, {"sickened": 1})


def test_damage_with_no_stated_share_is_a_button_while_its_save_is_rolled():
    found = read(f"The drake deals {FIRE} in a {CONE} ({WILL}). A creature that fails is Slowed 1 for 1 round.")
    assert (found.damage, found.check.save, found.automation) == (None, "will", "part")
    assert found.outcomes["failure"].effect.conditions == {"slowed": 1} and "10 fire" in found.text


def test_an_area_for_enemies_of_one_sort_spares_the_rest(gm, dice):
    place(gm, f"Each living enemy in a {RING} takes {FIRE} ({BASIC}).")
    gm.add("Friend", [4, 5], hp=100)
    gm.add("Bones", [5, 4], side="party", hp=100, traits=["undead"])
    dice.append(15)
    gm.do("cast", "It", ability="Trick")
    assert [gm[each]["hp"] for each in ("Hero", "Friend", "Bones")] == [90, 100, 100]


@pytest.mark.parametrize(("die", "hp", "burning"), [(20, 100, False), (15, 90, True)])
def test_a_rider_on_a_failed_basic_save_is_kept(gm, dice, die, hp, burning):
    rider = "Creatures that fail the save also take @Damage[2[persistent,fire]] damage."
    place(gm, f"The drake spits suds in a {CONE} that deal {FIRE} ({BASIC}). {rider}")
    dice.append(die)
    gm.do("cast", "It", ability="Trick", toward=[9, 5])
    assert (gm["Hero"]["hp"], bool(gm.effects("Hero"))) == (hp, burning)


def test_a_length_of_time_is_for_the_conditions_that_have_no_end_of_their_own():
    found = read(
        f"Each creature in a {RING} must succeed at a {WILL} or be Frightened 1, Dazzled and Slowed 1 "
        "(or Slowed 2 on a critical failure) for 1 round."
    )
    for degree, slowed in (("failure", 1), ("critical_failure", 2)):
        outcome = found.outcomes[degree]
        given = {each.duration.rounds: each.effect.conditions for each in (outcome, *outcome.steps)}
        assert given == {None: {"frightened": 1}, 1: {"dazzled": 1, "slowed": slowed}}


def test_a_condition_can_last_until_its_bearers_next_turn_starts(gm, dice):
    place(gm, f"Each creature in a {RING} must succeed at a {WILL} or be Dazzled until the start of its next turn.")
    fight(gm)
    dice.append(15)
    gm.do("cast", "It", ability="Trick")
    assert "dazzled" in gm["Hero"]["conditions"]
    gm.next()
    assert not gm["Hero"]["conditions"]


def test_as_failure_builds_on_the_failure_and_an_unread_end_is_a_note_for_that_result():
    found = read(
        f"Each creature in a {CONE} must attempt a {WILL}.",
        "<strong>Success</strong> The creature is unaffected.",
        "<strong>Failure</strong> The creature is pushed 5 feet and hums along.",
        "<strong>Critical Failure</strong> As failure, but pushed 10 feet and knocked Prone.",
    )
    worst = found.outcomes["critical_failure"]
    assert (found.outcomes["failure"].push, worst.push, worst.effect.conditions) == (5, 10, {"prone": 1})
    assert "hums along" in worst.text and found.automation == "part"


@pytest.mark.parametrize(
    "words",
    [
        "The drake can't use Trick again for [[/gmr 1d4 #Recharge]]{1d4 rounds}.",
        "It can't boil again for 1d4 rounds.",
        "The drake can't use Trick or its tail for 1d4 rounds.",
        "It then cools for a while, after which the drake can't use Trick for 1d4 rounds.",
        "The drake can use this ability once every 1d4 rounds.",
        "Once it has boiled, the ability can't be used for 1d4 rounds.",
        "The drake cannot do so again for 1d4 rounds, during which it rattles.",
    ],
)
def test_a_recharge_is_found_however_it_is_worded(words):
    assert read(f"The drake deals {FIRE} in a {CONE} ({BASIC}).", words).recharge == "1d4"


@pytest.mark.parametrize(
    "words", ["A creature can't be scalded again for 1 round.", "The drake can't use Whistle again for 1d4 rounds."]
)
def test_another_limit_is_not_its_recharge(words):
    assert read(f"The drake deals {FIRE} in a {CONE} ({BASIC}).", words).recharge is None


@pytest.mark.parametrize(
    ("often", "limits"),
    [("once per round", (1, None, None)), ("twice per day", (None, 2, None)), ("once per minute", (None, None, "9"))],
)
def test_a_frequency_is_read(often, limits):
    found = read(f"<strong>Frequency</strong> {often}", "<strong>Effect</strong> The drake Steps twice.")
    assert ((found.per_round, found.per_day, found.recharge), found.automation) == (limits, "full")


def test_a_requirement_is_watched_or_else_shown(gm):
    effect = "<strong>Effect</strong> The drake makes a jaws Strike."
    assert "is on the hob" in read("<strong>Requirements</strong> The drake is on the hob", effect).text
    place(gm, "<strong>Requirements</strong> The drake has a creature Grabbed", effect)
    assert gm.refused("cast", "It", ability="Trick", targets=["Hero"]) == "requirement"


@pytest.mark.parametrize(
    ("words", "die", "again"),
    [
        ("It is then temporarily immune for 1 minute.", 15, False),
        ("A creature that succeeds is temporarily immune to Trick for 1 hour.", 20, False),
        ("A creature that succeeds is temporarily immune to Trick for 1 hour.", 15, True),
    ],
)
def test_temporary_immunity_is_for_the_results_that_it_names(gm, dice, words, die, again):
    place(gm, f"Each creature in a {RING} must succeed at a {WILL} or be Sickened 1. {words}")
    dice += [die, die][: 2 if again else 1]
    gm.do("cast", "It", ability="Trick")
    assert any("rolls Will" in each for each in gm.do("cast", "It", ability="Trick")) == again


@pytest.mark.parametrize("who", ["It is then", "A creature that succeeds is"])
@pytest.mark.parametrize(
    ("to", "to_anyones"),
    [("", True), (" to Trick", True), (" to all drakes' Tricks", True), (" to this drake's Trick", False)],
)
def test_temporary_immunity_is_to_anyones_unless_it_says_whose(gm, dice, who, to, to_anyones):
    words = f"{who} temporarily immune{to} for 1 minute."
    place(gm, f"Each creature in a {RING} must succeed at a {WILL} or be Sickened 1. {words}")
    gm.do("copy_creature", "It", at=[9, 5])
    gm.ids["Another"] = gm.created
    dice += [20] * (1 if to_anyones else 2)
    rolled = [any("rolls Will" in each for each in gm.do("cast", it, ability="Trick")) for it in ("It", "Another") * 2]
    assert rolled == [True, not to_anyones, False, False]


def test_an_aura_of_damage_strikes_every_round_and_only_once_in_each(gm, dice):
    place(gm, f"10 feet. {FIRE}, {BASIC}.", kind="passive", traits={"value": ["aura"]})
    fight(gm)
    dice += [15, 15]
    gm.next()
    gm.do("move", "Hero", to=[9, 5])
    gm.do("move", "Hero", to=[7, 5])
    assert gm["Hero"]["hp"] == 90
    gm.next(2)
    assert gm["Hero"]["hp"] == 80


def test_what_an_aura_leaves_to_the_table_is_told_when_it_strikes(gm, dice):
    text = f"10 feet. A creature that starts its turn in the aura must attempt a {WILL}. On a failure, it wants tea."
    place(gm, text, kind="passive", traits={"value": ["aura"]})
    fight(gm)
    dice.append(15)
    assert any("wants tea" in each for each in gm.next())


def test_a_charge_is_a_move_and_then_a_strike_with_what_comes_of_a_hit(gm, dice):
    place(gm, "The drake Strides twice and makes a jaws Strike. If it hits, the target is knocked Prone.", at=(16, 5))
    dice.append(5)
    gm.do("cast", "It", ability="Trick", targets=["Hero"])
    assert (gm["Hero"]["hp"], gm["Hero"]["conditions"]) == (90, {"prone": True})


def test_several_strikes_share_a_penalty_only_if_the_text_says_so():
    flurry = "The drake makes two claw Strikes and one tail Strike."
    same = "Its multiple attack penalty doesn't increase until after all three attacks."
    assert [(each.named, each.counts_as) for each in read(flurry).steps] == [("Claw", 1), ("Claw", 1), ("Tail", 1)]
    assert [each.counts_as for each in read(flurry, same).steps] == [0, 0, 3]


def test_what_only_qualifies_a_step_goes_on_the_card_and_another_way_of_acting_stops_it():
    found = read("The drake Strides up to half its Speed, ignoring puddles, then makes a claw Strike.")
    assert ([each.step for each in found.steps], found.text) == (["move", "strike"], "…ignoring puddles.")
    assert not read("The drake makes a claw Strike or sulks.").steps
    assert not read("The drake makes a spout Strike.").steps


def test_healing_is_rolled(gm, dice):
    place(gm, "The drake tops itself up and regains @Damage[2d6[healing]]{2d6 Hit Points}.")
    gm.do("damage", "It", amount=20)
    dice += [3, 4]
    gm.do("cast", "It", ability="Trick")
    assert gm["It"]["hp"] == 47


def test_an_elite_creatures_card_and_buttons_have_its_own_numbers():
    [found] = adjusted(sheet_of(f"A creature that touches the drake takes {FIRE} ({BASIC})."), "elite").abilities
    pressed = found.description[button(found)]
    assert "12 fire damage (DC 22 basic Reflex save)" in found.text
    assert (pressed.text, pressed.damage) == ("DC 22 basic Reflex", "12 fire")


def test_an_ability_with_more_steps_than_the_vocabulary_allows_still_comes_in():
    found = read("The drake makes ten claw Strikes.", *["The drake gains 5 temporary Hit Points and Steps."] * 9)
    assert found.text and len(found.steps) <= 12


def test_a_creature_may_be_called_by_its_kind_but_its_mount_is_not_it():
    assert read("The teapot makes two claw Strikes.").automation == "full"
    assert read("The mount makes two claw Strikes.").automation == "none"
