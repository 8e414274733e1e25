"""The figures of a weapon that is not in a sheet's totals."""

from app.encounter.model.creature import Creature
from app.encounter.model.occasion import NO_OCCASION
from app.encounter.model.sheet import Strike
from app.encounter.model.state import Encounter
from app.encounter.queries.applying import setting
from app.encounter.queries.wielding import attributes_for
from app.rules.checks.dice import parse_damage


def in_the_hands_of(state: Encounter, creature: Creature, strike: Strike) -> Strike:
    """A weapon that is new to it. One whose sheet has no proficiencies is trained, or as good as its best Strike."""
    attack, damage = attributes_for(creature, strike)
    ranks = creature.ranks
    rank = ranks.get(strike.category or "", ranks.get("martial", 0) if strike.category == "bomb" else 0)
    bonus = (rank and 2 * rank + creature.level) + attack
    if "simple" not in ranks:
        bonus = max(2 + creature.level + attack, creature.modifier("melee" if strike.melee else "ranged"))
    own, *more = parse_damage(strike.damage)
    damage += rank * (rank > 1) * len(setting(state, creature, "proficiency-damage", NO_OCCASION))
    own = own._replace(bonus=damage + own.bonus * (not own.dice)) if strike.damage != "0" else own
    return strike.but(bonus=min(bonus + strike.potency, 199), damage=", ".join(map(str, (own, *more))))
