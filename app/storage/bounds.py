"""How much an encounter may hold, and how fast a seat may add to the database."""

from time import monotonic

from sqlalchemy import Connection, func, select

from app import limits
from app.errors import TooFast, TooLarge
from app.i18n import _
from app.rules.value import Id
from app.storage.entities import Texts
from app.storage.tables import TABLES

BULKY = ("repertoire", "import", "drawing")
"""The kinds of entity that can be far longer than the rest."""

_ORDINARY = 16_000
_HOUR = 3_600
_entity = TABLES["entity"].c
_paid_off: dict[Id, float] = {}


def check_size(connection: Connection, encounter_id: Id, grown: Texts) -> None:
    """Only growth is refused, so that what is too big already can be made smaller."""
    if not (sizes := [len(text or "") for (kind, _id), text in grown.items() if kind in BULKY]):
        return
    if max(sizes) > limits.ENTITY_BYTES:
        words = _("A creature's spells and abilities may take up at most {limit} MB.")
        raise TooLarge("too_large", words.format(limit=limits.ENTITY_BYTES // 2**20))
    bulky = (_entity.encounter_id == encounter_id) & _entity.kind.in_(BULKY)
    if (connection.scalar(select(func.sum(func.length(_entity.data))).where(bulky)) or 0) > limits.ENCOUNTER_BYTES:
        words = _("An encounter's spells, abilities and drawings may take up at most {limit} MB.")
        raise TooLarge("too_large", words.format(limit=limits.ENCOUNTER_BYTES // 2**20))


def spend(seat: Id, size: int) -> None:
    """A change of an ordinary size is free, so that play goes on whatever else the seat has done."""
    if size > _ORDINARY:
        charge(seat, size)


def charge(seat: Id, size: int) -> None:
    """Against the seat's allowance for the hour."""
    now = monotonic()
    paid_off = max(now, _paid_off.get(seat, now)) + _HOUR * size / limits.SEAT_BYTES_AN_HOUR
    if paid_off - now > _HOUR:
        words = _("A player's large changes may add up to {limit} MB an hour. Wait a while, or ask the GM to do it.")
        raise TooFast("too_fast", words.format(limit=limits.SEAT_BYTES_AN_HOUR // 2**20))
    _paid_off[seat] = paid_off
