"""How hard a fight is, and how it went."""

from app.encounter.creature import Creature
from app.encounter.draft import Draft
from app.encounter.state import Encounter, in_order
from app.rules.budget import Difficulty, difficulty
from app.rules.value import Id


def difficulty_of(state: Encounter, absent_party: list[int]) -> Difficulty | None:
    """`absent_party` is the levels that count while none of the party is on the board."""
    levels = [each.level for each in state.creatures.values() if each.in_party and not each.dead] or absent_party
    foes = [each.level for each in state.creatures.values() if each.side == "foes" and not each.in_party]
    return difficulty(levels, foes) if levels else None


def tally(draft: Draft, hurt: Creature, by: Id | None, amount: int) -> None:
    """Damage to a creature that the players do not know of is not counted, or the summary would tell of it."""
    combat, dealer = draft.combat, draft.creatures.get(by or "")
    if combat.round and hurt.in_party:
        draft.change(combat, taken=combat.taken | {hurt.id: combat.taken.get(hurt.id, 0) + amount})
    elif combat.round and dealer and dealer.in_party and draft.public_mention(hurt):
        draft.change(combat, dealt=combat.dealt | {dealer.id: combat.dealt.get(dealer.id, 0) + amount})


def tell_summary(draft: Draft) -> None:
    """The GM alone is told the XP, which counts the foes that are down."""
    combat, party = draft.combat, [each for each in in_order(draft.creatures) if each.in_party and not each.hidden]
    rows = [
        {"dealt": combat.dealt.get(each.id, 0), "taken": combat.taken.get(each.id, 0)}
        | each.model_dump(include={"name", "hp", "max_hp", "dead"})
        for each in party
    ]
    foes = [each for each in draft.fighters if each.side == "foes" and not each.in_party]
    down = [each for each in foes if each.dead or each.hp == 0]

    def award(beaten: list[Creature]) -> int:
        return difficulty([each.level for each in party], [each.level for each in beaten]).award if party else 0

    seen = [mention["name"] for each in down if (mention := draft.public_mention(each))]
    for_gm = {"defeated": [each.name for each in down], "xp": award(down), "xp_for_all": award(foes)}
    draft.tell("combat_ended", gm=for_gm, rounds=combat.round, party=rows, defeated=seen)
