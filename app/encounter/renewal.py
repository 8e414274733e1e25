"""A character that is imported again."""

from app.encounter.sheet import Sheet

_KEPT_ON_A_NEW_SHEET = (
    "seat", "icon", "portrait", "hidden", "mask", "light", "temporary_hp", "hero_points", "used_today", "rolls_unaided",
    "fast_healing", "regeneration", "deactivated_by",
)  # fmt: skip


def renewed(old: Sheet, new: Sheet) -> Sheet:
    """A new character sheet, with the old one's player, portrait, wounds, spent slots and corrections."""
    old, new = old.filled_in(), new.filled_in()
    changes = {name: getattr(old, name) for name in _KEPT_ON_A_NEW_SHEET} | new.model_dump(
        include={"seat", "portrait"}, exclude_none=True
    )
    if old.hp is not None and old.max_hp and new.max_hp:
        changes["hp"] = old.hp and max(1, new.max_hp - (old.max_hp - old.hp))
    spent = {rank: most - old.slots.get(rank, 0) for rank, most in old.max_slots.items()}
    changes["slots"] = {rank: max(0, most - spent.get(rank, 0)) for rank, most in new.max_slots.items()}
    if new.focus and old.focus is not None:
        changes["focus"] = max(0, new.focus - (old.max_focus - old.focus))
    if old.shield and new.shield and old.shield.but(hp=0) == new.shield.but(hp=0):
        changes["shield"] = old.shield
    corrected = {strike.name: strike for strike in old.strikes if not strike.unchecked}
    changes["strikes"] = tuple(
        corrected[each.name].but(bonus=each.bonus, damage=each.damage)
        if each.unchecked and each.name in corrected
        else each
        for each in new.strikes
    )
    chosen = {reaction.label: reaction for reaction in old.reactions}
    changes["reactions"] = tuple(({each.label: each for each in new.reactions} | chosen).values())
    listed = {each.stem for each in new.abilities}
    home_made = (each for each in old.abilities if each.stem not in listed and each.rank is None and not each.passive)
    return new.but(**changes, abilities=(*new.abilities, *home_made))
