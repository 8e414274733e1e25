"""The mode that recomputes remembered values notices a stale one."""

from unittest.mock import patch

from app.encounter.board.geometry import layout
from app.encounter.model.creature import Creature, Swing
from app.encounter.model.scene import MapWall, Scene
from app.encounter.model.state import Encounter, ids_where, remembered
from app.rules.space.layout import Layout
from tests.support.recomputing import recomputed

EMPTY = Scene(width=9, height=9)


def test_a_value_that_rests_on_more_than_it_declares_is_found_stale():
    @remembered(lambda state: state.walls.version)
    def headcount(state):
        return len(state.creatures)

    state = Encounter.of([EMPTY])
    with recomputed() as stale:
        assert (headcount(state), headcount(state), stale) == (0, 0, [])
        headcount(state.changed({("creature", "a"): Creature(id="a", serial=1, name="Rat", at=(0, 0))}))
    assert stale == [f"{__name__}.headcount"]


def test_a_layout_that_is_wrongly_made_from_an_earlier_one_is_found_stale():
    door = MapWall.model_validate({"id": "a", "from": (0, 0), "to": (1, 0), "kind": "door"})
    state = Encounter.of([EMPTY, door])
    state.memory[Layout] = {"last": (dict(state.walls), Layout())}
    with recomputed() as stale:
        layout(state)
    assert stale == ["app.encounter.board.geometry.layout"]


def test_a_swing_leaves_the_lineup_and_a_death_is_sieved_alone():
    asked = []

    def is_dead(creature):
        asked.append(creature.id)
        return creature.dead

    rat, bat = (Creature(id=name, serial=1, name=name, at=(0, 0)) for name in ("rat", "bat"))
    state = Encounter.of([EMPTY, rat, bat])
    swung = state.changed({("creature", "rat"): rat.but(swings=(Swing(weapon="Jaws", target="bat", missed=False),))})
    assert swung.creatures.lineup is state.creatures.lineup
    assert ids_where(swung, is_dead) == []
    asked.clear()
    with patch("app.encounter.model.state.on_for_each", None), patch("app.encounter.model.state.on_recall", None):
        assert ids_where(swung.changed({("creature", "bat"): bat.but(dead=True)}), is_dead) == asked == ["bat"]
