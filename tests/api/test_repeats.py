"""A request whose answer was lost can be sent again."""

from concurrent.futures import ThreadPoolExecutor

from fastapi.testclient import TestClient

from app.live.hall import Hall
from app.server import create_app
from app.settings import Settings
from tests.support.server import HOST_KEY
from tests.support.table import Table, bearer, ok


def post(client, path, key, body=None, request="first"):
    return client.post(path, json=body, headers=bearer(key) | {"idempotency-key": request})


def test_a_creating_request_applies_once_even_while_the_first_is_running(gm, client):
    creating = {
        "/api/tables": {"name": "Again"},
        f"{gm.table_path}/encounters": {"name": "Again", "width": 5, "height": 5},
        f"{gm.table_path}/library": {"name": "Again"},
        f"{gm.table_path}/link": None,
        f"{gm.path}/copy": None,
        f"{gm.path}/checkpoints": {"name": "Again"},
        "/api/join": {"invite": gm.made["invite"], "name": "Again"},
    }
    with ThreadPoolExecutor(2) as pool:
        for path, body in creating.items():
            sent = [pool.submit(post, client, path, HOST_KEY, body) for _ in range(2)]
            assert ok(sent[0].result()) == ok(sent[1].result()) == ok(post(client, path, HOST_KEY, body)), path
    assert len(ok(gm.request("GET", gm.table_path))["encounters"]) == 3
    ok(post(client, f"{gm.path}/copy", HOST_KEY, request="second"))
    assert len(ok(gm.request("GET", gm.table_path))["encounters"]) == 4


def test_nobody_gets_the_answer_to_anothers_request(gm, client):
    ok(post(client, f"{gm.table_path}/link", gm.key))
    assert post(client, f"{gm.table_path}/link", gm.join().key).status_code == 403
    ok(post(client, "/api/join", "", {"invite": gm.made["invite"], "name": "Joon"}))
    assert post(client, "/api/join", "", {"invite": "guess", "name": "Joon"}).json()["code"] == "key_reused"


def test_a_refused_request_can_be_put_right_under_the_same_key(gm, client):
    path = f"{gm.path}/checkpoints"
    assert [post(client, path, gm.key, {"name": name}).status_code for name in ("", "Named")] == [422, 200]


def test_a_line_of_chat_is_posted_and_rolled_once_even_across_a_restart(tmp_path):
    made, line, answers = None, {"text": "/r 20d20", "request_id": "1"}, []
    for _start in range(2):
        with TestClient(create_app(Hall(Settings(data=tmp_path, host_key=HOST_KEY)))) as client:
            gm = Table(client, width=None, made=made)
            made, chat = gm.made, f"{gm.table_path}/chat"
            answers.append(ok(gm.request("POST", chat, json=line)))
            if len(answers) == 2:
                theirs = ok(gm.join().request("POST", chat, json=line))
                assert answers[0] == answers[1] and ok(gm.request("GET", chat)) == [answers[0], theirs]
