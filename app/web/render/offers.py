"""What an ability's button shows, and what its tool needs in order to aim it."""

from typing import NamedTuple

from app.encounter.actions.aiming import certain_strikes
from app.encounter.actions.choosing import chosen_strike
from app.encounter.costs import why_unable
from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.feature import every_step
from app.encounter.model.magic_steps import SummonStep, TeleportStep
from app.encounter.model.passage import Passage
from app.encounter.model.plain_steps import Gait, MoveStep
from app.encounter.model.sheet import Strike
from app.encounter.model.skill_steps import LocateStep
from app.encounter.model.state import Encounter
from app.encounter.queries.abilities import button_of
from app.encounter.queries.attempts import own_attempt
from app.encounter.queries.carrying import count_left, daily_uses
from app.encounter.queries.casting import Uses, as_cast, choices_at_its_rank
from app.encounter.queries.items import occasion_of_strike
from app.encounter.queries.numbers import Number, StrikeNumbers, ability_number, strike_numbers, with_its_numbers
from app.encounter.queries.requirements import usable_strikes, why_forbidden, why_not_use
from app.encounter.queries.spellshapes import cast_step_of, reshaped, spells_for
from app.encounter.queries.targeting import why_unready
from app.encounter.queries.variants import as_it_moves, dcs_for, statistics_for, variants_of
from app.encounter.queries.wielding import Way, ways_chosen, ways_of
from app.encounter.text.naming import TERMS, statistic_words
from app.i18n import _, term, terms
from app.rules.areas.templates import Outline

_HIGHEST_RANK = 10


class StrikeOffer(NamedTuple):
    strike: Strike
    numbers: StrikeNumbers
    refusal: str | None
    left: int | None
    ways: list[tuple[Way, bool]]
    """Each with whether it is the one in use."""

    @property
    def dice(self) -> str:
        """Its damage without the types."""
        return " + ".join(each.partition(" ")[0] for each in self.numbers.damage.split(", ") if each != "0")


class Offer(NamedTuple):
    ability: Ability
    """At the rank, and with the DC and dice, that it would have now."""
    number: Number | None
    refusal: str | None
    aiming: dict[str, object]
    uses: Uses | None
    left: int | None
    """How many are left, of a consumable."""

    @property
    def is_dc(self) -> bool:
        return bool(self.ability.check and self.ability.check.save)


class Excerpt(NamedTuple):
    """A passage of a description, split where its DC is written."""

    before: str
    dc: Number | None
    after: str
    strong: bool
    offer: Offer | None


class Described(NamedTuple):
    listed: Ability
    offer: Offer
    excerpts: list[Excerpt]
    item: str | None = None
    """What the inventory counts it as."""
    strike: StrikeOffer | None = None
    """What a bomb or a weapon is used for."""


def focus_of(creature: Creature) -> Uses | None:
    return None if creature.focus is None else Uses(creature.focus, max(creature.focus, creature.max_focus))


def _uses(creature: Creature, ability: Ability) -> Uses | None:
    if ability.per_day:
        _name, used, most = daily_uses(creature, ability)
        return Uses(most - used, most)
    if "focus" in ability.traits:
        return focus_of(creature)
    choices = choices_at_its_rank(creature, ability) if ability.takes_a_slot else []
    return Uses(sum(each.uses.left for each in choices), sum(each.uses.most for each in choices)) if choices else None


def strike_offer(state: Encounter, creature: Creature, strike: Strike) -> StrikeOffer:
    occasion = occasion_of_strike(state, creature, strike, None)
    refusal = why_unable(state, creature) or why_forbidden(state, creature, occasion) or why_unready(creature, strike)
    ways = [(each, each in ways_chosen(creature, strike)) for each in ways_of(strike)]
    numbers = strike_numbers(state, creature, strike)
    return StrikeOffer(strike, numbers, refusal.message if refusal else None, count_left(creature, strike), ways)


def offer(
    state: Encounter,
    creature: Creature,
    listed: Ability,
    rank: int | None = None,
    spell_list: str | None = None,
    **command: object,
) -> Offer:
    """`rank` and `spell_list` are in place of its usual ones, and `command` replaces the `cast` that it would send."""
    ability = reshaped(state, creature, as_cast(creature, listed, rank, spell_list))
    chosen = {name: value for name, value in (("rank", rank), ("spell_list", spell_list)) if value}
    command = command or {"type": "cast", "ability": ability.name, **chosen}
    unable = None if ability.reaction else why_unable(state, creature)
    refusal = None if ability.passive else unable or why_not_use(state, creature, ability)
    aiming = _aiming(state, creature, ability) | {
        "command": {"creature": creature.id} | command,
        "aimAtMost": (listed.heightened(_HIGHEST_RANK) if listed.heighten else listed).aim,
        "refusal": refusal and refusal.message,
    }
    return Offer(
        with_its_numbers(state, creature, ability),
        ability_number(state, creature, ability),
        refusal.message if refusal else None,
        {name: value for name, value in aiming.items() if value is not None},
        _uses(creature, ability),
        count_left(creature, ability),
    )


def _aiming(state: Encounter, creature: Creature, ability: Ability) -> dict[str, object]:
    first, strikes = next(iter(ability.steps), None), any(certain_strikes(ability))
    move = first if isinstance(first, MoveStep) and not (first.when or ability.has_outcomes) else None
    move = move and as_it_moves(state, creature, move)
    aimless = ability.finds_its_targets and not any(map(_is_about_a_target, every_step(ability.steps)))
    return {
        "ability": ability.name,
        "label": term(ability.name),
        "rolls": bool(ability.check or ability.damage or ability.healing or strikes),
        "attack": strikes or bool(ability.check and ability.check.against == "ac"),
        "range": ability.range,
        "aim": "self" if aimless else ability.aim,
        "area": ability.area
        and ability.area.model_dump(include={"shape", "feet", "width", "affects"})
        | ability.area.model_dump(include={*Outline.model_fields}, exclude_defaults=True),
        "thenSquare": any(each.reposition for each in ability.outcomes.values()),
        "movement": move and way_of(move),
        "variants": _variants(state, creature, ability, move),
        "spells": _spells(state, creature, ability),
        "appears": (isinstance(first, SummonStep | TeleportStep) and not _is_about_a_target(first)) or None,
        "weapons": _weapons(state, creature, ability) or None,
    }


def _is_about_a_target(part: object) -> bool:
    return (
        hasattr(part, "at")
        or isinstance(part, LocateStep)
        or "target" in (getattr(part, "on", None), getattr(part, "marks", None))
    )


def way_of(step: MoveStep) -> dict[str, object]:
    return {"action": step.action, "times": step.times} | Gait(**step.fields_of(Gait)).model_dump(exclude_defaults=True)


def _variants(state: Encounter, creature: Creature, ability: Ability, move: MoveStep | None) -> object:
    """What `option` may name, and what is used unless it does."""
    if not (among := variants_of(state, creature, ability)):
        return None
    if dcs := dcs_for(state, creature, ability):
        return {"title": _("DC"), "usual": dcs[0], "among": [(each, each.removeprefix("dc-")) for each in dcs]}
    if ability.check and ability.check.dc_from == "knowledge":
        best = ("", _("The best for the target"))
        return {"title": _("Roll"), "usual": "", "among": [best, *((each, statistic_words(each)) for each in among)]}
    if statistics_for(creature, ability.check):
        usual, title = own_attempt(state, creature, None, ability, 0).statistic, _("Roll")
    else:
        usual, title = move.action if move else "", _("Way")
    labels = [(each, _(TERMS[each]) if each in TERMS else statistic_words(each)) for each in among]
    return {"title": title, "usual": usual if usual in among else None, "among": labels}


def _spells(state: Encounter, creature: Creature, ability: Ability) -> object:
    """What `spell` may name."""
    spells = spells_for(state, creature, step) if (step := cast_step_of(ability)) else []
    among = [(each.name, term(each.name) + ("" if "cantrip" in each.traits else f" ({each.rank})")) for each in spells]
    return {"title": _("Spell"), "usual": spells[0].name, "among": among} if spells else None


def _weapons(state: Encounter, creature: Creature, ability: Ability) -> list[dict[str, object]]:
    """For each of its Strikes, those that will do and the one that is used unless another is named."""
    found, used = list[dict[str, object]](), list[str]()
    for step in certain_strikes(ability):
        usual = chosen_strike(state, creature, step, None, ability.name, (), used)
        among = usable_strikes(state, creature, step, None, ability.name)
        if step.any_order:
            named = {each.named for each in certain_strikes(ability) if each.any_order}
            among = [each for each in creature.strikes if each.name in named]
        found.append({"usual": usual and usual.name, "among": [(each.name, term(each.name)) for each in among]})
        used += [usual.name] if usual else []
    return found


def excerpts(state: Encounter, creature: Creature, ability: Ability) -> list[Excerpt]:
    return [_excerpt(state, creature, ability, *each) for each in enumerate(ability.description)]


def buttons(state: Encounter, creature: Creature, ability: Ability, rank: int | None, *, again: bool) -> list[Excerpt]:
    """Those in what is left to the table. What lasts may call for its dice `again`, even those that were rolled."""
    if ability.automation == "full":
        return []
    # A built-in entry's own note does not say which of the imported words it is about.
    again = again or all(each.accounted_for for each in ability.description)
    found = {
        each.but(accounted_for=False).model_dump_json(): (index, each)
        for index, each in enumerate(ability.description)
        if each.is_button and (again or not each.accounted_for)
    }
    # A save that deals its dice stands for them too.
    dealt = {part for _index, each in found.values() if each.check for part in (each.damage or "").split(", ")}
    kept = (
        pair
        for pair in found.values()
        if pair[1].check or not (pair[1].damage and {*pair[1].damage.split(", ")} <= dealt)
    )
    return [_with_what_it_deals(_excerpt(state, creature, ability, *each, rank)) for each in kept]


def _with_what_it_deals(excerpt: Excerpt) -> Excerpt:
    part = excerpt.offer and excerpt.offer.ability
    dice = part and part.check and part.damage and terms(part.damage)
    return excerpt._replace(after=f"{excerpt.after} · {dice}") if dice else excerpt


def _excerpt(
    state: Encounter, creature: Creature, ability: Ability, index: int, passage: Passage, rank: int | None = None
) -> Excerpt:
    if not passage.is_button:
        return Excerpt(passage.text, None, "", passage.strong, None)
    alone = button_of(state, creature, ability, passage, rank)
    passage = passage if ability.prose else passage.but(text=term(passage.text))
    part = offer(state, creature, alone, type="cast", ability=ability.name, button=index)
    part.aiming["button"] = index
    if rank:
        part.aiming["rank"] = rank
    if not (part.is_dc and part.number):
        return Excerpt(passage.text if passage.check else _with_its_dice(passage, part.ability), None, "", True, part)
    before, written, after = passage.text.partition(str(part.number.base))
    return Excerpt(before if written else f"{before} · DC ", part.number, after, True, part)


def _with_its_dice(passage: Passage, part: Ability) -> str:
    """Its text, unless that is not what would be rolled."""
    written, used = passage.damage or passage.healing, part.damage or part.healing
    if not (written and used) or (used == written and written.partition(" ")[0] in passage.text):
        return passage.text
    return terms(used) if passage.text == written else f"{passage.text} ({terms(used)})"
