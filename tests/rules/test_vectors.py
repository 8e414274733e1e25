"""Expected values from outside sources, where they are at hand."""

import json

import pytest

from app.rules.checks import Modifier, degree_of_success, multiple_attack_penalty, stacked
from app.rules.conditions import regain_actions
from app.rules.distance import grid_feet, in_reach, range_penalty
from app.rules.flanking import on_opposite_sides
from app.rules.layout import Layout
from app.rules.mover import Mover
from app.rules.paths import find_route
from app.rules.space import DIRECTIONS, Space, can_pass_unwilling
from app.rules.templates import Template, template_squares
from app.rules.terrain import Ground, falling_damage
from tests.support.boards import SHARED

_FILE = SHARED / "rules-vectors.json"
_WAYS = {step: name for name, step in DIRECTIONS.items()}


def space(x, y, side):
    return Space((x, y), {1: "medium", 2: "large"}[side])


def cells(source, own=(), **template):
    found = sorted(map(list, {*template_squares(Template(**template), source), *own}))
    return {"count": len(found), "cells": found}


def move_cost(steps, diagonals_so_far):
    stops, terrain = [(0, 0)], {}
    for step in steps:
        stops.append((stops[-1][0] + 1, stops[-1][1] + step.startswith("diag")))
        going = {"difficult": "difficult", "greater": "greater-difficult", "": "normal"}[step.partition("+")[2]]
        terrain[stops[-1]] = Ground(going=going)
    mover = Mover(Space((0, 0)), Layout(), diagonals=diagonals_so_far, terrain=terrain, inside=stops.__contains__)
    return [step.feet for step in find_route(mover, stops[1:]).steps]


def regained(stunned, slowed, quickened):
    actions, paid = regain_actions({"stunned": stunned, "slowed": slowed} | ({"quickened": 1} if quickened else {}))
    return {"actions": actions, "stunned": stunned - paid}


def stacking(modifiers):
    typed = (
        Modifier("", value, kind if kind in ("status", "item", "circumstance") else "untyped")
        for kind, value in modifiers
    )
    return sum(each.value for each in stacked(typed))


ANSWERS = {
    "burst": lambda origin_vertex, radius: cells(Space((0, 0)), shape="burst", feet=radius, origin=origin_vertex),
    "emanation": lambda source, radius, include_own_space: cells(
        space(*source), space(*source).squares(), shape="emanation", feet=radius
    ),
    "cone": lambda source, origin_point, direction, length: cells(
        space(*source), shape="cone", feet=length, direction=_WAYS[tuple(direction)], corner=origin_point
    ),
    "line": lambda source, origin_point, direction, length: cells(
        space(*source),
        shape="line",
        feet=length,
        corner=origin_point,
        toward=(source[0] + direction[0], source[1] + direction[1]),
    ),
    "distance": lambda offset: grid_feet(*offset),
    "reach": lambda reach, offset: in_reach(Space((0, 0)), Space(tuple(offset)), reach),
    "range_penalty": lambda increment, distance: range_penalty(increment=increment, feet=distance),
    "move_cost": move_cost,
    "degree": degree_of_success,
    "stacking": stacking,
    "map": lambda attack_number, agile: multiple_attack_penalty(earlier_attacks=attack_number - 1, agile=agile),
    "regain_actions": regained,
    "fall": falling_damage,
    "pass_unwilling": can_pass_unwilling,
    "flank_geometry": lambda a, b, target: on_opposite_sides(space(*a), space(*b), space(*target)),
}
VECTORS = (
    [each for each in json.loads(_FILE.read_text())["vectors"] if each["kind"] in ANSWERS] if _FILE.exists() else []
)


@pytest.mark.parametrize("vector", VECTORS, ids=[vector["id"] for vector in VECTORS])
def test_vector(vector):
    found, expected = ANSWERS[vector["kind"]](**vector["input"]), vector["expected"]
    if isinstance(expected, dict):
        expected = {key: value for key, value in expected.items() if key != "picture"}
        found = {key: found[key] for key in expected}
    assert found == expected
