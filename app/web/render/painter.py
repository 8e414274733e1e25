"""Remembers what a screen shows, and sends only the pieces that changed."""

from collections.abc import Callable, Container, Hashable, Iterable, Mapping
from difflib import SequenceMatcher
from functools import cache, lru_cache
from hashlib import sha256
from operator import attrgetter
from typing import Generic, NamedTuple, TypeVar

from markupsafe import Markup

from app.i18n import language
from app.web.render.templates import fragment

Scene = TypeVar("Scene")
_HTML = attrgetter("html")
_MOSTLY_ALIKE = 0.8


class Piece(NamedTuple):
    """One element. Its macro gets its id and `args`, and may draw on nothing else."""

    id: str
    macro: str | Callable[..., str]
    args: tuple[object, ...]
    inner: tuple["Piece", ...] = ()
    """Parts of it that change more often, and are then sent alone. The macro gets them drawn, after `args`."""


class Drawn(NamedTuple):
    piece: Piece
    html: str
    inner: tuple["Drawn", ...]


@lru_cache(maxsize=4_096, typed=True)
def _kept(spoken: str, macro: str, *args: Hashable) -> str:
    return fragment(macro, *args)


@cache
def kept(macro: str) -> Callable[..., str]:
    """For a piece that comes back again and again. Its arguments must be hashable."""
    return lambda *args: _kept(language.get(), macro, *args)


class Layer(NamedTuple, Generic[Scene]):
    """The children of one element of the page."""

    pieces: Callable[[Scene], Iterable[Piece]]
    depends_on: Callable[[Scene], object] | None = None
    """While this stays equal, the pieces are not even listed."""
    moved: Callable[[Scene, Scene, Mapping[str, Drawn]], Mapping[str, Piece | None] | None] | None = None
    """Given an earlier scene in the same setting, and what was drawn of it: the pieces that differ, go or are added at
    the end, by their ids. None if it is unsure."""
    follows: Callable[[Scene], object] | None = None
    """All that it reads of what can change within one setting. It is quicker to ask than `depends_on`."""


def _swap(target: str, how: str, html: str = "") -> str:
    return f'<hx-partial hx-target="#{target}" hx-swap="{how}">{html}</hx-partial>'


def _draw(piece: Piece, old: Drawn | None, swaps: list[str]) -> Drawn:
    """It adds to `swaps` what turns the old one into it."""
    id, macro, args, parts = piece
    if old and old.piece[:3] == (id, macro, args) and [each.id for each in parts] == [it.piece.id for it in old.inner]:
        html, inner = old.html, tuple(_draw(each, was, swaps) for each, was in zip(parts, old.inner, strict=True))
        for was, now in zip(old.inner, inner, strict=True):
            html = html.replace(was.html, now.html)
        return Drawn(piece, html, inner)
    inner = tuple(_draw(each, None, swaps) for each in parts) if parts else ()
    args = (*args, *(Markup(each.html) for each in inner)) if parts else args
    html = fragment(macro, id, *args) if isinstance(macro, str) else macro(id, *args)
    if old and old.html != html:
        swaps.append(_swap(id, "outerMorph", html))
    return Drawn(piece, html, inner)


def _reordered(name: str, before: list[str], now: Mapping[str, Drawn], changed: list[str]) -> list[str]:
    """When a token comes into sight or dies, the others stay as they are, since a screen is slow to morph them all."""
    ids, htmls, gone, added = list(now), list(map(_HTML, now.values())), list[str](), list[str]()
    matcher = SequenceMatcher(None, before, ids, autojunk=False)
    if matcher.ratio() < _MOSTLY_ALIKE:
        return [_swap(name, "innerMorph", "".join(htmls))]
    for how, first, last, start, end in matcher.get_opcodes():
        if how != "equal":
            gone += [_swap(id, "delete") for id in before[first:last]]
            where = (ids[start - 1], "afterend") if start else (name, "afterbegin")
            added += [_swap(*where, "".join(htmls[start:end]))] if end > start else []
    return [*changed, *gone, *added]


class Painter(Generic[Scene]):
    def __init__(self, layers: Mapping[str, Layer[Scene]], still: Mapping[str, Callable[[Scene], bool]] = {}) -> None:
        """`still` says of some layers whether they cannot change while the `setting` given to `paint` is equal."""
        self._layers, self._still = layers, still
        self._settings: dict[str, object] = {}
        self._resting: set[str] = set()
        self._shown: dict[str, dict[str, Drawn]] = {name: {} for name in layers}
        self._scenes: dict[str, Scene] = {}
        self._depended_on: dict[str, object] = {}

    def copy(self) -> "Painter[Scene]":
        copy = Painter(self._layers)
        copy._shown, copy._depended_on = dict(self._shown), dict(self._depended_on)
        copy._settings, copy._scenes = dict(self._settings), dict(self._scenes)
        return copy

    def adopt(self, other: "Painter[Scene]", names: Iterable[str]) -> None:
        """Take these layers as a copy has painted them."""
        for name in names:
            self._shown[name], self._settings[name] = other._shown[name], other._settings[name]
            if name in other._depended_on:
                self._depended_on[name] = other._depended_on[name]
            if name in other._scenes:
                self._scenes[name] = other._scenes[name]

    def contents(self) -> dict[str, Markup]:
        return {name: Markup("".join(map(_HTML, shown.values()))) for name, shown in self._shown.items()}

    def digest(self) -> str:
        return sha256(self.everything().encode()).hexdigest()[:20]

    def everything(self) -> str:
        return "".join(_swap(name, "innerMorph", html) for name, html in self.contents().items())

    def paint(self, scene: Scene, only: Container[str] | None = None, setting: object = None) -> str:
        """The swaps that bring a screen up to date; empty if it shows nothing new."""
        swaps = []
        for name, layer in self._layers.items():
            if only is not None and name not in only:
                continue
            before = self._scenes.get(name, scene)
            if layer.moved:
                self._scenes[name] = scene
            now = (setting, layer.follows(scene)) if layer.follows else setting
            if not (same_setting := setting is not None and self._settings.get(name) == now):
                self._settings[name] = now
                self._resting.discard(name)
            elif layer.follows or name in self._resting or (name in self._still and self._still[name](scene)):
                self._resting.add(name)
                continue
            if layer.depends_on:
                depends_on = layer.depends_on(scene)
                if name in self._depended_on and self._depended_on[name] == depends_on:
                    continue
                self._depended_on[name] = depends_on
            changes = layer.moved(scene, before, self._shown[name]) if layer.moved and same_setting else None
            swaps += self._repaint(name, layer.pieces(scene)) if changes is None else self._touch_up(name, changes)
        return "".join(swaps)

    def _touch_up(self, name: str, changes: Mapping[str, Piece | None]) -> list[str]:
        shown, swaps = dict(self._shown[name]) if changes else self._shown[name], list[str]()
        for id, piece in changes.items():
            if piece is None:
                swaps.append(_swap(shown.pop(id).piece.id, "delete"))
            elif old := shown.get(id):
                shown[id] = _draw(piece, old, swaps)
            else:
                shown[id] = _draw(piece, None, swaps)
                swaps.append(_swap(name, "beforeend", shown[id].html))
        self._shown[name] = shown
        return swaps

    def _repaint(self, name: str, pieces: Iterable[Piece]) -> list[str]:
        before, now, changed = self._shown[name], {}, list[str]()
        for piece in pieces:
            old = before.get(piece.id)
            now[piece.id] = old if old and old.piece == piece else _draw(piece, old, changed)
        self._shown[name] = now
        if list(before) == list(now):
            return changed
        kept, ids = [id for id in before if id in now], list(now)
        if ids[: len(kept)] != kept:
            return _reordered(name, list(before), now, changed)
        gone = [_swap(id, "delete") for id in before if id not in now]
        added = "".join(now[id].html for id in ids[len(kept) :])
        return [*gone, *changed, *([_swap(name, "beforeend", added)] if added else [])]
