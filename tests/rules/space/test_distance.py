import pytest

from tests.support.boards import squares
from tests.support.table import ok


@pytest.fixture
def rules(client):
    return lambda route, **body: ok(client.post(f"/api/rules/{route}", json=body))


def test_every_second_diagonal_costs_ten_feet(rules):
    found = [rules("distance", **{"from": {"at": [0, 0]}, "to": {"at": [n, -n]}})["feet"] for n in range(7)]
    assert found == [0, 5, 15, 20, 30, 35, 45]


def test_big_creatures_are_measured_between_their_nearest_squares(rules):
    assert rules("distance", **{"from": {"at": [0, 0], "size": "huge"}, "to": {"at": [5, 1], "size": "large"}}) == {
        "feet": 15
    }


def test_only_ten_foot_reach_covers_two_diagonals(rules):
    def reach(feet, size="medium"):
        return squares(rules("reach", source={"at": [5, 5], "size": size}, feet=feet)["squares"])

    assert (len(reach(10)), len(reach(10, "large")), len(reach(0, "tiny"))) == (24, 32, 0)
    assert (8, 8) not in reach(15) and (8, 8) in reach(20)
    assert (9, 9) not in reach(25) and (9, 9) in reach(30)


def test_each_increment_after_the_first_costs_two(rules):
    found = [rules("range", increment=60, feet=feet)["penalty"] for feet in (0, 60, 65, 120, 360, 365)]
    assert found == [0, 0, -2, -2, -10, None]


@pytest.mark.parametrize(
    ("die", "modifier", "degree"),
    [
        (10, 20, "critical_success"),
        (10, 10, "success"),
        (10, 1, "failure"),
        (10, 0, "critical_failure"),
        (20, -1, "success"),
        (1, 19, "failure"),
    ],
)
def test_degrees_of_success(rules, die, modifier, degree):
    assert rules("check", die=die, modifier=modifier, dc=20) == {"degree": degree}


def test_flanking_needs_opposite_sides_or_corners(rules):
    def opposite(a, b):
        return rules("flanking", a={"at": a}, b={"at": b}, target={"at": [0, 0]})["opposite"]

    assert opposite([-1, 0], [1, 0]) and opposite([-1, -1], [1, 1])
    assert not opposite([-1, 0], [1, 1]) and not opposite([-1, 0], [-2, 0])
