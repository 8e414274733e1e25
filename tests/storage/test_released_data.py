"""What a release stored opens whole."""

import json
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from app.storage.backups import restore
from app.storage.database import migrate
from app.storage.folder import DataFolder
from tests.support import files
from tests.support.released import ABOUT, RELEASED, opened, released_folder, visit
from tests.support.table import ok


@pytest.fixture(scope="module", params=["database", "export"])
def old(request, tmp_path_factory):
    """The tests share it, and run in order: those that only read come first."""
    with opened(request.param, tmp_path_factory.mktemp("released")) as gm:
        yield gm


def page(person):
    response = person.request("GET", person.table.path.removeprefix("/api"))
    assert response.status_code == 200
    return response.text


def standing(gm):
    return {each["name"]: [each["at"], each.get("hp")] for each in gm.view()["creatures"]}


def test_the_files_hold_every_kind_of_entity_event_frame_and_prompt_that_the_release_had():
    with ZipFile(RELEASED / "table.fivefoot") as archive:
        entities, entries = (
            list(map(json.loads, archive.read(f"{name}.jsonl").splitlines())) for name in ("entity", "entry")
        )
    events = {event["type"] for row in entries for event in json.loads(row["entry"])["events"]}
    frames = [frame for row in entities if row["kind"] == "pending" for frame in json.loads(row["data"])["frames"]]
    assert {row["kind"] for row in entities} == set(ABOUT["kinds"])
    assert events | {"undone", "redone"} == set(ABOUT["events"])  # those two are only in receipts
    assert {frame.get("kind", frame["frame"]) for frame in frames} == {
        *("moving", "striking", "acting", "hurting"),
        *("reaction", "consent", "save", "block"),
    }


def test_every_encounter_stands_as_it_did_and_is_drawn_for_the_gm(old):
    for name, then in ABOUT["encounters"].items():
        visit(old, name)
        assert standing(old) == then["creatures"]
        assert all(creature in page(old) for creature in then["creatures"])


def test_a_backup_restores_to_what_its_data_folder_is_upgraded_to(tmp_path):
    """So whatever these tests show of the database is true of a backup too."""

    def contents(folder):
        with closing(sqlite3.connect(folder.database)) as database:
            return list(database.iterdump()), {each.name: each.read_bytes() for each in folder.pictures.path.iterdir()}

    restore(restored := DataFolder(tmp_path / "restored"), RELEASED / "backup.zip")
    migrate((released := released_folder(tmp_path / "released")).database)
    assert contents(restored) == contents(released)


def test_every_line_of_the_log_reads_as_words(old):
    visit(old, "Everything")
    entries = ok(old.request("GET", f"{old.path}/log", params={"count": 200}))
    lines = {event["type"]: event["text"] for entry in entries for event in entry["events"]}
    assert lines.keys() >= set(ABOUT["events"]) - {"undone", "redone", "arrived", "updated", "edited"}
    assert (lines["fell"], lines["blocked"]) == ("Rat falls 10 ft.", "The shield takes 3.")


def test_a_player_sees_the_dungeon_with_its_pictures_and_without_its_secrets(old):
    visit(old, "Dungeon")
    mina = old.players["Mina"]
    assert "Tamsin" in page(mina) and "Kettle Drake" not in page(mina)
    assert (mina["Tamsin"]["level"], mina["Tamsin"]["conditions"]) == (4, {"drained": 1})
    picture = f"{old.path}/pictures/{old.map()['scene']['picture']['id']}"
    for person, url in ((old, picture), (mina, f"/api/portraits/{mina['Tamsin']['portrait']}")):
        assert person.request("GET", url).content.startswith(b"RIFF")


def test_whispers_reach_only_those_that_they_did(old):
    def heard(person):
        return {line["text"] for line in ok(person.request("GET", f"{old.table_path}/chat")) if not line.get("roll")}

    between_players = set() if old.source == "export" else {"between us"}
    assert heard(old) == {"Welcome, 여러분", "I pocket it", "You hear a bell"}
    assert heard(old.players["Mina"]) == {"Welcome, 여러분", "I pocket it"} | between_players


def test_the_library_and_the_party_are_whole_and_importing_again_adds_no_twin(old):
    def found(kind, words):
        cards = ok(old.request("GET", f"{old.table_path}/library", params={"kind": kind, "q": words}))
        return [card["id"] for card in cards if not card.get("built_in")]

    before = found("creature", "drake"), found("spell", "hailstone")
    old.imports(files.npc())
    old.imports(files.spell())
    assert (found("creature", "drake"), found("spell", "hailstone")) == before
    assert list(map(len, before)) == [1, 1]
    knight = ok(old.request("GET", f"{old.table_path}/library/{found('creature', 'moth')[0]}"))
    assert (knight["hp"], knight["abilities"][0]["name"]) == (33, "Fumes")
    party = old.request("GET", f"{old.table_path}/party").text
    assert "Tamsin" in party and "Guard" in party


def test_a_request_that_was_answered_is_not_applied_again_and_what_was_undone_can_be_redone(old):
    visit(old, "Dungeon")
    if old.source != "export":
        assert old.do("damage", "Tamsin", amount=7, request_id="wound") == ["Tamsin takes 7 damage."]
        assert old.do("undo", request_id="undo-0") == ["Taken back."]
    assert old["Tamsin"]["hp"] == 45
    old.do("redo")
    old.do("redo")
    assert old["Tamsin"]["hp"] == 42


@pytest.mark.parametrize("name", ABOUT["encounters"])
def test_everything_is_undone_to_nothing_and_redone(old, name):
    visit(old, name)
    before, entries = standing(old), ok(old.request("GET", f"{old.path}/log", params={"count": 200}))
    old.do("go_back", entry=entries[0]["id"])
    assert (standing(old), old.log()) == ({}, [])
    while old.send("redo").status_code == 200:
        pass
    assert standing(old) == before


@pytest.mark.parametrize(
    ("name", "answer", "guard", "raider"),
    [
        ("Moving", {"die": 10, "damage": 5}, 30, [[8, 4], 15]),
        ("Striking", {"die": 10, "damage": 5}, 24, [[4, 4], 15]),
        ("Consent", {}, 30, [[4, 4], 20]),
        ("Save", {"die": 15}, 26, [[4, 4], 20]),
        ("Block", {}, 26, [[4, 4], 20]),
    ],
)
def test_a_player_answers_the_prompt_that_was_open_and_its_checkpoint_opens_it_again(old, name, answer, guard, raider):
    visit(old, name, show=True)
    mina = old.players["Mina"]
    assert mina.view()["prompts"][0]["id"] in page(mina)
    mina.answer(True, **answer)
    assert (old.asked, old[f"{name} guard"]["hp"], standing(old)["Raider"]) == (None, guard, raider)
    assert list(old.effects(f"{name} guard")) == {"Consent": ["Gift"], "Block": ["Raised shield"]}.get(name, [])
    (checkpoint,) = ok(old.request("GET", f"{old.path}/checkpoints"))
    ok(old.request("POST", f"{old.path}/checkpoints/{checkpoint['id']}/return"))
    assert (old.asked, standing(old)["Raider"]) == (f"{name} guard", [[4, 4], 20])


def test_a_long_activity_and_an_aura_go_on(old):
    visit(old, "Everything", show=True)
    lines = [line for _turn in range(12) if not old.asked for line in old.do("end_turn", old.active, override=True)]
    assert any("Ritual" in line for line in lines) and [area["name"] for area in old.view()["areas"]] == ["Fumes"]
