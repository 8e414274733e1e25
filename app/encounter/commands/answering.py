"""The answer to a prompt."""

from typing import Literal

from pydantic import Field

from app.encounter.actions.choosing import no_such_option, route_for
from app.encounter.actions.reacting import decline, offered, respond
from app.encounter.actions.steps.roles import past
from app.encounter.board.view import Viewer
from app.encounter.checks.rolls import as_sent
from app.encounter.commands.base import Change
from app.encounter.draft import Draft
from app.encounter.model.creature import Creature
from app.encounter.model.feature import EachStep
from app.encounter.model.frames import Acting, Checking, Offering, Prompt, Running, Springing
from app.encounter.model.intent import Choices, RollChanges
from app.encounter.model.magic_steps import SummonStep
from app.encounter.model.plain_steps import MoveStep
from app.encounter.model.state import Encounter
from app.encounter.model.tray import Tray
from app.encounter.queries.attempts import as_answered
from app.encounter.queries.targeting import need_strike
from app.encounter.triggers.tripping import let_the_party_pass, stop_moving
from app.errors import Malformed, Refusal, RuleRefusal
from app.i18n import _, term
from app.rules.value import Id, Name


class Answer(RollChanges, Choices, Change):
    """One “no” covers the rest of a move, unless `later` asks to be offered the next square.

    A prompt for a choice takes a `target`, a square in `to`, or an `option`. Declining it skips that step.
    """

    access = "owner"
    type: Literal["answer"]
    prompt: Id
    accept: bool
    later: bool = False
    unaided: bool = Field(False, description="For a save: roll it, and from now on do not ask.")
    strike: Name | None = Field(None, description="By default the first Strike that will do.")
    target: Id | None = None

    def _prompt(self, draft: Draft) -> Prompt:
        prompt = draft.known.pending.prompt
        if prompt is None or prompt.id != self.prompt:
            raise Refusal("no_such_prompt", _("That prompt is no longer open."))
        return prompt

    def owned(self, draft: Draft) -> Id:
        return self._prompt(draft).creature

    def tray_for(self, state: Encounter, sender: Viewer) -> Tray:
        """The newest real dice come first, and then those that are left over from the command."""
        waiting = state.pending.tray
        return waiting.but(faces=super().tray_for(state, sender).faces + waiting.faces)

    def apply(self, draft: Draft) -> None:
        prompt = self._prompt(draft)
        creature = draft.creatures[prompt.creature]
        draft.pop()
        draft.revealed = True
        match draft.pop():
            case Offering() as offering:
                self._respond(draft, creature, prompt, offering)
            case Checking() as frame:
                draft.change(creature, rolls_unaided=self.unaided)
                draft.push(frame.but(attempt=as_answered(frame.attempt, as_sent(draft, self))))
            case Acting() as frame if prompt.kind == "save":  # as the first release stored it
                draft.change(creature, rolls_unaided=self.unaided)
                draft.push(frame.but(saves=frame.saves | {creature.id: as_sent(draft, self)}))
            case Acting() as frame:
                draft.tell("consent", creature, name=prompt.activity, accept=self.accept)
                draft.push(frame if self.accept else frame.but(unwilling=(*frame.unwilling, creature.id)))
            case Springing() as frame if self.accept:
                stop_moving(draft, prompt.about)
                strike = self.strike and need_strike(creature, self.strike).name
                draft.push(frame.but(strike=strike, accepted=True, rolling=as_sent(draft, self)))
            case Springing():
                if not self.later:
                    let_the_party_pass(draft, creature.id)
                draft.tell("declined", creature, secret=True, later=False)
            case Running() as frame if frame.picked and not self.accept:  # it makes do with fewer
                draft.push(frame.but(waiting=True))
            case Running() as frame:
                draft.push(self._chosen(draft, creature, prompt, frame) if self.accept else past(frame))

    def _choices(self) -> Choices:
        return Choices(**self.fields_of(Choices) | ({"strikes": (self.strike,)} if self.strike else {}))

    def _respond(self, draft: Draft, creature: Creature, prompt: Prompt, offering: Offering) -> None:
        listener, choices = offered(draft, offering), self._choices()
        if not self.accept or listener is None:
            draft.tell("declined", creature, secret=prompt.private or not creature.seat, later=self.later)
            decline(draft, offering, later=self.later)
            return
        for strike in (need_strike(creature, name) for name in choices.strikes[:1]):
            if prompt.options and strike.name not in prompt.options:
                words = _("{strike} will not do for {name}.")
                draft.refuse("out_of_reach", words.format(strike=term(strike.name), name=term(prompt.name or "")))
        respond(draft, offering, listener, as_sent(draft, self), choices)

    def _chosen(self, draft: Draft, creature: Creature, prompt: Prompt, frame: Running) -> Running:
        step, given = frame.steps[0], self._choices()
        choices = frame.choices.but(**{name: value for name, value in given if value})
        if self.model_fields_set & RollChanges.model_fields.keys():
            frame = frame.but(
                rolling=as_sent(draft, self).but(maker=frame.rolling.maker, vouched=frame.rolling.vouched)
            )
        if prompt.choose == "square":
            if not given.to:
                raise Malformed("no_square", _("Say where the move ends, or decline it."))
            route = route_for(draft.known, creature, step, choices) if isinstance(step, MoveStep) else None
            if isinstance(route, RuleRefusal):
                raise Refusal(route.code, route.message)
        elif prompt.choose == "target":
            target = self.target or prompt.options[0]
            if target not in prompt.options:
                raise Refusal("out_of_reach", _("That is not one of the creatures that it can choose."))
            several = isinstance(step, EachStep)
            frame = frame.but(picked=(*frame.picked, target)) if several else frame.but(targets=(target,))
        elif (
            given.option
            and not isinstance(step, SummonStep)
            and given.option.casefold() not in map(str.casefold, prompt.options)
        ):
            raise no_such_option(prompt.options)
        else:
            choices = choices.but(option=given.option or prompt.options[0])
        return frame.but(choices=choices)
