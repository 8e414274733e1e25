"""What a player may not know never leaves the server."""

import json
import random
import re
from itertools import count

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from app.live.hall import roll
from app.storage.directory import new_id
from tests.support.boards import two_rooms
from tests.support.table import Table, bearer, ok, strike


@pytest.fixture
def mina(gm):
    mina = gm.join()
    gm.add("Archer", [2, 5], seat=mina.seat, initiative=20, strikes=[strike("Bow", range_increment=60)])
    return mina


def test_a_hidden_creature_is_absent_but_for_its_turn(gm, mina):
    goblin = gm.add("Goblin", [4, 5], hidden=True, initiative=30)
    gm.do("start_combat")
    assert (mina.view()["active"], mina.view()["order"]) == (None, [gm.ids["Archer"]])
    everything = json.dumps([mina.view(), mina.log()]) + mina.request("GET", f"/encounters/{gm.encounter['id']}").text
    assert goblin not in everything and "Goblin" not in everything
    assert mina.send("end_turn", "Goblin").json() == mina.send("end_turn", "nobody").json()


def test_walking_into_an_unseen_creature_stops_the_move(gm, mina):
    gm.add("Goblin", [5, 5], hidden=True)
    assert mina.do("move", "Archer", to=[7, 5]) == ["Archer Strides 10 ft.", "Archer runs into something, and stops."]
    assert (mina["Archer"]["at"], mina.names(), mina.refused("undo")) == ([4, 5], ["Archer"], "not_yours")


def test_players_get_a_rough_state_of_health_and_a_masked_name(gm, mina):
    gm.add("Vampire", [5, 5], mask="Butler", hp=40, ac=25, strikes=[strike("Fangs")])
    gm.do("damage", "Vampire", amount=25)
    seen = mina["Vampire"]
    assert (seen["name"], seen["health"]) == ("Butler", "badly-hurt")
    assert not {"hp", "max_hp", "ac", "strikes", "speed", "mask"} & set(seen)
    assert mina.log()[-1] == "Butler takes 25 damage."


def test_only_the_seen_part_of_a_path_is_told(gm, mina):
    gm.wall([5, 0], [5, 5])
    gm.wall([5, 6], [5, 20])
    gm.add("Goblin", [6, 1])
    gm.do("move", "Goblin", to=[6, 9])
    told = ok(mina.request("GET", f"{gm.path}/log"))[-1]["events"][0]
    assert (told["text"], told["path"], mina.names()) == ("Goblin moves.", [[6, 4], [6, 5], [6, 6]], ["Archer"])


def test_a_preview_never_uses_a_secret_door_or_an_unexplored_passage_scenario_12(gm):
    mina = gm.join()
    gm.wall([5, 0], [5, 18])
    door = gm.wall([5, 5], [5, 6], "secret-door")
    gm.add("Archer", [4, 5], seat=mina.seat)
    gm.do("reveal", region=[[5, 3], [9, 3], [9, 8], [5, 8]])
    assert gm.route("Archer", [6, 5]) and not mina.route("Archer", [6, 5])
    assert mina.refused("set_door", door=door, open=True) == "not_found"
    gm.do("set_door", door=door, open=True)
    assert mina.route("Archer", [6, 5])["feet"] == 10


def test_a_door_out_of_sight_stays_as_it_was_last_seen(gm):
    mina = gm.join()
    gm.wall([5, 0], [5, 20])
    gm.wall([9, 0], [9, 20])
    door = gm.wall([9, 5], [9, 6], "door")
    gm.add("Archer", [7, 5], seat=mina.seat)
    gm.do("place_creature", "Archer", at=[2, 5])
    page = mina.request("GET", f"/encounters/{gm.encounter['id']}").text
    gm.do("set_door", door=door, open=True)
    assert door in page and mina.request("GET", f"/encounters/{gm.encounter['id']}").text == page


def test_a_burst_over_an_undetected_creature_shows_it_only_to_the_gm_scenario_13(gm, mina):
    gm.add("Goblin", [8, 5])
    gm.do("set_detection", "Goblin", state="undetected")
    mina.do("place_area", "Archer", shape="burst", feet=10, origin=[8, 5])
    assert (mina.view()["areas"][0]["creatures"], gm.caught()) == ([], {"Goblin"})


def test_a_private_effect_its_expiry_and_its_undo_stay_with_the_gm_scenario_14(gm, mina):
    gm.add("Ogre", [5, 5], initiative=10)
    gm.do("start_combat")
    gm.do("set_condition", "Ogre", name="frightened")
    gm.do("add_effect", name="Rage", source="Archer", target="Ogre", duration={"rounds": 3}, private=True)
    assert (mina["Ogre"]["conditions"], mina.effects("Ogre")) == ({"frightened": 1}, {})
    assert "Rage ends on Ogre: its time ran out." in gm.next(6)
    assert "Rage" not in str(mina.log())
    gm.do("undo")
    assert "Rage" in gm.effects("Ogre") and "Rage" not in str([mina.log(), mina.view()])


def test_a_player_gets_only_the_tiles_that_are_explored(client):
    gm = Table(client, width=None)
    gm.use(gm.upload(two_rooms()))
    mina, picture = gm.join(), f"{gm.path}/pictures/{gm.map()['scene']['picture']['id']}"
    gm.add("Archer", [5, 5], seat=mina.seat)

    def statuses(person):
        return [person.request("GET", picture + part).status_code for part in ("", "/1/1", "/4/1", "/5/1", "/99/1")]

    assert (statuses(gm), statuses(mina)) == ([200, 200, 200, 200, 404], [404, 200, 404, 404, 404])
    gm.do("set_scene", fog=False)
    assert statuses(mina) == statuses(gm)


_IN_THE_OPEN = st.tuples(st.integers(0, 9), st.integers(0, 8))
_SEALED_OFF = st.tuples(st.integers(12, 18), st.integers(1, 8))
_SIZES = st.sampled_from(["tiny", "medium", "large"])


def _command(type, **fields):
    return st.fixed_dictionaries(
        {
            name: value if isinstance(value, st.SearchStrategy) else st.just(value)
            for name, value in {"type": type, **fields}.items()
        }
    )


SECRETS = st.one_of(
    _command(
        "add_creature",
        name="Lurker",
        at=_IN_THE_OPEN,
        size=_SIZES,
        hidden=True,
        initiative=-5,
        light=20,
        reactions=["reactive-strike"],
    ),
    _command("add_creature", name="Sleeper", at=_SEALED_OFF, size=_SIZES, initiative=-5, light=20),
    _command(
        "add_walls",
        walls=st.tuples(_SEALED_OFF, st.sampled_from(["wall", "door"])).map(
            lambda each: [{"from": each[0], "to": [19.5, 9.5], "kind": each[1]}]
        ),
    ),
    _command(
        "add_walls",
        walls=st.floats(0.5, 8).map(lambda y: [{"from": [11, y], "to": [11, y + 1], "kind": "secret-door"}]),
    ),
    _command(
        "paint_terrain",
        squares=st.lists(_SEALED_OFF, max_size=4),
        kind=st.sampled_from(["difficult", "solid", "favourable", "pit"]),
    ),
    _command("add_light", at=_SEALED_OFF),
    _command("draw", points=st.lists(_SEALED_OFF, min_size=1, max_size=3)),
    _command("draw", points=st.lists(_IN_THE_OPEN, min_size=1, max_size=3), private=True),
    _command("place_area", shape="burst", feet=20, origin=_SEALED_OFF),
    _command("place_area", shape="burst", feet=10, origin=_IN_THE_OPEN, private=True, effect={}),
    _command(
        "add_effect",
        name="Curse",
        source="Ogre",
        target=st.sampled_from(["Ogre", "Archer"]),
        duration={"until": ["moves"]},
        private=True,
    ),
    _command(
        "edit_creature",
        creature="Ogre",
        name="Prince",
        perception=9,
        speed=60,
        vision="darkvision",
        strikes=[strike("Claw", reach=15)],
    ),
)
PLAY = st.one_of(
    _command("move", creature="Archer", to=_IN_THE_OPEN | _SEALED_OFF),
    _command("strike", creature="Archer", target="Ogre", strike="Bow"),
    _command("place_area", creature="Archer", shape="burst", feet=30, origin=_IN_THE_OPEN),
    _command("place_area", creature="Archer", shape="emanation", feet=30, effect={}),
    _command("cast", creature="Archer", ability="Fireball", origin=_IN_THE_OPEN, damage=9),
    _command("cast", creature="Archer", ability=st.sampled_from(["Hide", "Bless", "Take Cover"])),
    _command("carry_light", creature="Archer", feet=st.sampled_from([0, 20])),
    _command("set_actions", creature="Archer", actions_left=3),
)


def _all_that_a_player_receives(client, hall, light, steps):
    def with_the_same_ids_and_dice(seed):
        numbers = count()
        hall.new_id, hall.dice = (
            lambda: f"id-{seed}-{next(numbers)}",
            lambda sides: random.Random(seed).randint(1, sides),
        )

    gm = Table(client, 20, 10)
    mina, here = gm.join(), gm.encounter["id"]
    with_the_same_ids_and_dice("set-up")
    gm.do("set_scene", light=light)
    gm.wall([11, 0], [11, 10])
    gm.add("Archer", [1, 5], seat=mina.seat, initiative=20, light=20, strikes=[strike("Bow", range_increment=60)])
    gm.add("Ogre", [7, 5], mask="Brute", initiative=10, ac=15, hp=500)
    gm.do("learn", "Archer", spells=["Fireball", "Bless"])
    gm.do("start_combat")
    questions = [
        {"type": "moves"},
        {"type": "targets", "strike": "Bow"},
        {"type": "area", "shape": "cone", "feet": 60, "direction": "e"},
    ]
    with client.websocket_connect(
        f"/screens/{gm.made['id']}/socket?encounter={here}", headers=bearer(mina.key)
    ) as socket:
        received = [socket.receive_text()]
        for number, (secrets, play) in enumerate(steps):
            with_the_same_ids_and_dice(f"secret{number}")
            for secret, undone in secrets:
                gm.do(**secret)
                if undone:
                    gm.do("undo")
            with_the_same_ids_and_dice(number)
            received.append(mina.send(**play).text)
            received += [mina.request("GET", url).text for url in (gm.path, f"{gm.path}/log", f"/encounters/{here}")]
        for question in questions:
            received.append(
                mina.request("POST", f"/screens/{here}/previews", json=question | {"creature": gm.ids["Archer"]}).text
            )
        for name in ("effect", "activity", "actions", "spells", "history", "palette", "account", "stat-block"):
            received.append(mina.request("GET", f"/dialogs/{here}/{name}?creature={gm.ids['Archer']}").text)
        socket.send_json({"selected": gm.ids["Ogre"], "threats": True})
        while 'id="threats"' not in received[-1]:
            received.append(socket.receive_text())
    # `has` is a digest of the same page's board, in which the seat's id differs.
    received = [re.sub(r"&has=\w+", "", text) for text in received]
    return [text.replace(here, "E").replace(gm.made["id"], "T").replace(mina.seat, "S") for text in received]


@settings(max_examples=settings.default.max_examples // 3)
@given(
    st.sampled_from(["bright", "dark"]),
    st.lists(
        st.tuples(st.lists(st.tuples(SECRETS, st.booleans()), min_size=1, max_size=4), PLAY), min_size=2, max_size=5
    ),
)
def test_encounters_that_differ_only_in_secrets_give_a_player_the_same_bytes(_client, hall, light, steps):
    try:
        with_secrets = _all_that_a_player_receives(_client, hall, light, steps)
        without = _all_that_a_player_receives(_client, hall, light, [([], play) for _, play in steps])
    finally:
        hall.new_id, hall.dice = new_id, roll
    assume(not any("runs into something" in text for text in with_secrets))
    assert "\n".join(with_secrets).split(">") == "\n".join(without).split(">")
