"""A little of an encounter, read from its rows without opening it."""

from collections.abc import Iterable

from sqlalchemy import func, select

from app.encounter.model.state import Encounter
from app.encounter.queries.party import Member, Roster
from app.rules.value import Id
from app.storage.database import Database
from app.storage.entities import state_in
from app.storage.shelf import Shelf
from app.storage.tables import TABLES, TableRow

_entity, _entry, _head = (TABLES[name].c for name in ("entity", "entry", "head"))


def glance(database: Database, encounter_id: Id, kinds: Iterable[str]) -> Encounter:
    """It has only the entities of those kinds."""
    wanted = (_entity.encounter_id == encounter_id) & _entity.kind.in_(kinds)
    with database.engine.connect() as connection:
        return state_in(connection.execute(select(_entity.kind, _entity.id, _entity.data).where(wanted))).state


def version_of(database: Database, encounter_id: Id) -> str:
    """The last entry that stands, which differs whenever the encounter does."""
    undone = select(_head.undone_from).where(_head.encounter_id == encounter_id).scalar_subquery()
    standing = (_entry.encounter_id == encounter_id) & (_entry.number < func.coalesce(undone, _entry.number + 1))
    with database.engine.connect() as connection:
        return connection.scalar(select(_entry.id).where(standing).order_by(_entry.number.desc()).limit(1)) or "new"


def party_at_a_glance(database: Database, table: TableRow) -> list[Member]:
    """Those who travel together, with their present figures but without their abilities and effects."""
    stored = Shelf(database, table.id).party()
    members = [each for each in Roster(stored).coloured(stored) if not (each.removed or each.stay.apart)]
    places = [each.stay.encounter or table.party_in for each in members]
    states = {place: glance(database, place, ("creature", "offstage")) for place in set(places) if place}
    now = (each.now(states[place]) if place else each for each, place in zip(members, places, strict=True))
    return list(filter(None, now))
