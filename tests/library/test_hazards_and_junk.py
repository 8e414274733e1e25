"""Hazards, and stat blocks whose figures are easily misread."""

import pytest

from app.encounter.model.versions import adjusted
from tests.support.documents import facing, read
from tests.support.files import action, melee, npc
from tests.support.monsters import add_hero, place
from tests.support.table import ok


def hazard(*, complex=False, **attributes):
    sprung = (
        "<p><strong>Trigger</strong> The lid is lifted.</p><p><strong>Effect</strong> It spits @Damage[7[fire]].</p>"
    )
    details = {
        "level": {"value": 2},
        "isComplex": complex,
        "disable": "@Check[thievery|dc:17] to wedge the lid",
        "routine": "<p>(1 action) It scalds a neighbour for @Damage[4[fire]] damage.</p>" * complex,
    }
    figures = {"ac": {"value": 15}, "hp": {"max": 20}, "hardness": 5, "stealth": {"value": 9}} | attributes
    system = {"attributes": figures, "details": details, "saves": {"reflex": {"value": 3}, "will": {"value": None}}}
    items = [action("Boil Over", sprung, None, "reaction"), melee("Spout")]
    return {"type": "hazard", "name": "Angry Kettle", "system": system, "items": items}


def press(gm, name, **fields):
    (ability,) = (each for each in gm["Kettle"]["abilities"] if each["name"] == name)
    button = next(index for index, each in enumerate(ability["description"]) if each.keys() & {"damage", "check"})
    return gm.send("cast", "Kettle", ability=name, button=button, targets=["Hero"], **fields)


def test_a_hazard_is_placed_unnoticed_takes_no_turn_and_springs_its_reaction(gm):
    mina = gm.join()
    place(gm, hazard(), "Kettle")
    add_hero(gm, seat=mina.seat)
    gm.do("start_combat")
    mina.do("move", "Hero", to=gm["Kettle"]["at"])
    assert (mina.names(), gm.order, gm["Hero"]["at"]) == (["Hero"], ["Hero"], gm["Kettle"]["at"])
    assert gm.answer(True)[:2] == ["Angry Kettle springs.", "Angry Kettle uses Boil Over."]


def test_a_reaction_that_names_no_rule_is_still_on_the_card(gm):
    words = "<p><strong>Trigger</strong> It is touched.</p><p><strong>Effect</strong> The exits seal.</p>"
    place(gm, hazard() | {"items": [action("Seal", words, None, "reaction")]}, "Kettle")
    assert "For the GM to apply: The exits seal." in gm.do("spring_hazard", hazard=gm.ids["Kettle"])


def test_hardness_comes_off_a_blow_once_and_an_object_is_not_poisoned(gm):
    place(gm, hazard(), "Kettle")
    add_hero(gm, strikes=[{"name": "Brand", "bonus": 5, "damage": "6 slashing, 4 fire, 9 poison"}])
    gm.do("edit_creature", "Kettle", hidden=False)
    gm.do("strike", "Hero", target="Kettle", strike="Brand", die=12)
    assert gm["Kettle"]["hp"] == 20 - (6 + 4 - 5)


def test_a_hazards_stealth_disabling_reaction_and_routine_are_the_gms_to_use(gm):
    place(gm, hazard(complex=True), "Kettle")
    add_hero(gm)
    assert "Angry Kettle has initiative 19." in gm.do("start_combat", faces={20: [10]})
    checks = [ok(press(gm, name))["events"] for name in ("Stealth", "Disable")]
    assert [(each["statistic"], each["dc"]) for told in checks for each in told if each["type"] == "check"] == [
        ("perception", 19),
        ("thievery", 17),
    ]
    ok(press(gm, "Boil Over"))
    ok(press(gm, "Routine"))
    assert gm["Hero"]["hp"] == 99 - 7 - 4


def test_a_hazard_with_no_reaction_springs_its_free_action_and_leaves_no_initiative_to_the_gm(gm):
    words = "Effect</strong> The kettle makes a spout Strike against the triggering creature, then rolls initiative."
    spit = action("Spit", f"<p><strong>Trigger</strong> It is touched.</p><p><strong>{words}</p>", None, "free")
    place(gm, hazard(complex=True) | {"items": [spit, melee("Spout")]}, "Kettle")
    add_hero(gm)
    gm.do("move", "Hero", to=gm["Kettle"]["at"])
    told = gm.answer(True, die=1)
    assert told[1] == "Angry Kettle uses Spit." and told[2].startswith("Angry Kettle Strikes Hero")


@pytest.mark.parametrize(
    ("routine", "passive", "totals"),
    [
        ("", "", [24, 19, 14]),
        ("It doesn't take a multiple attack penalty.", "", [24, 24, 24]),
        ("", "Its spouts do not apply a MAP.", [24, 24, 24]),
    ],
)
def test_a_hazard_strikes_with_no_multiple_attack_penalty_if_it_says_so(gm, routine, passive, totals):
    document = hazard(complex=True)
    document["system"]["details"]["routine"] = f"<p>(3 actions) It spouts. {routine}</p>"
    document["items"] += [action("No MAP", f"<p>{passive}</p>", None, "passive")] * bool(passive)
    place(gm, document, "Kettle")
    add_hero(gm, initiative=-9)
    gm.do("start_combat")
    sent = [ok(gm.send("strike", "Kettle", target="Hero", strike="Spout", die=10))["events"] for _each in totals]
    assert [each["total"] for told in sent for each in told if each["type"] == "strike"] == totals


def test_the_librarys_panel_finds_a_hazard_that_is_looked_for_among_creatures(gm):
    assert "Dart Plate" in gm.request("GET", f"/dialogs/{gm.encounter['id']}/library?kind=creature&q=dart+plate").text


def test_a_hazard_that_cannot_be_struck_has_no_defences():
    sheet = read(hazard(ac={"value": 0}, hp={"max": None}, hardness=0, stealth={"value": None})).sheet
    assert (sheet.ac, sheet.hp, sheet.skills) == (None, None, {})


@pytest.mark.parametrize(
    ("path", "junk", "named"),
    [
        (("skills",), {"athletics": {"base": 12}, "stealth": {"base": None}}, "stealth"),
        (("skills",), {"athletics": {"base": 12}, "stealth": {"base": 4_000}}, "stealth"),
        (("attributes", "adjustment"), "", "adjustment"),
        (("attributes", "weaknesses"), [{"value": 5}], "weaknesses"),
        (("perception", "senses"), "keen", "senses"),
    ],
)
def test_a_junk_field_costs_only_itself_and_is_named(path, junk, named):
    document = npc()
    holder = document["system"][path[0]] if path[1:] else document["system"]
    holder[path[-1]] = junk
    found = read(document)
    assert (found.sheet.hp, found.sheet.skills, len(found.sheet.strikes)) == (60, {"athletics": 12}, 1)
    assert [named in each for each in found.warnings] == [True]


def test_an_unknown_type_of_action_is_named_and_not_taken_for_a_free_action():
    document = hazard()
    document["items"][0]["system"]["actionType"]["value"] = "Reaction"
    (warning,) = read(document).warnings
    assert "Boil Over" in warning and "actionType" in warning


@pytest.mark.parametrize("ac", [{"value": "high"}, {"value": 900}, None])
def test_a_creature_is_refused_where_it_would_be_wrong_without_the_field(ac):
    with pytest.raises(ValueError, match="ac"):
        read(npc(ac=ac))


def test_a_stat_blocks_deadly_die_is_not_multiplied_by_its_weapon_dice():
    bout = facing(melee("Horn", "3d10", "deadly-d10"), at=(3, 2))
    bout.do("strike", "Drake", target="Hero", strike="Horn", die=20, faces={10: [1, 1, 1, 7, 7]}, override=True)
    assert bout["Hero"].hp == 100 - (2 * 3 + 7)


def test_elite_adds_to_the_main_damage_and_not_to_the_bleed():
    beak = melee("Beak")
    beak["system"]["damageRolls"] = {"a": {"damage": "1d8", "damageType": "bleed"}} | beak["system"]["damageRolls"]
    (strike,) = adjusted(read(npc("Kettle Drake", beak)).sheet, "elite").strikes
    assert strike.damage == "2d6+6 piercing, 1d8 persistent bleed"
