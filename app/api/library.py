"""A table's library and its party."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import Field, ValidationError, model_validator

from app.api.access import KEYED, GmsTable, TheHall
from app.encounter.model.ability import Ability
from app.encounter.model.sheet import Sheet, StatBlock
from app.encounter.queries.party import Member
from app.errors import Refusal, malformed
from app.i18n import _
from app.library.foundry.kinds import Kind as Findable
from app.live.campaign import Campaign
from app.live.lane import aside
from app.rules.checks.spelling import TYPED
from app.rules.value import Id, Name, Value
from app.storage.cards import Card, Facets
from app.storage.rereading import block_of
from app.storage.shelf import Shelf, creature_row

router = APIRouter(prefix="/api/tables/{table_id}", tags=["library"], dependencies=KEYED)


class Search(Facets):
    model_config = Value.model_config | {"extra": "ignore"}

    q: str = Field(
        "", max_length=200, description="Words of a name, trait, size, rarity or source. One or two numbers are levels."
    )
    kind: Findable | None = Field(None, description="By default, creatures and hazards.")
    min_level: int = Field(-1, ge=-1, le=30)
    max_level: int = Field(30, ge=-1, le=30)
    count: int = Field(60, ge=1, le=500)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        """A form sends the fields that were left empty too."""
        return {name: value for name, value in given.items() if value != ""} if isinstance(given, dict) else given

    async def cards(self, shelf: Shelf) -> list[Card]:
        levels = self.min_level, self.max_level
        return await asyncio.to_thread(shelf.search, self.kind, self.q, levels, self.count, self)


@router.get("/library")
async def search_library(table: GmsTable, hall: TheHall, search: Annotated[Search, Query()]) -> list[Card]:
    """Among the table's own entries, the host's compendium, and what is built in."""
    return await search.cards(Shelf(hall.database, table.id))


def _blank(block: StatBlock) -> Sheet:
    """Rested, and nobody's. Only a hazard starts unnoticed."""
    sheet = Sheet.model_construct(**block.filled_in().fields_of(StatBlock))
    return sheet.but(
        seat=None, bond=None, hidden="hazard" in sheet.traits, hp=sheet.max_hp, slots=sheet.max_slots, used_today={}
    )


async def _check_spelling(block: StatBlock) -> None:
    """FastAPI validates a body with no context."""
    try:
        await aside(lambda: block.model_validate(block.model_dump(exclude_unset=True), context=TYPED))
    except ValidationError as error:
        raise malformed(error.errors()) from error


@router.post("/library")
async def add_to_library(sheet: StatBlock, table: GmsTable, hall: TheHall, replace: bool = False) -> Card:
    """With `replace`, it takes the place of the home-made creature of its name, if there is one."""
    await _check_spelling(sheet)
    shelf = Shelf(hall.database, table.id)
    earlier = shelf.home_made(sheet.name) if replace else None
    row = creature_row(_blank(sheet), earlier or hall.new_id())
    await (shelf.replace if earlier else shelf.add)([row])
    return shelf.card(row["id"])


class Forms(Value):
    """A spell, action, feat, item or effect, as the abilities that it is."""

    name: str
    forms: list[Ability]


@router.get("/library/{entry_id}", response_model_exclude_defaults=True)
async def read_entry(entry_id: Id, table: GmsTable, hall: TheHall) -> StatBlock | Forms:
    """The sheet of a creature or a hazard, or the forms of anything else."""
    shelf = Shelf(hall.database, table.id)
    found = await asyncio.to_thread(shelf.contents, entry_id)
    return block_of(found) if isinstance(found, Sheet) else Forms(name=shelf.card(entry_id).name, forms=found)


class EntryChanges(StatBlock):
    name: Name = ""
    deleted: bool | None = Field(None, description="A deleted entry is kept, and false brings it back.")


@router.patch("/library/{entry_id}")
async def change_entry(body: EntryChanges, entry_id: Id, table: GmsTable, hall: TheHall) -> Card:
    """Changes only the fields that are given. Changing a built-in creature makes a copy.

    An entry of the compendium is changed for this table alone. What is no creature or hazard can only be deleted and
    brought back. Removing a hero removes its token.
    """
    await _check_spelling(body)
    shelf = Shelf(hall.database, table.id)
    campaign = Campaign(hall, table.id)
    card = shelf.card(entry_id)
    if copy := await asyncio.to_thread(shelf.own_copy, card.id):
        await shelf.keep_copy(copy)
    if body.deleted is not None:
        if card.built_in:
            raise Refusal("built_in", _("A built-in creature cannot be deleted."))
        await (campaign.set_removed if card.kind == "character" else shelf.set_deleted)(card.id, body.deleted)
    if changes := {name: getattr(body, name) for name in body.model_fields_set - {"deleted"}}:
        changes |= {"max_hp": changes["hp"]} if "hp" in changes and "max_hp" not in changes else {}
        old = await asyncio.to_thread(shelf.sheet, card.id)
        sheet = _blank(Sheet.model_validate(dict(old) | changes)).but(imported=old.imported)
        row = creature_row(sheet, hall.new_id() if card.built_in else card.id, card)
        await shelf.replace([row])
        card = shelf.card(row["id"])
    hall.table_changed(table.id)
    return card


@router.get("/party", response_model_exclude_defaults=True, response_model_exclude={"__all__": {"sheet": {"imported"}}})
async def read_party(table: GmsTable, hall: TheHall) -> list[Member]:
    """As it is now, whether or not it is on a board. Each one's `stay` names the encounter that it is in."""
    return await Campaign(hall, table.id).party()
