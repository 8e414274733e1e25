"""Putting a creature on the board."""

from collections.abc import Iterable, Sequence
from itertools import count

from app import limits
from app.encounter.board.geometry import floor_under
from app.encounter.draft import Draft, Library
from app.encounter.effects.lasting import give_effect
from app.encounter.model.ability import Ability
from app.encounter.model.apart import Import, Repertoire
from app.encounter.model.creature import Creature
from app.encounter.model.sheet import Sheet, Statistics
from app.encounter.model.spell_list import INNATE
from app.encounter.rulebook.entries import ability_named
from app.encounter.turns import order as turns
from app.encounter.turns.totals import feat_or_item
from app.errors import Refusal, TooLarge
from app.i18n import _
from app.rules.checks.durations import Duration
from app.rules.space.space import Point, Space, nearest_square
from app.rules.value import Id


def on_the_map(draft: Draft, space: Space) -> Point:
    """Where a space is put: on a square, unless there is no grid."""
    if not draft.scene.holds(space):
        raise Refusal("off_the_map", _("That space is not on the map."))
    return space.at if draft.scene.gridless else nearest_square(space.at)


def numbered_name(draft: Draft, stem: str, first: int = 1) -> str:
    taken = {each.name for each in draft.creatures.values()}
    return next(name for number in count(first) if (name := f"{stem[:74]} {number}") not in taken)


def put_down(draft: Draft, creature: Creature, at: Point, elevation: int | None) -> Creature:
    space = creature.space._replace(at=at)
    at, floor = on_the_map(draft, space), floor_under(draft, space)
    elevation = floor if elevation is None else elevation
    aloft = "flying" if elevation > floor and creature.speeds.fly else None
    return draft.put(creature.but(at=at, elevation=elevation, aloft=aloft, given_away=False, found_by=()))


def set_abilities(draft: Draft, creature: Creature, abilities: Iterable[Ability], kept: Iterable[Ability] = ()) -> None:
    named = written_out(abilities, draft.context.library, kept)
    if len(named) > limits.ABILITIES:
        words = _("A creature has at most {limit} spells and abilities.")
        raise TooLarge("too_many", words.format(limit=limits.ABILITIES))
    (draft.put if named else draft.drop)(Repertoire(id=creature.id, abilities=named))


def add_abilities(draft: Draft, creature: Creature, had: Iterable[Ability], new: Sequence[Ability]) -> None:
    """Each takes the place of what was only its name."""
    stems = {each.stem for each in new}
    set_abilities(draft, creature, [*(each for each in had if not (each.name_only and each.stem in stems)), *new])


def write_sheet(draft: Draft, creature: Creature, sheet: Sheet) -> Creature:
    set_abilities(draft, creature, sheet.abilities)
    if sheet.imported:
        draft.put(Import(id=creature.id, stat_block=sheet.imported))
    elif creature.id in draft.imports:
        draft.drop(draft.imports[creature.id])
    return draft.change(creature, **sheet.fields_of(Statistics), natural=None, believed=None)


def written_out(abilities: Iterable[Ability], library: Library, kept: Iterable[Ability] = ()) -> tuple[Ability, ...]:
    """Of two with one name the later is kept. One that is only a name gets its rules from the rulebook or library.

    It stays a name if the list has no room for all its forms. Those that are `kept` come first, and are not looked up.
    """
    listed, found = list(abilities), {each.name.casefold(): each for each in kept}
    for number, each in enumerate(listed, 1):
        forms = _forms(each, library)
        fits = len(found) + len(forms) + len(listed) - number <= limits.ABILITIES
        found |= {form.name.casefold(): form for form in (forms if fits or len(forms) == 1 else [each])}
    return tuple(found.values())


def _forms(ability: Ability, library: Library) -> list[Ability]:
    if (entry := ability_named(ability.name)) and ability.is_only_a_name(but_for_dice=entry.passive):
        return [entry.but(name=ability.name, damage=ability.damage or entry.damage)]
    if ability.name_only and not ability.rank:
        return feat_or_item(ability, library)
    forms = library.spell(ability.name.removesuffix(INNATE)) if ability.name_only else ()
    if "innate" in ability.traits:
        forms = [form.as_innate(ability.rank, ability.per_day) for form in forms]
        forms = [form.but(name=form.name[:70] + INNATE) for form in forms] if ability.name.endswith(INNATE) else forms
    return [form.with_casting(ability.casting).but(prepared=ability.prepared) for form in forms] or [ability]


def enter(
    draft: Draft,
    sheet: Sheet,
    at: Point,
    *,
    elevation: int | None = None,
    initiative: int | None = None,
    id: Id | None = None,
) -> Creature:
    """During a fight it joins the order, rolling initiative if none is given."""
    identity = draft.numbered(draft.creatures, limits.CREATURES) | ({"id": id} if id else {})
    sheet = sheet.filled_in()
    creature = Creature(**sheet.fields_of(Statistics), **identity, at=at, initiative=initiative)
    if creature.is_hero and id is None and any(each.counts_hands for each in draft.creatures.values()):
        sheet = sheet.but(counts_hands=True)
    creature = write_sheet(draft, put_down(draft, creature, at, elevation), sheet)
    draft.created = creature.id
    draft.tell("added", creature)
    for passive in draft.abilities_of(creature) if id is None else ():
        if passive.passive and passive.effect:
            give_effect(
                draft, creature, passive.name, passive.effect, Duration(), bare=not passive.effect.beyond_conditions
            )
    creature = draft.creatures[creature.id]
    if (
        draft.combat.round
        and (initiative is not None or creature.takes_turns)
        and draft.leader_of(creature).id == creature.id
    ):
        turns.join(draft, creature if initiative is not None else turns.roll_initiative(draft, creature))
    return creature
