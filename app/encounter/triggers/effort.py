"""How much rules may set off in one command and its answers.

Each seat's rules are counted apart, and so are each creature's others, so a runaway chain cuts short only itself.
"""

from app import limits
from app.encounter.draft import Draft
from app.encounter.queries.authors import is_overloaded, load_of
from app.errors import TooLarge
from app.i18n import _
from app.rules.value import Id

OF_A_PROMPT = 10
"""Whatever may stop play to ask someone counts as this many responses."""


def is_worn_out(draft: Draft, maker: Id | None, creature: Id) -> bool:
    return draft.cup.tally(f"effort/{maker or creature}") > limits.RESPONSES // (4 if maker else 1)


def exert(draft: Draft, maker: Id | None, creature: Id, effort: int = 1) -> bool:
    """Whether it may go ahead. The GM is told of the first that may not."""
    if is_worn_out(draft, maker, creature):
        return False
    draft.cup.tally(f"effort/{maker or creature}", effort)
    if worn_out := is_worn_out(draft, maker, creature):
        draft.tell("cut_short", secret=True)
    return not worn_out


def refuse_overload(draft: Draft) -> None:
    seat = draft.context.sender.seat
    written = any(kind in ("repertoire", "effect", "area") for kind, _id in draft.before)
    if seat and written and is_overloaded(draft, seat) and load_of(draft, seat) > load_of(draft.start, seat):
        raise TooLarge("too_many", _("Your abilities and effects have too many rules in all. Remove some first."))
