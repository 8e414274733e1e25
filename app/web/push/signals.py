"""What people point at, drag and aim, shown live on the other screens. None of it is stored."""

from typing import Literal

from app.encounter.board.fog import is_fogged, known_squares
from app.encounter.board.sight import lights, party_sight
from app.encounter.board.view import Stranger, Viewer
from app.encounter.model.creature import Creature
from app.encounter.model.state import Encounter
from app.encounter.previews import Aiming
from app.rules.space.space import Point
from app.rules.value import Id, Value
from app.web.layers.areas import area_paths
from app.web.render.templates import fragment


class Signal(Value):
    """`look` is the GM's ping, which also brings every camera there. `none` takes back a drag or an aim."""

    signal: Literal["ping", "look", "drag", "aim", "none"]
    at: Point = (0, 0)
    creature: Id | None = None
    target: Id | None = None
    area: Aiming | None = None

    def drawn(self, view: Encounter, sender: Viewer, name: str) -> str:
        """From the view of those who are shown it, so it tells them nothing that they may not know."""
        if self.signal in ("ping", "look"):
            return fragment("previews.ping", self.at, name)
        creature = _in_sight(view, self.area.creature if self.area else self.creature)
        if creature is None or not sender.controls(creature):
            return ""
        if self.signal == "drag" and _may_follow(view, creature, self.at):
            return fragment("previews.dragged", creature, creature.space._replace(at=self.at))
        if self.signal == "aim" and self.area:
            return fragment("previews.area", area_paths(view, self.area.covers(view))[0], "", (), None)
        if self.signal == "aim" and (target := _in_sight(view, self.target)):
            return fragment("previews.pointed", creature.space, target.space)
        return ""


def _in_sight(view: Encounter, id: Id | None) -> Creature | None:
    creature = view.creatures.get(id or "")
    return None if isinstance(creature, Stranger) and creature.marker else creature


def _may_follow(view: Encounter, creature: Creature, at: Point) -> bool:
    space = creature.space._replace(at=at)
    if not known_squares(view, [space.square]):
        return False
    if creature.in_party or not is_fogged(view):
        return True
    return any(sight.shows(space, lights(view.world).all)[0] for sight in party_sight(view.world))
