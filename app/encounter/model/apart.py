"""The parts of a creature's sheet that are stored apart from it, under its id."""

from app.encounter.model.entity import Entity
from app.encounter.model.sheet import Abilities, StatBlock


class Repertoire(Entity):
    """Its spells and abilities. They lie apart so that a move does not write them again."""

    abilities: Abilities


class Import(Entity):
    """A character's file as last imported. Only the next import reads it."""

    stat_block: StatBlock
