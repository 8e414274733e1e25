import pytest


@pytest.fixture
def mina(gm):
    mina = gm.join()
    for number in range(4):
        gm.add(f"Hero {number}", [number, 0], seat=mina.seat, level=3, hp=30, initiative=20)
    gm.add("Ogre", [0, 5], level=2, hp=10, initiative=1)
    gm.add("Imp", [1, 5], level=0, hp=5, initiative=1, mask="Cat")
    gm.do("start_combat")
    gm.do("damage", "Ogre", amount=10)
    return mina


def summary(person):
    entries = person.request("GET", f"{person.table.path}/log").json()
    return next(event for entry in entries for event in entry["events"] if event["type"] == "combat_ended")


@pytest.mark.parametrize("leaving", ["remove_creature", "leave_combat"])
def test_a_foe_that_was_down_when_it_left_still_counts(gm, mina, leaving):
    gm.do("damage", "Imp", amount=5)
    gm.do(leaving, "Imp")
    assert gm.do("end_combat")[0] == "The fight ends in round 1, for 45 XP each."
    assert (summary(gm)["defeated"], summary(mina)["defeated"]) == (["Imp", "Ogre"], ["Cat", "Ogre"])


def test_a_foe_that_is_removed_unhurt_earns_nothing(gm, mina):
    gm.do("remove_creature", "Imp")
    gm.do("end_combat")
    assert (summary(gm)["xp"], summary(gm)["xp_for_all"]) == (30, 30)


def test_the_summary_stays_in_the_log_and_only_the_gm_reads_the_xp(gm, mina):
    gm.do("end_combat")
    gm.do("rest")
    pages = [each.request("GET", f"/dialogs/{gm.encounter['id']}/history").text for each in (gm, mina)]
    assert [("Dealt" in page, "30 XP each" in page) for page in pages] == [(True, True), (True, False)]
