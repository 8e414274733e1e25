import json
import sqlite3
from contextlib import closing

import pytest

from app.encounter.model.ability import Ability
from app.encounter.model.sheet import Strike
from app.storage.upgrades import v2_lowering, v3_heightening, v3_strikes
from app.storage.upgrades.rows import rewrite_rows
from app.storage.upgrades.shapes import Shapes
from app.storage.upgrades.steps import Step
from tests.support.released import released_folder


@pytest.fixture
def upgraded(tmp_path):
    """The first of a list, after it is put in a field of the first release's entities and they are upgraded."""

    def run(upgrade, kind, field, value):
        with closing(sqlite3.connect(released_folder(tmp_path, "fivefoot.db").database)) as database:
            where = {"path": f"$.{field}", "value": json.dumps([value]), "kind": kind}
            database.execute("UPDATE entity SET data = json_set(data, :path, json(:value)) WHERE kind = :kind", where)
            rewrite_rows(database, [Step(Shapes.of(1), [upgrade])])
            (data,) = database.execute("SELECT data -> :path FROM entity WHERE kind = :kind", where).fetchone()
        return json.loads(data)[0]

    return run


def test_a_stored_ability_that_lowered_a_condition_by_less_than_nothing_still_opens(upgraded):
    stored = {"name": "Boo", "outcomes": {"success": {"lowers": {"frightened": -99, "sickened": 500}}}}
    ability = Ability.model_validate(upgraded(v2_lowering.upgrade, "repertoire", "abilities", stored))
    assert ability.outcomes["success"].lowers == {"sickened": 99}


def test_a_stored_spell_keeps_the_targets_and_the_darkness_of_its_higher_ranks(upgraded):
    heighten = {"targets": {3: 5}, "obscures": {4: "greater-darkness"}, "fixed": {3: {"range": 60}}}
    area = {"shape": "burst", "feet": 20, "obscures": "darkness"}
    stored = {"name": "Gloom", "rank": 2, "range": 30, "area": area, "heighten": heighten}
    spell = Ability.model_validate(upgraded(v3_heightening.upgrade, "repertoire", "abilities", stored))
    found = [(each.aim, each.range, each.area.feet, each.area.obscures) for each in map(spell.heightened, (2, 3, 4))]
    assert found == [(1, 30, 20, "darkness"), (5, 60, 20, "darkness"), (5, 60, 20, "greater-darkness")]


def test_a_stored_strikes_sneak_attack_trait_becomes_its_own_rule(upgraded):
    stored = {"name": "Shiv", "bonus": 5, "damage": "1d4", "traits": ["agile", "sneak-attack-2d8"]}
    strike = Strike.model_validate(upgraded(v3_strikes.upgrade, "creature", "strikes", stored))
    (rule,) = strike.rules
    assert (strike.traits, rule.name, rule.times, rule.die) == (("agile",), "Sneak Attack", 2, 8)
    assert (rule.damage, rule.when) == ("1d6 precision", ("target:condition:off-guard",))
