"""Removed seats, keys that await approval, chat in pages, and where a library's entries came from."""

from alembic import op
from sqlalchemy import Boolean, Column, Float, String, false

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("seat", Column("removed", Boolean, nullable=False, server_default=false()))
    op.add_column("access_key", Column("created", Float))
    op.add_column("access_key", Column("code", String))
    op.drop_index("ix_message_table_id", "message")
    op.create_index("ix_message_order", "message", ["table_id", "created"])
    op.add_column("library_entry", Column("origin", String))
    op.add_column("library_entry", Column("edited", Boolean, nullable=False, server_default=false()))
    op.create_index("ix_library_origin", "library_entry", ["table_id", "origin"])
