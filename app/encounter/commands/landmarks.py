"""Setting stairs, chests and notes on the map. `erase` removes them."""

from typing import Any, Literal, TypeVar

from pydantic import Field

from app import limits
from app.encounter.commands.base import Change
from app.encounter.draft import Draft
from app.encounter.model.belongings import Coins, Count, tallied
from app.encounter.model.collection import Entities
from app.encounter.model.landmarks import Chest, Landmark, MapNote, PictureId, Prose, Stairs
from app.encounter.turns.entering import on_the_map
from app.errors import Malformed
from app.i18n import _
from app.rules.space.space import Space, Square
from app.rules.value import Id, Name, Value

L = TypeVar("L", bound=Landmark)


class _SetLandmark(Change):
    id: Id | None = Field(None, description="One to change, in the fields that are given. Without it, one is added.")
    at: Square | None = None
    name: Name | None = None

    def _set(self, draft: Draft, kind: type[L], among: Entities[L], **more: Any) -> L:
        given = {name: value for name, value in self.fields_of(kind).items() if name in self.model_fields_set} | more
        given = {name: value for name, value in given.items() if value or not kind.model_fields[name].is_required()}
        fields = (dict(among.need(self.id)) if self.id else draft.numbered(among, limits.LANDMARKS)) | given
        if missing := [name for name, each in kind.model_fields.items() if each.is_required() and name not in fields]:
            raise Malformed("malformed", _("A new one needs “{field}”.").format(field=missing[0]))
        landmark = draft.put(kind(**fields))
        on_the_map(draft, landmark.space)
        draft.created = None if self.id else landmark.id
        draft.tell("map", what=kind.__name__.removeprefix("Map").lower(), secret=True)
        return landmark


class SetStairs(_SetLandmark):
    """Players see them once their square is explored, and are not told where they lead."""

    type: Literal["set_stairs"]
    to: Square | None = None
    encounter: Id | None = Field(None, description="The map that `to` is on. By default it is this one.")
    one_way: bool = Field(False, description="Otherwise, taking them puts stairs that lead back where they end.")
    hidden: bool = False

    def apply(self, draft: Draft) -> None:
        leads = {"encounter": None if self.encounter == draft.context.encounter else self.encounter} if self.to else {}
        if self.encounter and not self.to:
            raise Malformed("malformed", _("Say which square of that map the stairs lead to."))
        stairs = self._set(draft, Stairs, draft.stairs, **leads)
        if not stairs.encounter:
            on_the_map(draft, Space(stairs.to))


class Stock(Value):
    name: Name
    count: Count = 1


class SetChest(_SetLandmark):
    """Players see it once its square is explored, and what it holds when they can loot it."""

    type: Literal["set_chest"]
    items: tuple[Stock, ...] | None = Field(None, max_length=limits.ITEMS)
    coins: Coins = Coins()
    locked: bool = False
    hidden: bool = False

    def apply(self, draft: Draft) -> None:
        stock = {} if self.items is None else {"inventory": tallied((each.name, each.count) for each in self.items)}
        self._set(draft, Chest, draft.chests, **stock)


class SetNote(_SetLandmark):
    """Players never learn of it."""

    type: Literal["set_note"]
    text: Prose = Field("", description="On the GM's screen, its checks and damage are buttons.")
    handout: Prose = Field("", description="A text that is ready for `show_handout`.")
    picture: PictureId | None = Field(None, description="So is this, from `POST /api/tables/{id}/pictures`.")

    def apply(self, draft: Draft) -> None:
        self._set(draft, MapNote, draft.notes)
