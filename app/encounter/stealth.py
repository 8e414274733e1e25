"""What Hide, Sneak and Seek change, and what gives a creature away."""

from app.encounter.creature import Creature
from app.encounter.detection import detection
from app.encounter.draft import Draft
from app.encounter.lasting import lower_condition
from app.encounter.timers import happened
from app.rules.senses import LOCATED, Detection


def come_out(draft: Draft, creature: Creature) -> None:
    """Anything but Hide, Sneak and Step ends hiding."""
    if draft.creatures[creature.id].hiding:
        draft.change(creature, hiding={})


def give_away(draft: Draft, attacker: Creature) -> None:
    """An attack shows where it came from."""
    happened(draft, attacker, "attacks")
    lower_condition(draft, attacker, "hidden")
    lower_condition(draft, attacker, "undetected")
    draft.change(attacker, given_away=True, hiding={})


def hide_from(draft: Draft, creature: Creature, observer: Creature, state: Detection, *, sneaking: bool) -> None:
    """Sneak works only on those who had already lost sight of it, and Hide never gives away one that is undetected."""
    hiding = dict(draft.creatures[creature.id].hiding)
    if state == "observed":
        hiding.pop(observer.id, None)
    elif (observer.id in hiding) == sneaking:
        hiding[observer.id] = state
    draft.change(creature, hiding=hiding)


def find(draft: Draft, seeker: Creature, target: Creature, steps: int) -> None:
    """One step takes undetected to hidden, and hidden to observed if a precise sense can reach it.

    One that the GM hides stays hidden: the log gives the GM the result, to reveal it or not.
    """
    if target.hidden:
        return
    if steps > 1 or detection(draft, seeker, target) in LOCATED:
        draft.change(target, hiding={id: state for id, state in target.hiding.items() if id != seeker.id})
    draft.change(target, found_by=tuple(dict.fromkeys((*target.found_by, seeker.id))))
