"""Named copies of an encounter's whole state. They lie outside its history, so no undo can lose one."""

import json
import time

from sqlalchemy import delete, insert, select

from app import limits
from app.encounter.model.entity import Entity
from app.errors import NotFound, TooLarge
from app.i18n import _
from app.rules.value import Id, Name, Value
from app.storage.database import Database
from app.storage.directory import new_id
from app.storage.entities import entity_in
from app.storage.journal import EntityData
from app.storage.loading import or_refused
from app.storage.tables import TABLES

_checkpoint = TABLES["checkpoint"]


class Checkpoint(Value):
    id: Id
    name: Name
    created: float


class Checkpoints:
    def __init__(self, database: Database, encounter_id: Id) -> None:
        self._database, self._id = database, encounter_id
        self._here = _checkpoint.c.encounter_id == encounter_id

    def all(self) -> list[Checkpoint]:
        query = (
            select(_checkpoint.c.id, _checkpoint.c.name, _checkpoint.c.created)
            .where(self._here)
            .order_by(_checkpoint.c.created)
        )
        with self._database.engine.connect() as connection:
            return [Checkpoint(**row) for row in connection.execute(query).mappings()]

    def entities(self, id: Id) -> tuple[Entity, ...]:
        with self._database.engine.connect() as connection:
            data = connection.scalar(select(_checkpoint.c.data).where(self._here, _checkpoint.c.id == id))
        if data is None:
            raise NotFound("no_such_checkpoint", _("There is no such checkpoint."))
        with or_refused():
            return tuple(entity_in(kind, entity) for kind, entity in json.loads(data))

    async def add(self, name: str, rows: list[EntityData]) -> Checkpoint:
        if len(self.all()) >= limits.CHECKPOINTS:
            raise TooLarge(
                "too_many", _("An encounter holds at most {limit} of these.").format(limit=limits.CHECKPOINTS)
            )
        checkpoint = Checkpoint(id=new_id(), name=name, created=time.time())
        data = ",".join(f'["{kind}",{entity}]' for kind, _id, entity in rows)
        statement = insert(_checkpoint).values(encounter_id=self._id, data=f"[{data}]", **dict(checkpoint))
        await self._database.write(lambda connection: connection.execute(statement), long=True)
        return checkpoint

    async def remove(self, id: Id) -> None:
        statement = delete(_checkpoint).where(self._here, _checkpoint.c.id == id)
        await self._database.write(lambda connection: connection.execute(statement))
