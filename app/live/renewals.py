"""What the report of an import says of a character that was there already."""

from app.encounter.draft import Library
from app.encounter.renewal import changes_between, own_changes
from app.encounter.sheet import Sheet
from app.encounter.sheet_wording import changes_in_words, kept_in_words
from app.i18n import _


def what_changed(old: Sheet | None, new: Sheet, library: Library) -> dict[str, tuple[str, ...]]:
    """The fields of a `Report`. A newcomer has none."""
    if old is None:
        return {}
    changes = changes_in_words(changes_between(old, new, library)) or [_("Nothing has changed.")]
    return {"changes": tuple(changes), "kept": tuple(kept_in_words(own_changes(new, library)))}
