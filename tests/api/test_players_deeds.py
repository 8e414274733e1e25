"""What a player does tells them nothing unseen, hides nothing from the GM, and cannot stop the GM's play."""

import re
from html import unescape

import pytest

from app import limits
from tests.support.table import ok, strike

BURST = {"shape": "burst", "feet": 10, "origin": [8, 5]}
HEX = {"modifiers": [{"to": "ac", "value": -10}]}


@pytest.fixture
def mina(gm):
    mina = gm.join()
    gm.add("Hero", [2, 5], seat=mina.seat, hp=50, strikes=[strike()], initiative=20)
    gm.add("Ogre", [3, 5], ac=15, hp=90, initiative=10)
    return mina


def typed(person):
    log = ok(person.request("GET", f"{person.table.path}/log"))
    return [event["type"] for event in log[-1]["events"] if event.get("typed")]


def test_a_roll_against_all_enemies_tells_only_of_those_that_are_known(gm, mina):
    gm.add("Spy", [8, 5], hidden=True)
    told = mina.do("act", "Hero", name="Shout", aim="enemies", check={"roll": "intimidation", "against": "will"})
    assert [line.partition(":")[0] for line in told] == ["Hero uses Shout.", "Hero's Intimidation against Ogre"]
    assert "against Spy" in gm.log()[-1]


@pytest.mark.parametrize("check", [{"save": "will"}, {"roll": "arcana", "against": "will"}, {"against": "ac"}])
def test_an_area_does_not_count_the_unnoticed_by_its_rolls_its_outcomes_or_its_undo(gm, mina, check):
    def flash():
        outcomes = {degree: {"on_self": True, "damage": "1"} for degree in ("success", "failure")}
        return mina.do("act", "Hero", name="Flash", area=BURST, check=check, outcomes=outcomes), mina.refused("undo")

    empty = flash()
    gm.add("Spy", [8, 5], hidden=True, ac=10)
    assert flash() == empty


def test_a_burst_aimed_at_an_unexplored_ledge_does_not_tell_its_height(gm):
    mina = gm.join()
    gm.do("set_scene", light="dark")
    gm.add("Hero", [2, 5], seat=mina.seat)

    def aim():
        answers = [
            mina.preview("area", "Hero", range=10, **BURST),
            mina.send("place_area", "Hero", range=10, **BURST).text,
        ]
        answers.append(mina.send("act", "Hero", name="Bang", range=10, area=BURST).text)
        mina.do("act", "Hero", name="Bang", area=BURST)
        return answers

    level = aim()
    gm.paint("ledge", [8, 5], depth=85)
    assert aim() == level
    page = unescape(mina.page())
    assert re.findall(r'"elevation": ?(\d+)', page) == ["0"] * 4


def test_real_dice_are_marked_in_the_log(gm, mina, dice):
    gm.do("set_condition", "Ogre", name="concealed")
    dice += [9, 9, 4]
    mina.do("strike", "Hero", target="Ogre", strike="Sword")
    assert typed(gm) == [] and "typed in" not in gm.page()
    mina.do("strike", "Hero", target="Ogre", strike="Sword", flat_die=9, die=9, damage=8)
    assert typed(gm) == typed(mina) == ["flat_check", "strike", "damaged"]
    assert gm.page().count("typed in") == 3


def test_real_dice_for_healing_and_a_recovery_check_are_marked(gm, mina):
    mina.do("learn", "Hero", ability={"name": "Mend", "aim": "self", "healing": "1d8"})
    mina.do("cast", "Hero", ability="Mend", damage=8)
    assert typed(gm) == ["healed"]
    gm.do("start_combat")
    gm.next()
    gm.do("set_condition", "Hero", name="dying")
    gm.do("end_turn", "Ogre", die=20)
    assert typed(mina) == ["recovery"]


@pytest.mark.parametrize(
    ("type", "fields", "does"),
    [
        ("add_effect", {"source": "Hero", "target": "Ogre", **HEX}, "Take a -10 status penalty to AC"),
        ("add_effect", {"source": "Hero", "target": "Ogre", "bars": "attacks"}, "Cannot be attacked"),
        ("place_area", {"creature": "Hero", "effect": HEX, **BURST}, "Take a -10 status penalty to AC"),
        (
            "act",
            {
                "creature": "Hero",
                "targets": ["Ogre"],
                "check": {"save": "will", "dc": 99},
                "outcomes": {"failure": {"effect": HEX, "push": 5}},
            },
            "Will save (DC 99). Failure: Take a -10 status penalty to AC. Moved 5 ft",
        ),
    ],
)
def test_the_gm_is_told_what_a_players_effect_or_activity_does(gm, mina, type, fields, does):
    mina.do(type, name="Tickle", **fields)
    assert f"What Tickle does: {does}." in gm.log()


def test_the_gm_is_told_in_their_own_language_what_a_home_made_spell_leaves(gm, mina):
    mina.do("learn", "Hero", ability={"name": "Tickle", "effect": {"modifiers": [{"to": "will", "value": -9}]}})
    mina.do("cast", "Hero", ability="Tickle", targets=["Ogre"])
    log = gm.client.get(f"{gm.path}/log", headers={"authorization": f"Bearer {gm.key}", "accept-language": "ko"})
    assert any("-9" in event["text"] and "의지" in event["text"] for event in ok(log)[-1]["events"])


def test_an_outcome_cannot_raise_a_condition_by_lowering_it(mina):
    outcomes = {"success": {"lowers": {"frightened": -99}}}
    assert mina.send("act", "Hero", name="Boo", targets=["Ogre"], outcomes=outcomes).status_code == 422


@pytest.mark.parametrize(
    ("limit", "command"),
    [
        ("EFFECTS", {"type": "add_effect", "name": "Mark", "source": "Hero", "target": "Ogre"}),
        ("AREAS", {"type": "place_area", "creature": "Hero", **BURST}),
    ],
)
def test_a_seat_has_an_allowance_that_takes_nothing_from_the_gms(gm, mina, monkeypatch, limit, command):
    monkeypatch.setattr(limits, limit, 10)
    assert [mina.send(**command).status_code for _ in range(3)] == [200, 200, 413]
    assert [gm.send(**command).status_code for _ in range(11)] == [200] * 10 + [413]


def test_what_a_seats_areas_give_never_stops_the_gm(gm, mina, monkeypatch):
    monkeypatch.setattr(limits, "EFFECTS", 5)
    mina.do("place_area", "Hero", effect={}, **BURST)
    mina.do(
        "act",
        "Hero",
        name="Smog",
        area=BURST | {"origin": [4, 5]},
        again=["turn-end"],
        effect={"conditions": {"clumsy": 1}},
    )
    for number in range(6):
        gm.add(f"Rat {number}", [8, 5], size="tiny", initiative=1)
    gm.do("start_combat")
    gm.next(8 * 3)
    assert "Hero gains Unconscious." in gm.do("damage", "Hero", amount=50)
