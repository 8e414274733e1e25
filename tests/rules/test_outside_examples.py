"""Expected values from outside sources, where they are at hand."""

import json

import pytest
from pydantic import TypeAdapter

from app.encounter.damage.dying import death_threshold
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Effect
from app.encounter.model.state import Encounter
from app.rules.areas.templates import Template, template_squares
from app.rules.checks.budget import budget, creature_xp
from app.rules.checks.conditions import regain_actions
from app.rules.checks.damage import Defence, Part, after_defences, basic_save_share, scaled
from app.rules.checks.degrees import Modifier, degree_of_success, multiple_attack_penalty, stacked
from app.rules.movement.mover import Mover
from app.rules.movement.paths import find_route
from app.rules.movement.terrain import Ground, falling_damage
from app.rules.space.distance import grid_feet, in_reach, range_penalty
from app.rules.space.flanking import on_opposite_sides
from app.rules.space.layout import Layout
from app.rules.space.space import DIRECTIONS, Space, can_pass_unwilling
from app.rules.space.vectors import listed
from app.rules.value import slug
from tests.support.boards import SHARED
from tests.support.table import strike

_FILE = SHARED / "rules-vectors.json"
_WAYS = {step: name for name, step in DIRECTIONS.items()}


def space(x, y, side):
    return Space((x, y), {1: "medium", 2: "large"}[side])


def cells(source, own=(), **template):
    found = sorted(map(list, {*listed(template_squares(Template(**template), source).squares), *own}))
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


def iwr(damage, material=None, weaknesses=None, resistances=None):
    def defences(listed):
        return TypeAdapter(list[Defence]).validate_python([f"{kind} {value}" for kind, value in (listed or {}).items()])

    parts = [Part(amount, kind, tags=(slug(material or ""),)) for kind, amount in damage]
    return after_defences(parts, (), defences(weaknesses), defences(resistances)).total


def shield_block(damage, hardness):
    blow = after_defences([Part(damage, "slashing")])
    blow.lessen("Shield Block", hardness)
    return dict.fromkeys(("creature", "shield"), blow.total)


def lethal_dying(doomed):
    creature = Creature(id="hero", serial=1, name="Hero", at=(0, 0))
    effects = [Effect(id="doom", serial=1, name="Doom", target="hero", conditions={"doomed": doomed})] if doomed else []
    return death_threshold(Encounter.of([creature, *effects]), creature)


def in_play(kind, gm, **given):
    """These need an encounter."""
    gm.add("A", [0, 0], side="party", initiative=2, hp=20, level=given.get("level", 1), ac=10)
    gm.add("B", [9, 9], initiative=1, strikes=[strike("Bow", 0, range_increment=100)])
    gm.do("start_combat")
    for name in {"dying", "wounded"} & given.keys():
        gm.do("set_condition", "A", name=name, value=given[name])
    if kind == "duration":
        gm.do("add_effect", name="E", source="A", target="A", duration={"rounds": given["rounds"]})
        left = [gm.next(2) and sum(each["rounds_left"] for each in gm["A"]["effects"]) for _ in range(3)]
        return {"remaining_after_start_of_turn": dict(zip("234", left, strict=True))}
    if kind == "condition_overlap":
        for each in given["instances"]:
            gm.do(
                "add_effect",
                source="A",
                target="A",
                conditions={"slowed": each["value"]},
                duration={"rounds": each["rounds"]},
            )
        return {"value_by_round": [(gm["A"]["conditions"].get("slowed", 0), gm.next(2))[0] for _ in range(7)]}
    if kind == "drained":
        gm.do("set_condition", "A", name="drained", value=given["value"])
        lost = 20 - gm["A"]["hp"]
        gm.do("heal", "A", amount=99)
        return {"hp_lost": lost, "max_hp_lost": 20 - gm["A"]["hp"]}
    if kind == "move_trigger":
        return triggers(gm, **given)
    gm.next()
    if kind == "knockout":
        gm.do(
            "strike",
            "B",
            target="A",
            strike="Bow",
            die=20 if given["critical"] else 10,
            damage=19 + (not given["critical"]),
        )
    else:
        gm.do("end_turn", "B", die=given["die"])
    return {"dead": gm["A"]["dead"]} | {name: gm["A"]["conditions"].get(name, 0) for name in ("dying", "wounded")}


def triggers(gm, reactor, reach, action, path):
    path = [[x + 10, y + 10] for x, y in path]
    gm.do("edit_creature", "B", reach=reach, reactions=["reactive-strike"], strikes=[strike(bonus=-20)])
    gm.do("place_creature", "B", at=[reactor[0] + 10, reactor[1] + 10])
    gm.do("place_creature", "A", at=path[0])
    if action == "forced":
        gm.do("force_move", "A", path=path[1:], feet=100)
    else:
        gm.do("move", "A", to=path[-1], via=path[1:-1], action=action)
    exits = []
    while gm.asked:
        exits.append([value - 10 for value in gm["A"]["at"]])
        gm.answer(False, later=True)
    responses = 0
    if exits:
        gm.do("undo")
        gm.do("move", "A", to=path[-1], via=path[1:-1], action=action)
    while gm.asked:
        responses += len(gm.answer(True)[:1])
    return {"triggering_exits": exits, "max_responses": responses}


ANSWERS = {
    "basic_save": lambda damage, degree: scaled(damage, basic_save_share(degree)),
    "iwr": iwr,
    "shield_block": shield_block,
    "death_threshold": lethal_dying,
    "creature_xp": creature_xp,
    "budget": budget,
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
VECTORS = json.loads(_FILE.read_text())["vectors"] if _FILE.exists() else []


@pytest.mark.parametrize("vector", VECTORS, ids=[vector["id"] for vector in VECTORS])
def test_vector(vector, request):
    kind, given, expected = vector["kind"], vector["input"], vector["expected"]
    found = ANSWERS[kind](**given) if kind in ANSWERS else in_play(kind, request.getfixturevalue("gm"), **given)
    if isinstance(expected, dict):
        expected = {key: value for key, value in expected.items() if key != "picture"}
        found = {key: found[key] for key in expected}
    assert found == expected
