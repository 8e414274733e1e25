"""The steps of a rule that just happens, as a frame."""

from app import limits
from app.encounter.draft import Draft
from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Effect
from app.encounter.model.feature import On, Steps
from app.encounter.model.frames import Running, Triggering
from app.encounter.model.intent import Rolling
from app.encounter.model.occasion import Item, Occasion
from app.encounter.queries.features import Held
from app.encounter.queries.situation import Situation
from app.encounter.rulebook.entries import CONDITION_RULES


def steps_of_rule(held: Held, bearer: Creature, steps: Steps, trigger: Triggering) -> Running:
    traits = held.feature.traits if isinstance(held.feature, Ability) else ()
    return Running(
        creature=bearer.id,
        item=Item(name=held.name, traits=traits),
        steps=steps,
        occasion=trigger.occasion,
        answering=trigger.moment,
        answers=trigger.frame,
        figures=dict(held.figures),
        effect=held.effect and held.effect.id,
        private=held.private,
        rolling=Rolling(by_gm=bearer.seat is None or held.feature.slug in CONDITION_RULES),
        automatic=True,
        able=False,
    )


def follow_the_end_of(draft: Draft, effect: Effect) -> None:
    """An effect's own rules for its end, which no one else can hear once it is gone."""
    bearer, held = draft.creatures[effect.target], Held(effect, private=effect.private)
    trigger = Triggering(moment="effect-ends", occasion=Occasion(origin=effect.source, target=bearer.id))
    for rule in effect.rules:
        if isinstance(rule, On) and rule.moment == "effect-ends" and not bearer.dead:
            draft.responses += 1
            if draft.responses <= limits.RESPONSES and Situation(draft, bearer, trigger.occasion, held).holds(
                rule.when
            ):
                draft.push(steps_of_rule(held, bearer, rule.do, trigger))
