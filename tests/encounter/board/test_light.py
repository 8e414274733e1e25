"""Light is counted as the ruler counts, and magical darkness stops it."""

from itertools import product

import pytest
import shapely

from app import limits
from app.rules.sight.light import Glow
from app.rules.space.distance import distance, distance_to_corner
from app.rules.space.layout import Layout
from app.rules.space.space import Space
from app.rules.space.vectors import rows_of
from tests.support.table import strike


@pytest.fixture
def mina(gm):
    mina = gm.join()
    gm.do("set_scene", light="dark")
    gm.add("Hero", [2, 5], seat=mina.seat, strikes=[strike("Bow", range_increment=100)])
    return mina


def seen(gm, mina, at):
    """How well the players see a creature there."""
    if "Goblin" not in gm.ids:
        gm.add("Goblin", at)
    gm.do("place_creature", "Goblin", at=at)
    if "Goblin" not in mina.names():
        return "not at all"
    (judged,) = (each for each in mina.preview("targets", "Hero")["targets"] if each["creature"] == gm.ids["Goblin"])
    return "dimly" if judged["notes"] else "clearly"


def is_explored(mina, square):
    return square in mina.preview("area", shape="burst", feet=5, origin=square)["squares"]


@pytest.mark.parametrize("feet", [3, 10, 20, 32, 60])
@pytest.mark.parametrize(
    ("at", "bearer"),
    [((0.5, 0.5), Space((0, 0))), ((1, 1), Space((0, 0), "large")), ((0.2, 0.9), None), ((0, 0), None)],
)
def test_a_square_is_lit_wholly_or_not_at_all_as_the_ruler_says(at, bearer, feet):
    squares, walls, glow = list(product(range(-26, 27), repeat=2)), Layout(), Glow(at, feet, bearer)
    away = [
        distance_to_corner(Space(square), at) if at == (0, 0) else distance(bearer or Space((0, 0)), Space(square))
        for square in squares
    ]
    for bright, radius in ((True, feet), (False, 2 * feet)):
        lit = shapely.contains_xy(glow.pool(walls, bright=bright).shape, *walls.samples(squares).T).T
        assert lit.tolist() == [[each <= radius] * 5 for each in away]
    assert glow.unhindered().at(rows_of(squares) + 0.01).tolist() == [each <= 2 * feet for each in away]


@pytest.mark.parametrize("carried", [True, False])
def test_a_torch_agrees_with_the_ruler(gm, mina, carried):
    gm.do("carry_light", "Hero", feet=20) if carried else gm.do("add_light", at=[2.5, 5.5], feet=20)
    found = [seen(gm, mina, at) for at in ([6, 6], [6, 7], [10, 6], [10, 7])]
    assert found == ["clearly", "dimly", "dimly", "not at all"]
    assert is_explored(mina, [10, 6]) and not is_explored(mina, [10, 7])


def test_without_a_grid_a_torch_lights_a_circle(gm, mina):
    gm.do("set_scene", gridless=True)
    gm.do("carry_light", "Hero", feet=20)
    assert [seen(gm, mina, at) for at in ([6, 7], [10, 7], [11, 5])] == ["clearly", "dimly", "not at all"]


def darken(gm, origin):
    gm.do("place_area", shape="burst", feet=5, origin=origin, obscures="darkness")


def test_light_does_not_pass_through_magical_darkness(gm, mina):
    darken(gm, [12, 5])
    gm.do("add_light", at=[12, 2], feet=50)
    assert [seen(gm, mina, at) for at in ([12, 8], [8, 8])] == ["not at all", "clearly"]
    assert is_explored(mina, [8, 8]) and not is_explored(mina, [12, 8])


def test_only_darkvision_sees_through_magical_darkness(gm, mina):
    darken(gm, [6, 5])
    gm.do("set_scene", light="bright")
    assert [seen(gm, mina, at) for at in ([9, 5], [9, 9])] == ["not at all", "clearly"]
    assert is_explored(mina, [9, 9]) and not is_explored(mina, [9, 5])
    gm.do("edit_creature", "Hero", vision="darkvision")
    assert seen(gm, mina, [9, 5]) == "clearly"


def test_a_creature_in_magical_darkness_sees_nothing_outside_and_feels_its_way(gm, mina):
    darken(gm, [2, 5])
    gm.do("set_scene", light="bright")
    assert seen(gm, mina, [9, 5]) == "not at all"
    mina.do("move", "Hero", to=[3, 5])
    assert seen(gm, mina, [9, 5]) == "clearly"


def test_all_the_lights_together_have_a_limit_of_reach(gm):
    for x in range(12):
        gm.do("add_light", at=[x, 0], feet=500)
    assert gm.refused("add_light", at=[0, 1], feet=500) == "too_many"
    gm.do("add_light", at=[0, 1])
    assert gm.refused("edit_light", light=gm.created, feet=500) == "too_many"


def test_carried_lights_have_a_limit_of_reach_and_the_partys_count_apart(gm, monkeypatch):
    monkeypatch.setattr(limits, "LIT_SQUARES", 50_000)
    mina = gm.join()
    gm.add("Hero", [1, 1], seat=mina.seat)
    gm.add("Beacon", [5, 5], light=300, hidden=True)
    gm.add("Wisp", [6, 5])
    assert gm.refused("carry_light", "Wisp", feet=300) == gm.refused("copy_creature", "Beacon") == "too_many"
    assert mina.do("carry_light", "Hero", feet=300)
