from contextlib import closing, suppress

import pytest

from app.encounter.movement import moving
from app.errors import Problem
from tests.support.game import Game
from tests.support.table import ok, strike


def _set_the_scene(game, fog):
    game.do(type="set_scene", fog=fog)
    game.do(type="add_walls", walls=[{"from": [4, 2], "to": [4, 6]}])
    game.do(type="paint_terrain", squares=[[6, 1], [6, 2]], kind="hazardous", damage="1d4 fire")
    sheet = {"ac": 15, "hp": 500, "strikes": [strike()], "speed": 15}
    game.do(type="add_creature", name="Hero", at=[0, 0], side="party", initiative=9, **sheet)
    game.do(type="add_creature", name="Ogre", at=[6, 6], size="large", reactions=["reactive-strike"], **sheet)
    game.do(type="add_creature", name="Lurker", at=[3, 1], hidden=True)
    ward = {"modifiers": [{"to": "ac", "value": 1}]}
    game.do(type="place_area", shape="burst", origin=[2, 5], feet=10, name="Ward", effect=ward)
    game.do(type="start_combat")


def played(fog):
    with closing(Game(3)) as game:
        _set_the_scene(game, fog)
        (hero, ogre, _lurker), history = game.state.creatures, []
        for _move in range(30):
            mover, to = game.rng.choice([hero, hero, ogre]), [game.rng.randrange(8), game.rng.randrange(8)]
            with suppress(Problem):
                game.do(type="move", creature=mover, to=to, override=mover == ogre)
            history.append((game.state.entities(), game.room._log[-1].events))
            while prompt := game.state.pending.prompt:
                game.do(type="answer", prompt=prompt.id, accept=False)
            game.do(type="set_actions", creature=hero, actions_left=3)
        return history


@pytest.mark.parametrize("fog", [False, True])
def test_squares_that_are_passed_in_one_write_come_to_the_same_as_one_at_a_time(monkeypatch, fog):
    passes, pass_over = [], moving.Trail.pass_over
    monkeypatch.setattr(moving.Trail, "pass_over", lambda *given: passes.append(pass_over(*given)))
    at_once = played(fog)
    monkeypatch.setattr(moving, "uneventful_steps", lambda *_: 0)
    assert len(passes) > 10 and played(fog) == at_once
    assert {"damaged", "effect_began", "effect_ended"} <= {event.type for _state, events in at_once for event in events}


@pytest.mark.parametrize("condition", ["hidden", "undetected"])
def test_a_foe_is_seen_on_the_squares_that_it_passes_once_it_has_come_into_plain_view(gm, monkeypatch, condition):
    mina = gm.join()
    gm.add("Hero", [0, 0], seat=mina.seat)
    gm.add("Ogre", [5, 5])
    gm.do("set_scene", fog=False)
    gm.do("place_area", shape="burst", origin=[5, 5], feet=5, name="Smoke", effect={"conditions": {condition: 1}})
    gm.do("move", "Ogre", to=[10, 5])
    at_once = ok(mina.request("GET", f"{gm.path}/log"))[-1]["events"]
    gm.do("undo")
    monkeypatch.setattr(moving, "uneventful_steps", lambda *_: 0)
    gm.do("move", "Ogre", to=[10, 5])
    assert at_once == ok(mina.request("GET", f"{gm.path}/log"))[-1]["events"]
