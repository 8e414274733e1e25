import pytest
from sqlalchemy import text

from tests.support.table import ok, strike


@pytest.fixture
def mina(gm):
    mina = gm.join()
    gm.add("Hero", [0, 0], seat=mina.seat, strikes=[strike()])
    gm.add("Goblin", [1, 0], ac=5, hp=50)
    return mina


def test_undo_and_redo_walk_one_line_and_a_change_ends_the_redo(gm, mina):
    for y in (1, 2, 3):
        gm.do("move", "Hero", to=[0, y])
    assert [gm.do(step) and gm["Hero"]["at"][1] for step in ("undo", "undo", "redo")] == [2, 1, 2]
    gm.do("move", "Hero", to=[5, 5])
    assert gm.refused("redo") == "nothing_to_redo"
    assert [gm.do("undo") and gm["Hero"]["at"][1] for _ in range(3)] == [2, 1, 0]


def test_there_is_nothing_to_undo_in_a_new_encounter(gm):
    assert gm.refused("undo") == "nothing_to_undo"


def test_a_player_undoes_only_their_own_newest_entry_and_never_a_roll(gm, mina):
    mina.do("move", "Hero", to=[0, 1])
    mina.do("undo")
    assert (gm["Hero"]["at"], mina.refused("undo")) == ([0, 0], "not_yours")
    mina.do("redo")
    assert gm.join("Joon").refused("undo") == "not_yours"
    mina.do("strike", "Hero", target="Goblin", strike="Sword")
    assert mina.refused("undo") == "not_yours"


def test_going_back_takes_back_an_entry_and_all_after_it(gm, mina):
    before = gm.view()
    gm.do("remove_creature", "Goblin")
    gm.do("move", "Hero", to=[4, 4])
    removal = ok(gm.request("GET", f"{gm.path}/log"))[-2]["id"]
    assert mina.refused("go_back", entry=removal) == "gm_only"
    gm.do("go_back", entry=removal)
    assert gm.view() == before


def test_a_strike_sent_twice_applies_once(gm, mina):
    first, second = (
        ok(mina.send("strike", "Hero", target="Goblin", strike="Sword", die=4, damage=5, request_id="r"))
        for _ in range(2)
    )
    assert (first, gm["Goblin"]["hp"]) == (second, 45)


def test_an_undo_sent_twice_applies_once(gm, mina):
    for _ in range(2):
        gm.do("undo", request_id="r")
    assert gm.names() == ["Hero"]


def test_a_write_that_fails_changes_nothing(gm, mina, hall):
    def run(statement):
        with hall.database.engine.begin() as connection:
            connection.execute(text(statement))

    before = gm.view(), gm.log()
    run("CREATE TRIGGER full BEFORE UPDATE ON entity BEGIN SELECT RAISE(ABORT, 'disk is full'); END")
    response = gm.send("move", "Hero", to=[0, 1])
    run("DROP TRIGGER full")
    assert response.status_code == 507 and "disk is full" in response.json()["message"]
    assert (gm.view(), gm.log()) == before
    assert gm.do("move", "Hero", to=[0, 2]) == ["Hero Strides 10 ft."]


def test_an_unseen_change_never_comes_between_an_action_and_its_undone_answer(gm):
    mina = gm.join()
    gm.add("Guard", [1, 1], seat=mina.seat, initiative=1, strikes=[strike()], reactions=["reactive-strike"])
    gm.add("Thief", [2, 1], initiative=20, hp=9)
    gm.add("Lurker", [9, 9], hidden=True, initiative=0)
    gm.do("start_combat")
    gm.do("move", "Thief", to=[5, 1])
    mina.answer(False)
    gm.do("go_back", entry=gm.request("GET", f"{gm.path}/log").json()[-1]["id"])
    gm.do("edit_creature", "Lurker", ac=30)
    gm.do("undo")
    gm.do("redo")
    assert (gm["Lurker"]["ac"], gm["Thief"]["at"], len(gm.view()["prompts"])) == (30, [2, 1], 1)
