"""A stat block's numbers, as they would be rolled now."""

from typing import NamedTuple

from app.encounter.model.apart import Repertoire
from app.encounter.model.creature import Creature
from app.encounter.model.scene import Scene
from app.encounter.model.sheet import Sheet
from app.encounter.model.state import Encounter
from app.encounter.queries.numbers import Number, spell_dc_number, statistic_number
from app.web.render.offers import Described, excerpts, offer
from app.web.render.readouts import Deeds, Details, basis_of, deeds, details


class Readout(NamedTuple):
    details: Details
    deeds: Deeds
    skills: dict[str, Number]
    spell_dc: Number
    spell_attack: Number
    abilities: list[Described]


def readout(view: Encounter, creature: Creature) -> Readout:
    basis, abilities = basis_of(view, creature), view.abilities_of(creature)
    return Readout(
        details(view, basis),
        deeds(view, basis),
        {name: statistic_number(view, creature, name) for name in sorted(creature.skills)},
        spell_dc_number(view, creature),
        statistic_number(view, creature, "spell"),
        [Described(each, offer(view, creature, each), excerpts(view, creature, each)) for each in abilities],
    )


def readout_off_the_board(sheet: Sheet) -> Readout:
    """As it would be on being placed, with its own passives at work."""
    creature = Creature.model_construct(**sheet.fields_of(Creature), id="entry", serial=1, at=(0, 0))
    repertoire = Repertoire.model_construct(id=creature.id, abilities=sheet.abilities)
    return readout(Encounter.of([Scene(width=10, height=10), creature, repertoire]), creature)
