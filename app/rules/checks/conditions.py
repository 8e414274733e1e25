"""The conditions, and those that each brings. What they do to rolls is in the rulebook's data."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from app.i18n import N_

_Condition = Literal[
    "blinded", "broken", "clumsy", "concealed", "confused", "controlled", "dazzled", "deafened", "doomed", "drained",
    "dying", "encumbered", "enfeebled", "fascinated", "fatigued", "fleeing", "frightened", "grabbed", "hidden",
    "immobilized", "invisible", "off-guard", "paralyzed", "petrified", "prone", "quickened", "restrained", "sickened",
    "slowed", "stunned", "stupefied", "unconscious", "undetected", "wounded", "cursebound",
    "hostile", "unfriendly", "indifferent", "friendly", "helpful",
]  # fmt: skip
ConditionName = Annotated[_Condition, BeforeValidator(lambda name: "off-guard" if name == "flat-footed" else name)]
Conditions = Mapping[ConditionName, int]
ConditionValues = dict[ConditionName, Annotated[int, Field(ge=1, le=99)]]
Conduct = Literal["moving", "reacting", "delaying", "acting"]
ACTIONS_A_TURN = 3


class Condition(NamedTuple):
    label: str
    explanation: str
    valued: bool = False
    implies: tuple[ConditionName, ...] = ()
    stops: tuple[Conduct, ...] = ()


CONDITIONS: dict[ConditionName, Condition] = {
    "blinded": Condition(
        N_("Blinded"), N_("Sees nothing and finds all ground difficult. With no other precise sense, -4 Perception.")
    ),
    "broken": Condition(N_("Broken"), N_("Its armour is broken: -2 AC. Correct that for light or heavy armour.")),
    "clumsy": Condition(
        N_("Clumsy"),
        N_("A penalty to AC, Reflex, ranged attacks and Dexterity skills."),
        valued=True,
    ),
    "concealed": Condition(N_("Concealed"), N_("Targeting it takes a DC 5 flat check.")),
    "confused": Condition(
        N_("Confused"),
        N_("Off-guard, cannot react, and attacks at random. Damage may end it."),
        implies=("off-guard",),
        stops=("reacting", "delaying"),
    ),
    "controlled": Condition(N_("Controlled"), N_("Someone else chooses its actions.")),
    "cursebound": Condition(N_("Cursebound"), N_("How far an oracle's curse has got. Refocus lowers it."), valued=True),
    "dazzled": Condition(N_("Dazzled"), N_("Everything that it sees is concealed.")),
    "deafened": Condition(
        N_("Deafened"),
        N_("-2 to initiative and to Perception by sound. Immune to auditory effects, and may fumble its own."),
    ),
    "doomed": Condition(N_("Doomed"), N_("Dies at a dying value that much lower."), valued=True),
    "drained": Condition(
        N_("Drained"),
        N_("A penalty to Fortitude, and fewer hit points for each level."),
        valued=True,
    ),
    "dying": Condition(
        N_("Dying"),
        N_("Makes a recovery check each turn, and dies at 4."),
        valued=True,
        implies=("unconscious", "off-guard", "blinded"),
    ),
    "encumbered": Condition(N_("Encumbered"), N_("Clumsy 1, and 10 ft slower."), implies=("clumsy",)),
    "enfeebled": Condition(
        N_("Enfeebled"),
        N_("A penalty to melee attacks, melee and thrown damage, and Athletics."),
        valued=True,
    ),
    "fascinated": Condition(
        N_("Fascinated"),
        N_("-2 to Perception and skills; concentrates only on its subject. Remove it after a hostile action."),
    ),
    "fatigued": Condition(N_("Fatigued"), N_("-1 to AC and saves.")),
    "fleeing": Condition(N_("Fleeing"), N_("Spends every action getting away."), stops=("delaying",)),
    "frightened": Condition(
        N_("Frightened"),
        N_("A penalty to all checks and DCs. It drops by 1 after each of its turns."),
        valued=True,
    ),
    "grabbed": Condition(
        N_("Grabbed"),
        N_("Off-guard and immobilized. A manipulate action takes a DC 5 flat check."),
        implies=("off-guard", "immobilized"),
    ),
    "hidden": Condition(N_("Hidden"), N_("Only its square is known. Targeting it takes a DC 11 flat check.")),
    "immobilized": Condition(N_("Immobilized"), N_("Cannot use move actions."), stops=("moving",)),
    "invisible": Condition(N_("Invisible"), N_("Sight does not detect it.")),
    "off-guard": Condition(N_("Off-guard"), N_("-2 circumstance penalty to AC.")),
    "paralyzed": Condition(
        N_("Paralyzed"), N_("Off-guard, and can only think."), implies=("off-guard",), stops=("acting",)
    ),
    "petrified": Condition(
        N_("Petrified"),
        N_("A statue that cannot act or sense, with AC 9 and Hardness 8."),
        implies=("blinded",),
        stops=("acting",),
    ),
    "prone": Condition(
        N_("Prone"),
        N_("Off-guard, with -2 to attack. It can only Crawl or Stand."),
        implies=("off-guard",),
    ),
    "quickened": Condition(N_("Quickened"), N_("One more action each turn.")),
    "restrained": Condition(
        N_("Restrained"),
        N_("Off-guard and immobilized. It cannot attack or manipulate, but can Escape."),
        implies=("off-guard", "immobilized"),
    ),
    "sickened": Condition(N_("Sickened"), N_("A penalty to every check and DC, until it retches."), valued=True),
    "slowed": Condition(N_("Slowed"), N_("That many fewer actions each turn."), valued=True),
    "stunned": Condition(
        N_("Stunned"), N_("Cannot act until it has lost that many actions."), valued=True, stops=("acting",)
    ),
    "stupefied": Condition(
        N_("Stupefied"),
        N_("A penalty to Will, Perception and spells. Casting takes a flat check."),
        valued=True,
    ),
    "unconscious": Condition(
        N_("Unconscious"),
        N_("Cannot act. Off-guard, with -4 to AC, Reflex and Perception."),
        implies=("off-guard", "blinded"),
        stops=("acting",),
    ),
    "undetected": Condition(N_("Undetected"), N_("Its square is not known. It can be attacked only by guessing.")),
    "wounded": Condition(N_("Wounded"), N_("Added to its dying value when it is next knocked out."), valued=True),
    "hostile": Condition(N_("Hostile"), N_("An attitude: it means harm.")),
    "unfriendly": Condition(N_("Unfriendly"), N_("An attitude: it distrusts, and will not help.")),
    "indifferent": Condition(N_("Indifferent"), N_("An attitude: it does not care either way.")),
    "friendly": Condition(N_("Friendly"), N_("An attitude: it will grant a simple, safe request.")),
    "helpful": Condition(N_("Helpful"), N_("An attitude: it wants to help.")),
}


def with_implied(conditions: Conditions) -> Conditions:
    return {**{implied: 1 for name in conditions for implied in CONDITIONS[name].implies}, **conditions}


def stopped_by(conditions: Conditions, what: Conduct) -> ConditionName | None:
    """The condition that keeps a creature from it, if any does."""
    return next((name for name in with_implied(conditions) if {what, "acting"} & {*CONDITIONS[name].stops}), None)


def regain_actions(conditions: Conditions) -> tuple[int, int]:
    """The actions that a turn starts with, and how many of those lost pay off stunned."""
    pool = ACTIONS_A_TURN + ("quickened" in conditions)
    paid = min(conditions.get("stunned", 0), pool)
    return max(0, pool - max(paid, conditions.get("slowed", 0))), paid
