"""Taking a creature from square to square, and telling of the way that it went."""

from collections.abc import Mapping, Sequence

from app.encounter.board.geometry import terrain
from app.encounter.damage.blows import deal_dice
from app.encounter.draft import Draft
from app.encounter.effects.timers import happened
from app.encounter.model.creature import Creature
from app.encounter.model.event import Event, Facts
from app.encounter.movement.settle import glimpse, settle_step
from app.rules.movement.paths import Pace, Route
from app.rules.movement.terrain import Ground
from app.rules.space.space import Point, Space, Square


def hazard_between(ground: Mapping[Square, Ground], left: Space, entered: Space) -> str | None:
    new = (ground[each] for each in entered.squares() if each in ground and each not in left.squares())
    return next((each.damage for each in new if each.damage and each.height >= entered.elevation), None)


def _public_count(draft: Draft) -> int:
    return sum(each.public is not None for each in draft.events)


def _joined(earlier: Facts, later: Facts) -> Facts:
    """As if it had been told at once. A length is given only for a way that was seen whole."""
    meet = earlier["path"][-1] == later["path"][0]
    feet = earlier["feet"] and later["feet"] and earlier["feet"] + later["feet"]
    return later | {"path": [*earlier["path"], *later["path"][meet:]], "feet": feet}


class Trail:
    """The squares that a creature passes through, and those in which the players see it."""

    def __init__(self, draft: Draft, creature: Creature, *, resumed: bool = False) -> None:
        self._draft, self._creature, self._place = draft, creature, len(draft.events)
        stretch, told = draft.broken_off.get(creature.id, (None, 0))
        self._continues = stretch if resumed and stretch and told == _public_count(draft) else None
        """Only secrets came between the two, so the players are told of one unbroken move."""
        self.start = creature.space
        self._steps: list[Pace] = []
        self._seen: list[tuple[Point, Facts]] = []
        self._look()

    def _look(self) -> None:
        if mention := self._draft.public_mention(self._creature):
            self._seen.append((self._draft.creatures[self._creature.id].at, mention))

    def take(self, step: Pace) -> None:
        draft, before = self._draft, self._draft.creatures[self._creature.id]
        creature = draft.change(before, at=step.at, elevation=step.elevation, given_away=False, found_by=())
        self._steps.append(step)
        self._look()
        ground = terrain(draft)
        if ground and (hazard := hazard_between(ground, before.space, creature.space)):
            deal_dice(draft, creature, hazard)
        happened(draft, creature, "moves")
        settle_step(draft, creature, eventful=len(draft.events) > self._place)

    def pass_over(self, steps: Sequence[Pace]) -> None:
        """Squares on which nothing can happen. It stands on each only if there is fog to lift."""
        draft, lifts_fog = self._draft, self._draft.scene.fog and self._draft.context.witnessed
        mention = draft.public_mention(self._creature)
        for step in steps if lifts_fog else steps[-1:]:
            creature = draft.change(self._creature, at=step.at, elevation=step.elevation, given_away=False, found_by=())
            if lifts_fog:
                glimpse(draft, creature)
        self._steps += steps
        self._seen += [(step.at, mention) for step in steps] if mention else []

    def report(self, type: str, **facts: object) -> None:
        """Before the events that it led to."""
        if not self._steps:
            return
        path = [self._creature.at, *(step.at for step in self._steps)]
        whole = facts | {"path": path, "feet": Route(tuple(self._steps)).feet}
        public = None
        if self._seen:
            seen = (
                whole if len(self._seen) == len(path) else facts | {"path": [at for at, _ in self._seen], "feet": None}
            )
            public = {"who": self._seen[-1][1], **seen}
        who = {"id": self._creature.id, "name": self._creature.name}
        events, event = self._draft.events, Event(type=type, facts={"who": who, **whole}, public=public)
        if public and (earlier := self._continues) and earlier.public:
            events.insert(self._place, event.but(public=None))
            event = earlier.but(public=_joined(earlier.public, public))
            events[next(place for place, each in enumerate(events) if each is earlier)] = event
        else:
            events.insert(self._place, event)
        self._draft.broken_off[self._creature.id] = event, _public_count(self._draft)
