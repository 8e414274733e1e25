"""What there is to learn of a creature, as lines that the GM can pass on."""

from typing import Literal

from app.encounter.model.creature import Creature
from app.encounter.model.state import Encounter
from app.encounter.text.naming import statistic_words
from app.encounter.text.phrases import listing
from app.i18n import N_, _, term, terms

LONGEST_LINE = 200
Topic = Literal[
    "name", "level", "traits", "weaknesses", "resistances", "immunities", "lowest-save", "highest-save", "ac",
    "reactions", "strikes", "abilities", "spells",
]  # fmt: skip
_TITLES: dict[Topic, str] = {
    "name": N_("Name"), "level": N_("Level"), "traits": N_("Traits"), "weaknesses": N_("Weaknesses"),
    "resistances": N_("Resistances"), "immunities": N_("Immunities"), "lowest-save": N_("Lowest save"),
    "highest-save": N_("Highest save"), "ac": N_("AC"), "reactions": N_("Reactions"), "strikes": N_("Strikes"),
    "abilities": N_("Abilities"), "spells": N_("Spells"),
}  # fmt: skip


def lore_of(state: Encounter, creature: Creature) -> dict[Topic, str]:
    saves, own = dict(creature.saves), state.abilities_of(creature)

    def saves_at(bonus: int) -> list[str]:
        return [statistic_words(name) for name, each in saves.items() if each == bonus]

    answers: dict[Topic, list[str]] = {
        "name": [term(creature.name)],
        "level": [str(creature.level)],
        "traits": [*map(terms, creature.traits)],
        "weaknesses": [terms(str(each)) for each in creature.weaknesses],
        "resistances": [terms(str(each)) for each in creature.resistances],
        "immunities": [*map(terms, creature.immunities)],
        "lowest-save": saves_at(min(saves.values())),
        "highest-save": saves_at(max(saves.values())),
        "ac": [str(creature.ac or "")],
        "reactions": [
            *(each.label for each in creature.reactions),
            *(term(each.name) for each in own if each.reaction),
        ],
        "strikes": [term(each.name) for each in creature.strikes],
        "abilities": [term(each.stem) for each in own if not (each.rank or each.reaction or each.is_item)],
        "spells": [term(each.stem) for each in own if each.rank],
    }
    return {
        topic: f"{_(_TITLES[topic])}: {listing(*dict.fromkeys(words)) or _('None')}"[:LONGEST_LINE]
        for topic, words in answers.items()
    }
