"""One file gives every table its creatures, spells, feats and items."""

import json
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient
from typer.testing import CliRunner

from app import limits
from app.cli import cli
from app.encounter.model.ability import Ability
from app.encounter.model.passage import Passage
from app.encounter.model.rule import Modify
from app.encounter.turns.entering import written_out
from app.library.foundry.links import among, linked, localized
from app.live import releases
from app.live.hall import Hall
from app.server import create_app
from app.settings import Settings
from app.storage import backups
from app.storage.compendium import Compendium
from app.storage.folder import DataFolder
from tests.support.files import caster, character, melee, npc, spell, zipped
from tests.support.releases import MARSH, drake, feat, published, release
from tests.support.server import HOST_KEY
from tests.support.table import Table, bearer, ok


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    """A compendium would reach every other test's table."""
    return Hall(Settings(data=tmp_path_factory.mktemp("data"), host_key=HOST_KEY))


@pytest.fixture(scope="module")
def client(hall):
    with TestClient(create_app(hall), client=("127.0.0.1", 1)) as client:
        yield client


@pytest.fixture
def gm(client, hall):
    yield (table := Table(client))
    ok(table.request("PATCH", table.table_path, json={"deleted": True}))
    hall.database.compendium.path.unlink(missing_ok=True)


@pytest.fixture
def drop(client):
    def drop(data=None):
        return ok(client.post("/api/compendium", content=data or release(), headers=bearer(HOST_KEY)))["files"][0]

    return drop


def found(gm, q="", **params):
    cards = ok(gm.request("GET", f"{gm.table_path}/library", params={"q": q, **params}))
    return [each for each in cards if not each["built_in"]]


def only(gm, q, **params):
    (card,) = found(gm, q, **params)
    return card["id"]


def ability(sheet, name):
    return next(each for each in sheet["abilities"] if each["name"] == name)


def test_the_report_counts_what_came_in_and_says_in_one_line_what_was_skipped(gm, drop):
    report = drop(release(broken=b"[{"))
    assert report["counts"] == {"creature": 2, "spell": 1, "action": 1, "feat": 1, "item": 1, "effect": 1}
    skipped, broken = report["warnings"]
    assert "journals 1, vehicle 1" in skipped and broken.startswith("packs/broken.json")


def test_an_empty_library_says_where_to_get_the_file(gm, drop):
    results = f"/dialogs/{gm.encounter['id']}/library"
    assert "github.com/foundryvtt/pf2e/releases" in gm.request("GET", results).text
    drop()
    assert "github.com" not in gm.request("GET", results).text


def test_only_the_host_can_drop_it_on_a_table_and_then_sees_progress(gm, client):
    refused = gm.upload(release(), "json-assets.zip")
    assert refused.status_code == 403 and "Ask the host" in refused.json()["message"] and not found(gm)
    headers = bearer(HOST_KEY) | {"accept": "text/event-stream"}
    events = client.post(f"{gm.table_path}/imports", content=release(), headers=headers).text.split("data: ")[1:]
    assert json.loads(events[0])["total"] == 100 and json.loads(events[-1])["files"][0]["kind"] == "compendium"
    assert len(found(gm)) == 2


@pytest.mark.parametrize("data", [b"words", zipped({"a.json": npc()}), zipped({"packs/a.json": [3]}), release()[:-99]])
def test_a_bad_file_leaves_the_compendium_as_it_was(gm, drop, client, data):
    drop()
    assert client.post("/api/compendium", content=data, headers=bearer(HOST_KEY)).status_code == 422
    assert len(found(gm)) == 2


def test_a_link_leads_to_its_document_by_id_or_name_and_a_key_to_its_text(gm, drop, hall):
    drop()
    with among(hall.database.compendium):
        for link in ("feats-srd.Item.MarshLegs", "moved.Item.MarshLegs", "feats-srd.Item.Marsh Legs"):
            assert linked(f"Compendium.pf2e.{link}")["name"] == "Marsh Legs"
        assert linked("Compendium.pf2e.spells-srd.Item.Marsh Legs") is None
        assert localized("GAME.Glossary.Hiss") == "<p>Steam escapes loudly.</p>"
    assert localized("GAME.Glossary.Hiss") is None


def test_it_is_searched_by_name_trait_level_size_source_and_rarity(gm, drop):
    drop()
    heron = ({"q": "ero"}, {"q": "animal"}, {"q": "9"}, {"q": "small"}, {"q": "rare marsh"}, {"trait": "animal"})
    heron += ({"min_level": 5}, {"size": "small"}, {"rarity": "rare"}, {"source": "marsh 2"})
    drakes = ({"source": MARSH}, {"trait": "water, dragon"}, {"q": "common"}, {"max_level": 4, "size": ""})
    for name, searches in {"Reed Heron": heron, "Kettle Drake": drakes}.items():
        assert [[each["name"] for each in found(gm, **search)] for search in searches] == [[name]] * len(searches)
    assert not found(gm, "arsh") and not found(gm, trait="drag")


def test_a_name_comes_before_a_trait_however_many_have_the_trait(gm, drop):
    drop(release(*(published(npc(name)) for name in ("Adder", "Asp", "Zinc Water", "Waterling"))))
    assert [each["name"] for each in found(gm, "water", count=2)] == ["Waterling", "Zinc Water"]


def test_a_creature_goes_on_the_board_and_the_rest_is_given_to_it(gm, drop):
    drop()
    gm.ids["Kettle Drake"] = ok(gm.send("add_from_library", entry=only(gm, "kettle"), at=[2, 2]))["created"]
    for kind in ("spell", "action", "feat", "item", "effect"):
        gm.do("give_from_library", "Kettle Drake", entry=(id := only(gm, "", kind=kind, source=MARSH)))
        assert gm.entry(id)["name"] in gm.request("GET", f"/dialogs/{gm.encounter['id']}/stat-block?entry={id}").text
    names = {each["name"] for each in gm["Kettle Drake"]["abilities"]}
    assert names == {"Hiss", "Hailstone", "Wade", "Marsh Legs", "Reed Cloak"}
    assert list(gm.effects("Kettle Drake")) == ["Damp"]
    assert gm.send("add_from_library", entry=id, at=[2, 2]).json()["code"] == "not_a_creature"
    assert gm.send("give_from_library", "Kettle Drake", entry=only(gm, "kettle")).json()["code"] == "not_a_gift"


def test_a_hazard_is_found_with_the_creatures_and_placed_unnoticed(gm, drop):
    pit = published(npc("Peat Hole", melee("Spike"))) | {"type": "hazard"}
    pit["system"]["attributes"]["stealth"] = {"value": 9}
    drop(release(pit))
    assert only(gm, "peat") == only(gm, "", kind="hazard") and not found(gm, "peat", kind="creature")
    gm.entry(only(gm, "peat"), hp=5)
    gm.do("add_from_library", entry=only(gm, "peat"), at=[2, 2])
    assert (gm.names(), gm.join().names()) == (["Peat Hole"], [])


def test_a_newer_release_updates_entries_and_keeps_one_tables_edits_and_deletions(gm, drop, client):
    drop()
    id, heron, other = only(gm, "kettle"), only(gm, "heron"), Table(client)
    gm.entry(id, hp=99)
    ok(gm.request("PATCH", f"{gm.table_path}/library/{heron}", json={"deleted": True}))
    assert (only(gm, ""), len(found(other))) == (id, 2)
    drop(release(drake(ac={"value": 23}, hp={"max": 70}, level=5), published(npc("Reed Heron"))))
    assert [(each.entry(id)["ac"], each.entry(id)["hp"]) for each in (gm, other)] == [(23, 99), (23, 70)]
    assert only(gm, "") == only(gm, "5") == id


def test_a_release_drops_what_its_packs_have_lost_and_leaves_other_packs(gm, drop):
    drop()
    drop(zipped({"packs/marsh-bestiary.json": [drake()]}))
    assert only(gm, "") == only(gm, "kettle") and only(gm, "hail", kind="spell")
    drop(zipped({"packs/renamed.json": [drake()]}))
    assert only(gm, "kettle")


@pytest.mark.parametrize("before", [True, False])
def test_a_file_that_the_compendium_has_too_is_one_entry_and_a_house_version_is_another(gm, drop, before):
    before or drop()
    id = gm.imports(drake())["id"]
    before and drop()
    assert only(gm, "kettle") == id
    house = gm.imports(published(npc("Kettle Drake", melee("Tail"))))["id"]
    drop(release(drake(ac={"value": 23})))
    assert {each["id"]: gm.entry(each["id"])["ac"] for each in found(gm, "kettle")} == {id: 23, house: 20}


@pytest.mark.parametrize("edits", [{}, {"hp": 99}])
def test_what_an_older_version_imported_gains_the_new_rules_with_no_twin(gm, drop, hall, edits):
    id = gm.imports(drake())["id"]
    older = "document = NULL, data = json_set(data, '$.abilities[0].actions', 3)"
    with hall.database.engine.begin() as connection:
        connection.exec_driver_sql(f"UPDATE library_entry SET {older} WHERE table_id = ?", (gm.made["id"],))
    assert ability(gm.entry(id, **edits), "Hiss")["actions"] == 3
    drop()
    now = gm.entry(only(gm, "kettle"))
    assert (ability(now, "Hiss")["actions"], now["hp"]) == (2, edits.get("hp", 60))


WHOLE = Passage(text="It helps.", accounted_for=True)
WIZARD = character(spellCasters=[caster("Hailstone")])


def hailstone(gm):
    return ability(ok(gm.request("GET", f"{gm.table_path}/party"))[0]["sheet"], "Hailstone").get("damage")


def test_a_character_that_comes_second_has_its_rules_and_its_report_says_nothing_else(gm, drop):
    drop()
    assert "Hailstone" not in " ".join(gm.imports(WIZARD)["warnings"]) and hailstone(gm) == "2d6 cold"


@pytest.mark.parametrize("alone", [True, False])
def test_a_character_in_the_roster_finds_its_rules_when_they_come(gm, drop, alone):
    assert "Left as text: Hailstone." in gm.imports(WIZARD)["warnings"]
    gm.imports(spell()) if alone else drop()
    assert hailstone(gm) == "2d6 cold"


@pytest.mark.parametrize("offstage", [True, False])
def test_a_character_in_an_encounter_finds_its_rules_and_that_can_be_undone(gm, drop, hall, client, offstage):
    gm.ids["Tamsin"] = gm.imports(WIZARD)["id"]
    gm.do("add_party", at=[1, 1])
    offstage and gm.do("remove_creature", "Tamsin")
    drop()
    assert hailstone(gm) == "2d6 cold" and "Tamsin's spells, feats and items have found their rules." in gm.log()
    gm.do("undo")
    client.portal.call(releases.catch_up, hall)
    assert hailstone(gm) is None


def test_a_characters_items_find_their_text_and_so_do_its_built_in_feats(gm, drop):
    gm.imports(character(equipment=[["Reed Cloak", 1, "Invested"], ["Soap", 1]], feats=[["Sudden Charge"]]))
    drop(release(feats=[feat("Sudden Charge", "<p>Run, and swing.</p>")]))
    sheet = ok(gm.request("GET", f"{gm.table_path}/party"))[0]["sheet"]
    cloak, soap, charge = (ability(sheet, name) for name in ("Reed Cloak", "Soap", "Sudden Charge"))
    assert (cloak["description"][0]["text"], cloak["traits"], soap["name_only"]) == ("It helps.", ["item"], True)
    assert charge["description"][0]["text"] == "Run, and swing." and charge["steps"]


@pytest.mark.parametrize("first", [True, False])
def test_a_characters_feat_gets_its_rules_and_its_speed_is_not_raised_twice(gm, drop, first):
    bonuses = [{"key": "FlatModifier", "selector": each, "value": 5} for each in ("initiative", "speed")]
    file = release(feats=[feat("Marsh Legs", "<p>It helps.</p>", *bonuses)])
    first and drop(file)
    report = gm.imports(character(feats=[["Marsh Legs"]]))
    assert ("Not automated: Marsh Legs." in report["warnings"]) != first
    first or drop(file)
    sheet = ok(gm.request("GET", f"{gm.table_path}/party"))[0]["sheet"]
    assert [each["to"] for each in ability(sheet, "Marsh Legs")["rules"]] == ["initiative"]


def test_a_feat_does_not_add_again_what_a_characters_totals_hold():
    counted = [Modify(to="speed", value=5), Modify(to="ac", value=1, when=("armor:category:light",))]
    counted += [Modify(to="damage", value=2, when=("item:trait:unarmed", {"gte": ["whether:item-rank", 2]}))]
    in_play = (Modify(to="initiative", value=2), Modify(to="save", value=1, when=("item:trait:fear",)))
    read = Ability(name="Marsh Legs", passive=True, rules=(*counted, *in_play), description=(WHOLE,))
    library = SimpleNamespace(imported=lambda kind, name: [read])
    (found,) = written_out([Ability(name="Marsh Legs", passive=True, name_only=True)], library)
    assert (found.rules, read.automation, found.automation) == (in_play, "full", "part")


def test_a_spell_stays_a_name_where_its_forms_would_pass_the_limit():
    others = [Ability(name=f"Trick {number}") for number in range(limits.ABILITIES - 1)]
    named = Ability(name="Sleet", rank=1, name_only=True)
    library = SimpleNamespace(spell=lambda name: [Ability(name=f"Sleet ({way})", rank=1) for way in ("near", "far")])
    assert written_out([named, *others], library)[0] == named
    assert written_out([named, *others[1:]], library)[1].name == "Sleet (far)"


def test_a_character_imported_again_gains_a_newer_releases_rules(gm, drop):
    gm.imports(WIZARD)
    drop()
    drop(release(spells=[spell(damage={"0": {"formula": "3d6", "type": "cold"}})]))
    assert not gm.imports(WIZARD)["kept"] and hailstone(gm) == "3d6 cold"


def test_an_export_needs_no_compendium_for_what_its_table_uses(gm, drop, hall, client):
    gm.imports(WIZARD)
    drop()
    gm.entry(id := only(gm, "kettle"), hp=99)
    file = gm.request("GET", f"{gm.table_path}/export").content
    hall.database.compendium.path.unlink()
    made = ok(client.post("/api/tables/import", content=file, headers=bearer(HOST_KEY)))
    there = f"/api/tables/{made['id']}"
    sheet, party = (ok(client.get(there + each, headers=bearer(HOST_KEY))) for each in (f"/library/{id}", "/party"))
    assert (sheet["hp"], ability(party[0]["sheet"], "Hailstone")["damage"]) == (99, "2d6 cold")


def test_the_command_imports_beside_a_running_server_and_a_backup_carries_it(gm, hall, client, tmp_path):
    gm.imports(WIZARD)
    (tmp_path / "assets.zip").write_bytes(release())
    said = CliRunner().invoke(cli, ["import", str(tmp_path / "assets.zip"), "--data", str(hall.folder.path)])
    assert "Creatures 2, Spells 1" in said.output and only(gm, "kettle")
    client.portal.call(releases.catch_up, hall)
    assert hailstone(gm) == "2d6 cold"
    backups.back_up(hall.folder, tmp_path / "backup")
    backups.restore(DataFolder(tmp_path / "restored"), tmp_path / "backup")
    assert Compendium(tmp_path / "restored").count() == 7


def test_a_document_that_cannot_be_read_says_why_and_spoils_no_other(gm, drop):
    drop(release(drake(), published(npc("Mudlark", ac={"value": "high"}))))
    refused = gm.send("add_from_library", entry=only(gm, "mudlark"), at=[1, 1])
    assert refused.status_code == 422 and "ac" in refused.json()["message"] and gm.entry(only(gm, "kettle"))


def test_the_report_calls_only_what_has_no_rules_text(gm):
    report = gm.imports(npc("Bog", *drake()["items"], hp={"max": 9, "details": "in two halves"}))
    assert report["warnings"] == ["Left as text: Hiss."]
