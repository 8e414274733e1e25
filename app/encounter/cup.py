"""Where a command's dice come from: the card that is being amended, then real dice, then the server."""

from app.encounter.model.creature import Creature
from app.encounter.model.tray import EMPTY_TRAY, Amendment, Tray
from app.rules.checks.dice import Dice
from app.rules.value import Id


class Cup:
    def __init__(self, tray: Tray, dice: Dice) -> None:
        self._dice = dice
        self.faces, self.rolled, self.counts = list(tray.faces), dict(tray.rolled), dict(tray.counts)
        self.amendables, self.amendments = list(tray.amendables), tray.amendments
        self.thrown = False

    @property
    def tray(self) -> Tray:
        if not (self.faces or self.counts or self.amendments):
            return EMPTY_TRAY
        return Tray.model_construct(
            faces=tuple(self.faces),
            rolled=self.rolled,
            counts=self.counts,
            amendables=tuple(self.amendables),
            amendments=self.amendments,
        )

    def _next(self, key: str) -> int:
        return self.tally(key, 1) - 1

    def tally(self, key: str, more: int = 0) -> int:
        """A running total, which lasts through the command's prompts."""
        if more:
            self.counts[key] = self.counts.get(key, 0) + more
        return self.counts.get(key, 0)

    def label(self, *parts: str) -> str:
        """It stays the same when the card is decided again, unless an earlier roll of its kind falls away."""
        key = "/".join(parts)
        return f"{key}/{self._next(key)}"

    def throw(self, sides: int, label: str, seat: Id | None) -> tuple[int, bool]:
        """The face, and whether it was a real die's."""
        self.thrown, key = True, f"{label}/d{sides}"
        index, earlier = self._next(key), self.rolled.get(key, ())
        if index < len(earlier):
            return earlier[index]
        real = next((each for each in self.faces if each.sides == sides and each.seat in (None, seat)), None)
        if real:
            self.faces.remove(real)
        self.rolled[key] = *earlier, (real.face if real else self._dice(sides), real is not None)
        return self.rolled[key][-1]

    def amendments_to(self, roll: str) -> list[Amendment]:
        return [each for each in self.amendments if each.roll == roll]


class Throws:
    """The dice of one roll, as the rules' functions take them."""

    def __init__(self, cup: Cup, label: str, roller: Creature | None = None) -> None:
        self._cup, self._label, self._seat = cup, label, roller.seat if roller else None
        self.typed = False

    def __call__(self, sides: int) -> int:
        face, typed = self._cup.throw(sides, self._label, self._seat)
        self.typed |= typed
        return face
