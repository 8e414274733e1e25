"""Hit points, and falling."""

from app.encounter.board import floor_under, painted
from app.encounter.creature import Creature
from app.encounter.draft import Draft
from app.encounter.timers import give_condition, happened, lower_condition
from app.rules.terrain import FLOOR, falling_damage


def hurt(draft: Draft, creature: Creature, amount: int, damage_type: str = "") -> None:
    """At 0 hit points one of the party is knocked out, and anyone else dies."""
    creature = draft.creatures[creature.id]
    draft.tell("damaged", creature, amount=amount, damage_type=damage_type)
    if amount:
        happened(draft, creature, "damaged")
    if creature.hp is None or not amount:
        return
    creature = draft.change(creature, hp=max(0, creature.hp - amount))
    if creature.hp == 0:
        drop(draft, creature)


def drop(draft: Draft, creature: Creature) -> None:
    if creature.in_party:
        give_condition(draft, creature, "unconscious")
        give_condition(draft, creature, "prone")
    elif not creature.dead:
        draft.tell("died", creature)
        draft.change(creature, dead=True, delaying=False, readied=None)


def revive(draft: Draft, creature: Creature) -> None:
    draft.change(creature, dead=False)
    lower_condition(draft, creature, "unconscious")


def heal(draft: Draft, creature: Creature, amount: int) -> None:
    draft.tell("healed", creature, amount=amount)
    if creature.hp is not None and amount:
        draft.change(creature, hp=min(creature.hp + amount, max(creature.max_hp or 0, creature.hp)))
        revive(draft, creature)


def fall(draft: Draft, creature: Creature) -> None:
    """To the ground, if it is above it."""
    creature = draft.change(creature, aloft=None)
    floor = floor_under(draft, creature.space)
    feet = creature.elevation - floor
    if feet <= 0:
        return
    draft.change(creature, elevation=floor)
    draft.tell("fell", creature, feet=feet)
    ground = painted(draft).get(creature.space.square, FLOOR)
    if damage := falling_damage(feet, water_depth=ground.depth if ground.surface == "water" else 0):
        hurt(draft, creature, damage, "bludgeoning")
        if not draft.creatures[creature.id].dead:
            give_condition(draft, creature, "prone")
