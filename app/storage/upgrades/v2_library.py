"""The library's rows say whether they were imported, and whether they have been edited since."""

from hashlib import sha256
from sqlite3 import Connection

from app.storage.upgrades.upgrade import Upgrade

upgrade = Upgrade()


@upgrade.sql_first
def _(database: Connection) -> None:
    """An imported entry's id was the digest of its text, which only an edit changed. Other ids were shorter."""
    database.create_function("digest", 1, lambda data: sha256(data).hexdigest()[:32])
    database.execute(
        "UPDATE library_entry SET origin = '', edited = (id != digest(CAST(data AS BLOB))) WHERE length(id) = 32"
    )
