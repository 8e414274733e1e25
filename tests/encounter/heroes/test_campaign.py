import pytest

from tests.support.table import ok, strike


def test_the_party_carries_its_state_into_an_encounter_that_was_prepared_meanwhile(gm):
    mina = gm.join()
    gm.add("Odo", [1, 1], seat=mina.seat, hp=30, slots={1: 3})
    first = gm.prepare()
    gm.do("add_party", at=[9, 9])
    assert mina.request("GET", gm.path).status_code == 404
    second, gm.path = gm.path, first
    mina.do("learn", "Odo", spells=["Bless"])
    mina.do("cast", "Odo", ability="Bless")
    gm.do("damage", "Odo", amount=12)
    gm.do("set_condition", "Odo", name="wounded")
    gm.do("set_condition", "Odo", name="grabbed")
    gm.do("add_effect", name="Ward", source="Odo", target="Odo", duration={"minutes": 10})
    gm.path = second
    gm.show()
    odo = mina["Odo"]
    assert (odo["at"], odo["hp"], odo["slots"], odo["conditions"]) == ([9, 9], 18, {"1": 2}, {"wounded": 1})
    assert (mina.effects("Odo"), odo["abilities"][0]["name"]) == ({"Ward": "10 minutes"}, "Bless")
    gm.do("heal", "Odo", amount=2)
    gm.path = first
    gm.show()
    assert gm["Odo"]["hp"] == 20


def test_a_party_that_is_placed_later_or_again_keeps_its_wounds(gm):
    gm.add("Odo", [1, 1], seat=gm.join().seat, hp=30)
    gm.do("damage", "Odo", amount=5)
    gm.prepare()
    gm.show()
    assert gm.names() == []
    gm.do("add_party", at=[3, 3])
    gm.do("damage", "Odo", amount=5)
    assert gm.refused("add_party", at=[3, 3]) == "nobody"
    gm.do("remove_creature", "Odo")
    gm.do("add_party", at=[3, 3])
    assert gm["Odo"]["hp"] == 20


def test_ending_a_fight_gives_a_summary_that_keeps_secrets(gm):
    mina = gm.join()
    gm.add("Hero", [0, 0], seat=mina.seat, hp=30, level=3, initiative=20, strikes=[strike()])
    gm.add("Ogre", [1, 0], hp=8, ac=10, level=3, initiative=10)
    gm.add("Lurker", [9, 9], hp=5, level=1, hidden=True, initiative=0)
    gm.do("start_combat")
    mina.do("strike", "Hero", target="Ogre", strike="Sword", die=5, damage=8)
    gm.do("damage", "Lurker", amount=3)
    gm.do("damage", "Hero", amount=4)
    [summary] = ok(gm.send("end_combat"))["events"]
    assert summary["party"] == [{"name": "Hero", "dealt": 8, "taken": 4, "hp": 26, "max_hp": 30, "dead": False}]
    assert (summary["rounds"], summary["defeated"], summary["xp"], summary["xp_for_all"]) == (1, ["Ogre"], 160, 240)
    theirs = ok(mina.request("GET", f"{gm.path}/log"))[-1]["events"][0]
    assert theirs["party"] == summary["party"] and "xp" not in theirs


@pytest.mark.parametrize(
    ("rest", "hp", "focus", "slots", "conditions"),
    [
        ({}, 10, 1, 0, {"wounded": 1, "drained": 1, "fatigued": True}),
        ({"treated": True}, 37, 1, 0, {"drained": 1, "fatigued": True}),
        ({"night": True}, 16, 2, 3, {"wounded": 1}),
    ],
)
def test_a_rest_restores_what_it_should(gm, rest, hp, focus, slots, conditions):
    gm.add("Odo", [0, 0], side="party", hp=13, max_hp=40, level=3, constitution=2, slots={1: 3}, focus=2)
    gm.add("Ogre", [5, 5], hp=1, max_hp=9)
    gm.do("set_pools", "Odo", slots={1: 0}, focus=0)
    for name in ("wounded", "drained", "fatigued"):
        gm.do("set_condition", "Odo", name=name)
    gm.do("rest", **rest)
    odo = gm["Odo"]
    assert (odo["hp"], odo["focus"], odo["slots"]["1"], odo["conditions"], gm["Ogre"]["hp"]) == (
        hp,
        focus,
        slots,
        conditions,
        1,
    )


def test_the_dying_cannot_rest(gm):
    gm.add("Odo", [0, 0], side="party", hp=10)
    gm.do("damage", "Odo", amount=10)
    assert gm.refused("rest", night=True) == "in_danger"


def test_a_checkpoint_outlasts_undo_and_a_return_to_it_can_be_undone(gm):
    def checkpoint(name):
        return ok(gm.request("POST", f"{gm.path}/checkpoints", json={"name": name}))["id"], gm.view()

    def return_to(id):
        ok(gm.request("POST", f"{gm.path}/checkpoints/{id}/return"))
        return gm.view()

    gm.add("Ogre", [0, 0], hp=30)
    early, before = checkpoint("Before")
    gm.add("Hero", [3, 3], side="party")
    gm.do("start_combat")
    late, during = checkpoint("During")
    gm.do("undo")
    gm.do("remove_creature", "Ogre")
    latest = gm.view()
    assert return_to(early) == before
    gm.do("undo")
    assert (gm.view(), return_to(late)) == (latest, during)


def test_the_recap_tells_each_viewer_only_what_they_saw(gm):
    mina = gm.join()
    gm.add("Hero", [0, 0], seat=mina.seat, hp=30, initiative=5)
    gm.add("Lurker", [9, 9], hp=9, hidden=True, initiative=20)
    gm.do("start_combat")
    gm.do("damage", "Hero", amount=4)
    theirs = ok(mina.request("GET", f"{gm.path}/recap"))
    gm.do("damage", "Lurker", amount=1)
    assert ok(mina.request("GET", f"{gm.path}/recap")) == theirs
    assert (theirs["whose_turn"], theirs["lately"], theirs["party"][0]["hp"]) == (None, ["Hero takes 4 damage."], 26)
    assert ok(gm.request("GET", f"{gm.path}/recap"))["whose_turn"] == "Lurker"
