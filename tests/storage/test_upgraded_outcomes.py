import json
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

from app.encounter.model.apart import Repertoire
from app.encounter.model.sheet import Strike
from app.storage.upgrades import v3_strikes
from app.storage.upgrades.rows import Rewriting
from app.storage.upgrades.shapes import Shapes
from app.storage.upgrades.v2_lowering import upgrade

RELEASED = Path(__file__).parents[1] / "released" / "format-1"


def test_a_stored_ability_that_lowered_a_condition_by_less_than_nothing_still_opens(tmp_path):
    with ZipFile(RELEASED / "data-folder.zip") as archive:
        path = archive.extract("fivefoot.db", tmp_path)
    outcomes = {"success": {"lowers": {"frightened": -99, "sickened": 500}}}
    abilities = json.dumps([{"name": "Boo", "outcomes": outcomes}])
    with closing(sqlite3.connect(path)) as database:
        database.execute(
            "UPDATE entity SET data = json_set(data, '$.abilities', json(?)) WHERE kind = 'repertoire'", [abilities]
        )
        Rewriting(Shapes.of(1), [upgrade]).run(database)
        (data,) = database.execute("SELECT data FROM entity WHERE kind = 'repertoire'").fetchone()
    assert Repertoire.model_validate_json(data).abilities[0].outcomes["success"].lowers == {"sickened": 99}


def test_a_stored_strikes_sneak_attack_trait_becomes_its_own_rule(tmp_path):
    with ZipFile(RELEASED / "data-folder.zip") as archive:
        path = archive.extract("fivefoot.db", tmp_path)
    strikes = json.dumps([{"name": "Shiv", "bonus": 5, "damage": "1d4", "traits": ["agile", "sneak-attack-2d8"]}])
    with closing(sqlite3.connect(path)) as database:
        database.execute(
            "UPDATE entity SET data = json_set(data, '$.strikes', json(?)) WHERE kind = 'creature'", [strikes]
        )
        Rewriting(Shapes.of(1), [v3_strikes.upgrade]).run(database)
        (data,) = database.execute("SELECT data -> '$.strikes[0]' FROM entity WHERE data LIKE '%Shiv%'").fetchone()
    strike = Strike.model_validate_json(data)
    (rule,) = strike.rules
    assert (strike.traits, rule.name, rule.times, rule.die) == (("agile",), "Sneak Attack", 2, 8)
    assert (rule.damage, rule.when) == ("1d6 precision", ("target:condition:off-guard",))
