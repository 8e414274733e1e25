"""Taking what bodies and chests hold."""

from typing import Literal

from pydantic import Field

from app import limits
from app.encounter.board.loot import Pile, pile_of, piles_for
from app.encounter.commands.base import ByCreature
from app.encounter.costs import begin_action
from app.encounter.draft import Draft
from app.encounter.heroes.belongings import Lot, earn, gain, hand_over
from app.encounter.heroes.presence import Elsewhere
from app.encounter.model.belongings import Coins, item_named
from app.encounter.model.creature import Creature
from app.encounter.model.event import Facts
from app.errors import Refusal
from app.i18n import _, term
from app.rules.value import Id, Name


class TakeLoot(ByCreature):
    """By default all that it can loot, which `GET .../loot` lists. In a fight, each body or chest takes an action."""

    type: Literal["take_loot"]
    source: Id | None = Field(None, description="Only from this body or chest.")
    item: Name | None = Field(None, description="Only this item.")
    count: int | None = Field(None, ge=1, le=limits.COUNT, description="At most so many of it, from each.")
    only_coins: bool = False

    def act(self, draft: Draft, creature: Creature) -> None:
        if creature.away:
            raise Elsewhere(creature.name)
        shares = [share for pile in self._piles(draft, creature) if not (share := self._share_of(pile)).is_empty]
        if not shares:
            words = _("There is nothing like that for {name} to take.")
            raise Refusal("no_loot", words.format(name=term(creature.name)))
        begin_action(draft, creature, len(shares))
        for share in shares:
            _take(draft, creature, share)

    def _piles(self, draft: Draft, creature: Creature) -> list[Pile]:
        piles = [each for each in piles_for(draft.start, creature) if self.source in (None, each.id)]
        if not self.source or (piles and not piles[0].locked):
            return piles
        holder = draft.chests[self.source] if self.source in draft.known.chests else draft.creature(self.source)
        if piles:
            draft.refuse("locked", _("It is locked."))
        else:
            draft.refuse("no_loot", _("{name} cannot loot that now.").format(name=term(creature.name)))
        return [] if holder.id == creature.id else [pile_of(holder, holder.name)]

    def _share_of(self, pile: Pile) -> Pile:
        if self.only_coins:
            return pile._replace(inventory={})
        if not self.item:
            return pile
        item = item_named(pile.inventory, self.item)
        wanted = {item: min(pile.inventory[item], self.count or limits.COUNT)} if item else {}
        return pile._replace(inventory=wanted, coins=Coins())


def _take(draft: Draft, taker: Creature, share: Pile) -> None:
    earn(draft, taker, share.coins)
    taken: Facts = {"items": list(share.inventory.items()), "coins": dict(share.coins)}
    if chest := draft.chests.get(share.id):
        gain(draft, taker, *(Lot(item, count) for item, count in share.inventory.items()))
        left = {item: count - share.inventory.get(item, 0) for item, count in chest.inventory.items()}
        left = {item: count for item, count in left.items() if count}
        draft.change(chest, inventory=left, coins=chest.coins.plus(share.coins, -1))
        draft.tell("looted", taker, **taken)
    else:
        body = draft.creatures[share.id]
        hand_over(draft, body, taker, share.inventory)
        draft.change(body, coins=body.coins.plus(share.coins, -1))
        draft.tell("looted", taker, target=body, **taken)
