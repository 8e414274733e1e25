"""What can be Readied."""

from app.encounter.model.ability import Ability


def can_be_readied(ability: Ability) -> bool:
    """A single action, or a free action with no trigger."""
    return ability.actions <= 1 and not (ability.reaction or ability.passive or ability.triggers or ability.rounds)
