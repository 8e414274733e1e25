import pytest

from app.web.editor.drafts import drawn
from app.web.editor.faults import THEN


@pytest.mark.parametrize(
    ("command", "path", "words"),
    [
        (
            {"type": "learn", "ability": {"name": "Puff", "area": {"shape": "burst"}}},
            "ability.area.feet",
            "Area > Feet",
        ),
        ({"type": "edit_creature", "max_hp": -1}, "max_hp", "Max HP"),
        (
            {"type": "edit_creature", "strikes": [{"name": "Bite", "bonus": 1, "damage": "lots"}]},
            "strikes.0.damage",
            "Strike 1 > Damage",
        ),
        (
            {"type": "learn", "ability": {"name": "Puff", "steps": [{"step": "damage", "damage": "lots"}]}},
            "ability.steps.0.damage.damage",
            "Steps 1 > Damage",
        ),
    ],
)
def test_an_error_names_its_field_by_path_for_programs_and_by_label_for_people(gm, command, path, words):
    body = gm.request("POST", f"{gm.path}/commands", json=command | {"creature": gm.add("Ogre", [1, 1])}).json()
    named, _colon, fault = body["message"].partition(": ")
    assert (named, body["in_words"].replace(THEN, " > ")) == (path, f"{words}: {fault}")


def test_a_route_other_than_a_command_names_its_field_in_words_too(gm):
    body = gm.request("POST", f"{gm.table_path}/encounters", json={"name": "Cave", "width": 0, "height": 5}).json()
    assert body["in_words"] == "Width: it must be at least 1"


@pytest.mark.parametrize(("check", "refused"), [({}, True), ({"save": "will"}, False), ({"roll": "arcana"}, False)])
def test_the_editor_asks_which_save_a_dc_is_for(check, refused):
    checked = {"check": {"dc": 20, **check}}
    for draft in (checked, {"steps": [{"step": "check", **checked}]}):
        fault = drawn(draft).fault
        assert bool(fault and "choose the save" in fault.words) == refused
