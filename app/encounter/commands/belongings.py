"""A creature's items and coins."""

from typing import Literal, Self

from pydantic import Field, model_validator

from app import limits
from app.encounter.commands.base import ByCreature
from app.encounter.commands.hands import interact
from app.encounter.costs import heed_all, why_unable
from app.encounter.draft import Draft
from app.encounter.heroes.belongings import Lot, earn, gain, hand_over, lose, pay
from app.encounter.model.belongings import Coins, Count, item_named
from app.encounter.model.creature import Creature
from app.encounter.model.feature import slug_of
from app.encounter.model.targeting import Targeting
from app.encounter.queries.targeting import why_not_target
from app.encounter.rulebook.entries import ITEMS
from app.errors import Malformed
from app.i18n import _
from app.rules.value import Id, Name


class SetItem(ByCreature):
    """Say how many of an item it carries. A new one gets its rules from the library, and 0 removes it."""

    type: Literal["set_item"]
    item: Name
    count: Count = 1
    add: bool = Field(False, description="The count is on top of those that it has.")

    def act(self, draft: Draft, creature: Creature) -> None:
        name = ITEMS.headings[slug_of(self.item)].name if slug_of(self.item) in ITEMS else self.item
        item = item_named(creature.inventory, self.item) or item_named(creature.inventory, name) or name
        had = creature.inventory.get(item, 0)
        count = self.count + had if self.add else self.count
        if count:
            gain(draft, creature, Lot(item, count - had))
        else:
            lose(draft, creature, {item: None})
        draft.tell("item_counted", creature, secret=not creature.in_party, name=item, count=count)


class SetCoins(ByCreature):
    """A kind of coin that is left out stays as it is."""

    type: Literal["set_coins"]
    coins: Coins

    def act(self, draft: Draft, creature: Creature) -> None:
        coins = creature.coins.but(**self.coins.model_dump(exclude_unset=True))
        draft.tell(
            "coins_counted", draft.change(creature, coins=coins), secret=not creature.in_party, coins=dict(coins)
        )


class Give(ByCreature):
    """Hand an item, coins or both to another creature. Change is made as needed."""

    type: Literal["give"]
    target: Id
    item: Name | None = None
    count: int = Field(1, ge=1, le=limits.COUNT)
    coins: Coins = Coins()

    @model_validator(mode="after")
    def _has_something(self) -> Self:
        if not (self.item or self.coins.in_copper):
            raise ValueError(_("give an item or coins"))
        return self

    def act(self, draft: Draft, creature: Creature) -> None:
        taker = draft.creature(self.target)
        if taker.id == creature.id:
            raise Malformed("same_creature", _("Choose someone else to give it to."))
        if not draft.context.sender.is_gm:  # who hands out what the fallen carried
            heed_all(draft, creature, lambda state: why_unable(state, creature))
        if draft.is_fighting(creature) and creature.counts_hands and not creature.dead:
            draft.heed(why_not_target(draft.known, creature, draft.known.creatures[taker.id], Targeting(range=0)))
            interact(draft, creature)
        secret = not (creature.in_party or taker.in_party)
        if self.item:
            [lot] = hand_over(draft, creature, taker, {self.item: self.count})
            draft.tell("item_given", creature, secret=secret, target=taker, name=lot.name, count=self.count)
        if self.coins.in_copper:
            pay(draft, creature, self.coins)
            earn(draft, taker, self.coins)
            draft.tell("coins_given", creature, secret=secret, target=taker, coins=dict(self.coins))
