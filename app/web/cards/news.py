"""What the board shows for a moment when an entry is new."""

from collections import Counter
from collections.abc import Iterable, Sequence

from app.encounter.model.event import Facts
from app.i18n import _
from app.web.cards.building import Told
from app.web.cards.wording import check_of

_MOST = 24


def news_in(events: Iterable[tuple[str, Facts]]) -> dict[str, Sequence[object]]:
    """Paths to slide along, and at most one die and one number for each token, so that none is overprinted."""
    motions: list[object] = []
    dice: dict[str | None, object] = {}
    missed, lost, gained = list[str | None](), Counter[str | None](), Counter[str | None]()
    for told in map(Told._make, events):
        who = told.id_of("who")
        if who and told.facts.get("path"):
            motions.append((who, told.facts["path"]))
        elif told.type in ("damaged", "healed"):
            (lost if told.type == "damaged" else gained)[who] += told.facts["amount"]
        elif told.type in ("strike", "check"):
            check, roller = check_of(told), told.id_of("attacker") if told.type == "strike" else who
            critical = "critical" in (check.degree or "")
            if check.die or critical:
                dice[roller] = roller, check.die, check.degree, check.verdict if critical else None
            missed += [told.id_of("target")] if "failure" in (check.degree or "") else []
    numbers = {id: (id, _("miss"), "missed") for id in missed}
    numbers |= {id: (id, f"+{amount}", "healed") for id, amount in gained.items()}
    numbers |= {id: (id, f"-{amount}", "damaged") for id, amount in lost.items()}
    news: dict[str, Sequence[object]] = {
        "motions": motions,
        "dice": [each for id, each in dice.items() if id][:_MOST],
        "numbers": [each for id, each in numbers.items() if id][:_MOST],
    }
    return {name: each for name, each in news.items() if each}
