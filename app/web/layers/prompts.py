"""The open prompt, for whoever may answer it."""

from typing import NamedTuple

from app.encounter.actions.aiming import ChipSeen, Plan, RollSeen, judge
from app.encounter.board.view import Viewer
from app.encounter.board.view import view as view_for
from app.encounter.model.ability import Ability
from app.encounter.model.check import Check
from app.encounter.model.creature import Creature
from app.encounter.model.feature import UseStep
from app.encounter.model.frames import Checking, Marching, Prompt
from app.encounter.model.intent import Choices, RollChanges, Rolling
from app.encounter.model.parts import nested
from app.encounter.model.sheet import Strike
from app.encounter.model.state import Encounter
from app.encounter.model.targeting import Targeting
from app.encounter.queries.abilities import find_ability
from app.encounter.queries.attempts import as_answered, assess
from app.encounter.queries.hazards import reaction_of
from app.encounter.queries.modifiers import as_known, named
from app.encounter.queries.numbers import Number, statistic_number, strike_numbers
from app.encounter.text.descriptions import ability_words
from app.encounter.text.naming import shown_name
from app.i18n import N_, _, term, terms
from app.web.render.offers import Described, excerpts, offer, way_of
from app.web.render.painter import Piece

_TRIGGERS = {
    "leaving": N_("{subject} is leaving a square."),
    "entering": N_("{subject} enters a square."),
    "move-ends": N_("{subject} has finished moving."),
    "check-begins": N_("{subject} is about to roll a check."),
    "action-begins": N_("{subject} begins an action."),
    "action-ends": N_("{subject} has used an action."),
    "targeted": N_("{origin} targets {subject}."),
    "check-rolled": N_("{subject} has rolled a check."),
    "check-ends": N_("{subject}'s check is settled."),
    "is-hit": N_("{origin} is about to hit {subject}."),
    "hits": N_("{subject} has hit."),
    "would-take-damage": N_("{subject} is about to take {amount} damage."),
    "would-drop": N_("{subject} is about to drop to 0 hit points."),
    "took-damage": N_("{subject} has taken {amount} damage."),
    "dropped": N_("{subject} has dropped to 0 hit points."),
    "would-fall": N_("{subject} is about to fall."),
    "would-die": N_("{subject} is about to die."),
    "turn-start": N_("{subject}'s turn starts."),
    "turn-end": N_("{subject}'s turn ends."),
    "initiative": N_("{subject} rolls initiative."),
    "effect-ends": N_("An effect ends on {subject}."),
}


class StrikeOption(NamedTuple):
    name: str
    bonus: Number
    damage: str


def _name(view: Encounter, id: str | None) -> str:
    return shown_name(view.creatures[id].name if id and id in view.creatures else None)


def _trigger_words(view: Encounter, prompt: Prompt) -> str:
    names = {"subject": _name(view, prompt.subject), "origin": _name(view, prompt.about)}
    return _(_TRIGGERS[prompt.trigger or ""]).format(**names, amount=prompt.amount)


def _option(view: Encounter, asked: Creature, strike: Strike, roll: RollSeen | None) -> StrikeOption:
    """As on the sheet, where its target cannot be judged."""
    if roll and roll.bonus is not None:
        return StrikeOption(strike.name, Number(strike.bonus, tuple(roll.parts)), roll.damage or "")
    numbers = strike_numbers(view, asked, strike, 0)
    return StrikeOption(strike.name, numbers.bonus, terms(numbers.damage))


def _reaction(view: Encounter, prompt: Prompt, asked: Creature) -> tuple[object, ...]:
    ability, foe = find_ability(view, asked, prompt.name or ""), view.creatures.get(prompt.about)
    options, chips = [], dict[str, ChipSeen]()
    for strike in (each for each in asked.strikes if each.name in prompt.options):
        seen = foe and judge(view, asked, foe, Plan(ability or Targeting(), Choices(strikes=(strike.name,))))
        options.append(_option(view, asked, strike, next(iter(seen.rolls), None) if seen else None))
        chips |= {each.name: each for each in seen.chips} if seen else {}
    does = ability_words(ability.but(triggers=(), requires=())) if ability and not (prompt.forecast or options) else ""
    if does and ability and ability.description:
        does = "".join(each.text for each in ability.description)
    rolls = options or (ability and any(isinstance(each, Check | UseStep) for each in nested(ability)))
    actions = ability.actions if ability and not ability.reaction else 0
    # An imported one is shown in its own words, which may say more than the engine does.
    written = ability and ability.automation != "full" and ability.description
    text = ability and written and Described(ability, offer(view, asked, ability), excerpts(view, asked, ability))
    return _trigger_words(view, prompt), text, does, options, list(chips), bool(rolls), actions


def save_bonus(state: Encounter, viewer: Viewer, id: str, changes: RollChanges) -> Number | None:
    """What the save that is asked for would add with these changes, as far as whoever may answer it knows."""
    prompt = view_for(state, viewer).pending.prompt
    if not (prompt and prompt.id == id and viewer.controls(state.creatures[prompt.creature])):
        return None
    waiting = state.pending.frames[-2]
    if not (prompt.save and isinstance(waiting, Checking)):
        return None
    save = as_answered(waiting.attempt, Rolling(**dict(changes), by_gm=viewer.is_gm))
    modifiers = assess(state, save).modifiers
    return Number(save.bonus, named(modifiers if viewer.is_gm else as_known(modifiers)))


def _with_headings(ability: Ability) -> list[tuple[str, bool]]:
    written = [(each.text, each.strong) for each in ability.description]
    return written if ability.prose else [(ability_words(ability), False)]


def prompt_piece(view: Encounter, prompt: Prompt, player: str | None) -> Piece:
    """`player` is whoever is being asked, when this is for the GM."""
    asked, id = view.creatures[prompt.creature], f"prompt-{prompt.id}"
    first = prompt, term(asked.name), player
    if prompt.kind == "hazard":
        reaction = reaction_of(view, asked)
        does = reaction and _with_headings(reaction)
        followed = any(isinstance(each, Marching) and each.moved < len(each.marchers) for each in view.pending.frames)
        return Piece(id, "hazards.prompt", (prompt, term(asked.name), _name(view, prompt.about), does, followed))
    if prompt.trigger:
        return Piece(id, "prompts.reaction", (*first, *_reaction(view, prompt, asked)))
    if prompt.save:
        bonus = Number(statistic_number(view, asked, prompt.save).base, prompt.parts)
        return Piece(id, "prompts.save", (*first, bonus))
    if prompt.choose:
        options = [(each, _name(view, each) if prompt.choose == "target" else term(each)) for each in prompt.options]
        return Piece(id, "prompts.choice", (*first, options, prompt.movement and way_of(prompt.movement)))
    return Piece(id, "prompts.consent", (*first, _name(view, prompt.about)))
