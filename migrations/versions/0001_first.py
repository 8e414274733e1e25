"""The first schema."""

from alembic import op
from sqlalchemy import Boolean, Column, Float, ForeignKey, Integer, LargeBinary, String

revision = "0001"
down_revision = None


def _required(name, kind=String, *more, **options):
    return Column(name, kind, *more, nullable=False, **options)


def _key(name, kind=String, *more):
    return _required(name, kind, *more, primary_key=True)


def _of_table(**options):
    return _required("table_id", String, ForeignKey("game_table.id"), **options)


def _of_encounter():
    return _key("encounter_id", String, ForeignKey("encounter.id", ondelete="CASCADE"))


def upgrade() -> None:
    op.create_table(
        "game_table",
        _key("id"),
        _required("name"),
        _required("invite", unique=True),
        Column("shown", String),
        Column("party_in", String),
        _required("ready", Boolean),
        _required("deleted", Boolean),
        _required("created", Float),
    )
    op.create_table(
        "seat",
        _key("id"),
        _of_table(index=True),
        _required("name"),
        _required("vacant", Boolean),
        _required("created", Float),
    )
    op.create_table(
        "access_key", _key("digest"), _of_table(), Column("seat_id", String, ForeignKey("seat.id", ondelete="CASCADE"))
    )
    op.create_table(
        "encounter",
        _key("id"),
        _of_table(index=True),
        _required("name"),
        _required("ready", Boolean),
        _required("deleted", Boolean),
        _required("created", Float),
    )
    op.create_table("entity", _of_encounter(), _key("kind"), _key("id"), _required("data"))
    op.create_table(
        "entry",
        _of_encounter(),
        _key("number", Integer),
        _required("id"),
        _required("public", Boolean),
        _required("entry"),
        _required("swap"),
    )
    op.create_table("head", _of_encounter(), _required("undone_from", Integer))
    op.create_table("receipt", _of_encounter(), _key("sender"), _key("request_id"), _required("answer"))
    op.create_table(
        "message",
        _key("id"),
        _of_table(index=True),
        _required("sender"),
        *(Column(name, String) for name in ("sender_name", "to", "to_name", "roll")),
        _required("text"),
        _required("secret", Boolean),
        _required("created", Float),
    )
    op.create_table(
        "checkpoint", _of_encounter(), _key("id"), _required("name"), _required("created", Float), _required("data")
    )
    op.create_table(
        "library_entry",
        _of_table(primary_key=True),
        _key("id"),
        *map(_required, ("kind", "name", "words")),
        _required("level", Integer),
        _required("deleted", Boolean),
        _required("created", Float),
        *map(_required, ("card", "data")),
    )
    op.create_index(
        "ix_library_search", "library_entry", ["table_id", "kind", "deleted", "words", "level", "name", "id"]
    )
    op.create_table("portrait", _key("id"), _of_table(primary_key=True, index=True), _required("data", LargeBinary))
