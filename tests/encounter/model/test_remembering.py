"""The mode that recomputes remembered values notices a stale one."""

from app.encounter.board.geometry import layout
from app.encounter.model.creature import Creature
from app.encounter.model.scene import MapWall, Scene
from app.encounter.model.state import Encounter, remembered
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
