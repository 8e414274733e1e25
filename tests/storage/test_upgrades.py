"""The codec: an upgrade reaches everything that is stored, and no stored shape changes without one."""

import json
import sqlite3
from contextlib import closing
from typing import Literal

import pytest
from pydantic import Field, create_model

from app.errors import CannotStart
from app.storage import database as storage
from app.storage.packing import unpacked
from app.storage.upgrades import FORMAT, format_of
from app.storage.upgrades.rows import rewrite_rows
from app.storage.upgrades.shapes import FOLDER, Shapes
from app.storage.upgrades.steps import Step
from app.storage.upgrades.upgrade import Upgrade
from scripts.stored_shapes import described, losses, objections, present
from tests.support.released import released_folder

HOLDING_JSON = [
    ("entity", "data"),
    ("entry", "entry"),
    ("entry", "swap"),
    ("checkpoint", "data"),
    ("receipt", "answer"),
    ("library_entry", "data"),
]


@pytest.fixture
def path(tmp_path):
    return released_folder(tmp_path).database


@pytest.fixture
def old(path):
    with closing(sqlite3.connect(path)) as database:
        yield database


def run(upgrade, database):
    rewrite_rows(database, [Step(Shapes.of(1), [upgrade])])


def everything(database):
    columns = (database.execute(f"SELECT {column} FROM {table}") for table, column in HOLDING_JSON)
    return "\n".join(unpacked(text) for rows in columns for (text,) in rows)


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return format_of(database), list(database.iterdump())


def test_every_stored_schema_is_as_its_format_has_it():
    saved = json.loads((FOLDER / f"{FORMAT}.json").read_bytes())
    assert not objections(saved, present()), f"This needs an upgrade: app/storage/upgrades/v{FORMAT + 1}_TOPIC.py"
    assert saved == present(), "Older rows still load. Run: .venv/bin/python -m scripts.stored_shapes"


@pytest.mark.parametrize(
    ("changes", "loss"),
    [
        ({"note": (str, "")}, None),
        ({"side": (Literal["party", "foes", "neutral"] | None, "foes")}, None),
        ({"hp": (int, Field(0, le=999))}, None),
        ({"note": (str, ...)}, "row[].note: it has no default"),
        ({"hp": None}, "row[].hp: it is gone"),
        ({"hp": (int, Field(1, le=99))}, "row[].hp: its default changed"),
        ({"hp": (int, Field(0, le=9))}, "row[].hp: its maximum changed"),
        ({"hp": (str, 0)}, "row[].hp: its type changed"),
        ({"side": (Literal["foes"], "foes")}, "row[].side: its choices changed"),
    ],
)
def test_only_a_change_that_older_rows_survive_goes_without_an_upgrade(changes, loss):
    def schema(fields):
        return described({"row": list[create_model("Row", **{name: each for name, each in fields.items() if each})]})

    fields = {"hp": (int, Field(0, le=99)), "side": (Literal["party", "foes"], "foes")}
    assert losses(schema(fields), schema(fields | changes)) == ([loss] if loss else [])


def test_a_hook_reaches_its_shape_wherever_it_lies_with_every_field_there(old):
    upgrade = Upgrade()

    @upgrade.shape("Ability")
    def _(ability):
        ability["dawn"] = ability.pop("name_only")

    @upgrade.shape("Event")
    def _(event):
        event["type"] = event["type"].replace("damaged", "hurt")

    before = everything(old)
    run(upgrade, old)
    after = everything(old)
    assert ('"name_only"' in after, '"damaged",' in after) == (False, False)
    assert after.count('"hurt"') == before.count('"damaged"') > 0
    assert after.count('"dawn"') > before.count('"name_only"') > 0  # the library had left it out


def test_a_later_format_changes_no_constant_of_an_earlier_one(old):
    earlier, later, marks = Upgrade(), Upgrade(), ["first"]
    earlier.shape("Event")(lambda event: event["facts"].update(marks=marks))
    later.shape("Event")(lambda event: event["facts"]["marks"].append("second"))
    rewrite_rows(old, [Step(Shapes.of(1), [earlier], last=False), Step(Shapes.of(2), [later])])
    after = everything(old)
    assert after.count('"marks":["first","second"]') == after.count('"marks"') > 0


def test_a_hook_for_a_shape_that_never_was_is_an_error(old):
    upgrade = Upgrade()
    upgrade.shape("Abilty")(print)
    with pytest.raises(LookupError, match="Abilty"):
        run(upgrade, old)


def states(database):
    """Every state that undo, redo or a checkpoint leads to."""
    for (encounter,) in database.execute("SELECT id FROM encounter ORDER BY id").fetchall():
        rows = database.execute("SELECT kind, id, data FROM entity WHERE encounter_id = ?", [encounter])
        now = {(kind, id): json.loads(data) for kind, id, data in rows}
        swaps = database.execute("SELECT swap FROM entry WHERE encounter_id = ? ORDER BY number", [encounter])
        swaps = [{(kind, id): entity for kind, id, entity in json.loads(unpacked(swap))} for (swap,) in swaps]
        head = database.execute("SELECT undone_from - 1 FROM head WHERE encounter_id = ?", [encounter]).fetchone()
        standing = head[0] if head else len(swaps)
        for away in ([{}], swaps[:standing][::-1], swaps[standing:]):
            state = now
            for swap in away:
                yield (state := {key: entity for key, entity in (state | swap).items() if entity})
    for (data,) in database.execute("SELECT data FROM checkpoint ORDER BY id").fetchall():
        yield {(kind, entity["id"]): entity for kind, entity in json.loads(data)}


@pytest.mark.parametrize("place", [0, 1])
def test_entities_that_are_split_and_merged_are_so_in_every_state_of_their_history(old, place):
    upgrade = Upgrade()

    def reshape(kinds):
        if creature := kinds.get("creature"):
            kinds["placement"] = {"id": f"of {creature['id']}", "at": creature.pop("at")}
            creature["abilities"] = len(kinds.pop("repertoire", {}).get("abilities", ()))

    def reshaped(state):
        groups = {id: {} for _kind, id in state}
        for (kind, id), entity in state.items():
            groups[id][kind] = dict(entity)
        for kinds in groups.values():
            reshape(kinds)
        return {(kind, entity["id"]): entity for kinds in groups.values() for kind, entity in kinds.items()}

    expected = list(map(reshaped, states(old)))
    upgrade.entities(reshape)
    document = json.loads((FOLDER / "1.json").read_bytes())
    document["roots"]["entity.placement"] = {}
    rewrite_rows(old, [Step(Shapes(document), [upgrade] * (each == place), last=each == 1) for each in (0, 1)])
    assert list(states(old)) == expected
    assert any(kind == "placement" for kind, _id in expected[0])


def test_every_released_row_is_upgraded_after_a_copy_is_kept(path, caplog):
    before = dump(path)
    storage.migrate(path)
    (copy,) = path.parent.glob("fivefoot.db.before-*")
    assert (dump(copy), dump(path)[0], caplog.text) == (before, FORMAT, "")


def test_an_upgrade_that_fails_changes_nothing(path, monkeypatch):
    def and_then_fail(database, format, upgrade=storage.bring_up_to_date):
        upgrade(database, format)
        raise sqlite3.OperationalError("database or disk is full")

    before = dump(path)
    monkeypatch.setattr(storage, "bring_up_to_date", and_then_fail)
    with pytest.raises(CannotStart, match="disk is full"):
        storage.migrate(path)
    assert dump(path) == before


def test_a_newer_format_is_refused_untouched(path, old):
    old.execute(f"PRAGMA user_version = {FORMAT + 1}")
    before = dump(path)
    with pytest.raises(CannotStart, match="newer"):
        storage.migrate(path)
    assert (dump(path), list(path.parent.glob("*.before-*"))) == (before, [])
