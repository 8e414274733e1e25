"""What is near is heard, and so is hidden and not undetected."""

import pytest

from tests.support.table import strike


@pytest.fixture
def mina(gm):
    mina = gm.join()
    gm.do("set_scene", light="dark")
    gm.add("Hero", [2, 5], seat=mina.seat, strikes=[strike()])
    return mina


@pytest.mark.parametrize("fog", [True, False])
@pytest.mark.parametrize(
    ("at", "size", "heard"), [([5, 5], "medium", ["?"]), ([6, 5], "medium", []), ([2, 0], "huge", ["?"])]
)
def test_a_foe_in_the_dark_is_hidden_within_15_feet(gm, mina, fog, at, size, heard):
    gm.do("set_scene", fog=fog)
    gm.add("Goblin", at, size=size)
    assert mina.names()[1:] == heard


def test_an_adjacent_foe_in_the_dark_is_struck_after_a_flat_check(gm, mina):
    gm.add("Goblin", [3, 5], ac=10, hp=20)
    mina.do("strike", "Hero", target="Goblin", strike="Sword", flat_die=11, die=5, damage=5)
    assert gm["Goblin"]["hp"] == 15


@pytest.mark.parametrize(
    "silence",
    [
        lambda gm: gm.do("set_condition", "Hero", name="deafened"),
        lambda gm: gm.do("set_condition", "Hero", name="petrified"),
        lambda gm: gm.do("edit_creature", "Goblin", hidden=True),
        lambda gm: gm.do("set_condition", "Goblin", name="invisible"),
        lambda gm: gm.do("damage", "Goblin", amount=20),
        lambda gm: gm.do("move", "Goblin", to=[4, 6], action="sneak", die=15),
        lambda gm: gm.wall([3, 0], [3, 20]),
    ],
    ids=["deafened", "petrified", "unnoticed", "invisible", "dead", "sneaking", "walled off"],
)
def test_what_is_not_heard(gm, mina, silence):
    gm.add("Goblin", [4, 5], hp=20)
    silence(gm)
    assert mina.names() == ["Hero"]
