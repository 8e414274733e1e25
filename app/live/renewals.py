"""Importing a character that is there already: who may, what it is then called, and what the report says."""

from collections.abc import Sequence

from app.encounter.board.view import Viewer
from app.encounter.commands.base import not_yours
from app.encounter.draft import Library
from app.encounter.heroes.renewal import changes_between, own_changes
from app.encounter.model.sheet import Sheet
from app.encounter.queries.party import Member
from app.encounter.text.sheet_changes import changes_in_words, kept_in_words
from app.errors import Malformed, NotFound
from app.i18n import _
from app.library.pathbuilder.build import UNNAMED
from app.rules.value import Id


def not_a_character() -> Malformed:
    return Malformed("not_a_character", _("Only one Pathbuilder export can update a character."))


def chosen(id: Id, party: Sequence[Member], sender: Viewer) -> Member:
    """A player is refused alike for another's character and for none, as one may be hidden."""
    member = next((each for each in party if each.id == id), None)
    if member and (sender.is_gm or member.sheet.seat == sender.seat):
        return member
    raise NotFound("no_such_character", _("That character is not in the party.")) if sender.is_gm else not_yours()


def new_name(member: Member, file: Sheet, party: Sequence[Member]) -> str:
    """The file's, unless it has none or another of the party is called that."""
    taken = {each.sheet.name.casefold() for each in party if each.id != member.id and not each.sheet.hidden}
    return member.sheet.name if file.name == UNNAMED or file.name.casefold() in taken else file.name


def what_changed(old: Sheet | None, new: Sheet, library: Library) -> dict[str, tuple[str, ...]]:
    """The fields of a `Report`. A newcomer has none."""
    if old is None:
        return {}
    changes = changes_in_words(changes_between(old, new, library)) or [_("Nothing has changed.")]
    return {"changes": tuple(changes), "kept": tuple(kept_in_words(own_changes(new, library)))}
