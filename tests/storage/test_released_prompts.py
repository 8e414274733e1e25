"""A prompt that a release left open comes out as it would have. The files are made by scripts/released_prompts.py."""

import json

import pytest

from app.live.hall import roll
from tests.support.released import RELEASED
from tests.support.server import HOST_KEY
from tests.support.table import Table, bearer, ok

OUTCOMES = json.loads((RELEASED / "prompts.json").read_text())


@pytest.fixture(scope="module")
def gm(_client, hall):
    file = (RELEASED / "prompts.fivefoot").read_bytes()
    hall.dice = lambda sides: sides // 2
    yield Table(_client, None, made=ok(_client.post("/api/tables/import", content=file, headers=bearer(HOST_KEY))))
    hall.dice = roll


@pytest.mark.parametrize("name", OUTCOMES)
def test_an_open_prompt_comes_out_as_it_would_have_in_its_release(gm, name):
    id = next(each["id"] for each in ok(gm.request("GET", gm.table_path))["encounters"] if each["name"] == name)
    gm.show(f"/api/encounters/{id}")
    gm.ids = {each["name"].split()[0]: each["id"] for each in gm.view()["creatures"]}
    go_back = gm.checkpoint()
    for outcome in OUTCOMES[name]:
        for asked, answer in outcome["answers"]:
            assert gm.asked == asked
            gm.answer(**answer)
        now = {gm.name_of(each["id"]): each for each in gm.view()["creatures"]}
        then = outcome["creatures"]
        assert {who: {field: now[who][field] for field in then[who]} for who in then} == then
        assert gm.asked == outcome["then"]
        go_back()
