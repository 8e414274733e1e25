"""One roll against the DC of every enemy, as for Hide and Seek."""

from itertools import islice
from typing import NamedTuple

import shapely

from app.encounter.board.detection import detection
from app.encounter.board.geometry import distance, layout, line_of_effect
from app.encounter.checks.rolls import CheckResult, conclude, result_of, throw
from app.encounter.checks.secrets import SEEK_FEET, search
from app.encounter.draft import Draft
from app.encounter.effects import stealth
from app.encounter.model.creature import Creature
from app.encounter.model.feature import Outcome
from app.encounter.model.frames import Acting
from app.encounter.model.intent import Activity
from app.encounter.model.occasion import Stated
from app.encounter.model.roll import Attempt, Roll
from app.encounter.model.state import in_order
from app.encounter.queries.attempts import against, own_attempt
from app.encounter.queries.defences import is_immune
from app.encounter.queries.position import cover_modifier
from app.encounter.rulebook.entries import SNEAK
from app.encounter.triggers.moments import announce
from app.rules.areas.true_shapes import footprint
from app.rules.checks.degrees import DEGREES, Degree
from app.rules.sight.cover import cover_between, is_between
from app.rules.sight.senses import LOCATED, SEEN
from app.rules.space.space import SIZES
from app.rules.value import Id

_MOST_LINES = 20


class _Contest(NamedTuple):
    enemy: Creature
    result: CheckResult
    degree: Degree


def roll_against_all(draft: Draft, creature: Creature, frame: Acting) -> dict[Id, Outcome]:
    """It is made even if there is nobody there. It gives the outcome for each."""
    activity, check = frame.activity, frame.activity.check
    if not check or not check.roll or not check.against:
        return {}
    attempt = own_attempt(draft, creature, None, activity, 0).but(
        rolling=frame.rolling, secret=check.secret or activity.private
    )
    thrown = throw(draft, attempt)
    attempt, roll = thrown.attempt, thrown.roll
    contests = _contests(draft, activity, attempt, roll, _enemies(draft, creature, activity))
    rolled = conclude(draft, result_of(draft, attempt, roll))
    _tell(draft, creature, check.roll, contests, secret=check.secret or activity.private)

    by_degree = {degree: activity.outcome(degree) or Outcome() for degree in DEGREES}
    outcomes = {each.enemy.id: by_degree[each.degree] for each in contests}
    hides = {id: outcome.hides for id, outcome in outcomes.items() if outcome.hides}
    stealth.hide_from(draft, creature, hides, sneaking=activity.slug == SNEAK.slug)
    stealth.find(draft, creature, {id: outcome.finds for id, outcome in outcomes.items() if outcome.finds})
    if contests and not attempt.secret:
        best = max((each.degree for each in contests), key=DEGREES.index)
        facts: dict[str, Stated] = {"check:outcome": (best,), "check:statistic": attempt.counts_as}
        announce(draft, "check-ends", creature, attempt.occasion.stating(facts))
    if creature.in_party and check.roll == "perception" and _is_seeking(activity):
        search(draft, creature, rolled)
    return outcomes


def avoid_notice(draft: Draft, attempt: Attempt, roll: Roll) -> None:
    """Stealth for initiative counts as a Sneak against each enemy. As ever, that holds only in cover."""
    creature, sneak = draft.creatures[attempt.roller], Activity(**dict(SNEAK))
    contests = _contests(draft, sneak, attempt, roll, _enemies(draft, creature, sneak))
    _tell(
        draft, creature, attempt.statistic, [each for each in contests if draft.public_mention(each.enemy)], secret=True
    )
    outcomes = {each.enemy.id: sneak.outcome(each.degree) or Outcome() for each in contests}
    draft.change(creature, hiding={id: each.hides for id, each in outcomes.items() if each.hides not in (None, *SEEN)})


def _contests(
    draft: Draft, activity: Activity, attempt: Attempt, roll: Roll, enemies: list[Creature]
) -> list[_Contest]:
    creature, check = draft.creatures[attempt.roller], activity.check
    assert check
    assert check.against
    covers = _covers(draft, creature, enemies) if check.roll == "stealth" else [False] * len(enemies)
    contests = []
    for enemy, covered in zip(enemies, covers, strict=True):
        occasion = attempt.occasion.but(target=enemy.id).stating({"origin:cover": covered})
        cover = (cover_modifier("standard"),) if covered else ()
        theirs = attempt.but(
            occasion=occasion, situational=attempt.situational + cover, **against(enemy, check.against)
        )
        result = result_of(draft, theirs, roll, afresh=True)
        heedless = activity.effect and is_immune(draft, enemy, occasion)
        contests.append(_Contest(enemy, result, "failure" if heedless else result.degree or "failure"))
    return contests


def _is_seeking(activity: Activity) -> bool:
    return any(outcome.finds for outcome in activity.outcomes.values())


def _enemies(draft: Draft, creature: Creature, activity: Activity) -> list[Creature]:
    seeking = _is_seeking(activity)
    reach = min(activity.range or SEEK_FEET, SEEK_FEET) if seeking else activity.range
    return [
        other
        for other in in_order(draft.creatures)
        if other.is_enemy_of(creature)
        and not (other.dead or other.is_hazard)
        and (reach is None or distance(draft, creature.space, other.space) <= reach)
        and not (seeking and detection(draft, creature, other) in SEEN)
        and not (activity.effect and detection(draft, other, creature) not in LOCATED)
        and ((reach is None and not activity.effect) or line_of_effect(draft, creature.space, other.space))
    ]


def _covers(draft: Draft, creature: Creature, observers: list[Creature]) -> list[bool]:
    """Lesser cover is no help, so of the creatures in the way only the largest matters."""
    space, walls = creature.space, layout(draft)
    standing = (each.space for each in draft.creatures.values() if not (each.dead or each.hidden or each.is_hazard))
    least = SIZES.index(space.size) + 2
    others = sorted((each for each in standing if SIZES.index(each.size) >= least), key=lambda each: -each.side)
    tree = shapely.STRtree(list(map(footprint, others)))

    def is_covered(observer: Creature) -> bool:
        eye = observer.space
        crossed = tree.query(shapely.LineString([eye.centre, space.centre]), "intersects").tolist() if others else []
        between = (others[index] for index in sorted(crossed) if is_between(eye, space, others[index]))
        return cover_between(eye, space, list(islice(between, 1)), walls) == "standard"

    return list(map(is_covered, observers))


def _tell(draft: Draft, creature: Creature, statistic: str, contests: list[_Contest], *, secret: bool) -> None:
    """Players hear only of the enemies that they know. A crowd gets one line for each degree."""
    known = [] if secret else [each for each in contests if draft.public_mention(each.enemy)]
    told = {each.enemy.id for each in known}
    for group, withheld in ((known, False), ([each for each in contests if each.enemy.id not in told], True)):
        for enemy, result, degree in group[:_MOST_LINES]:
            facts = result.facts() | {"dc": result.dc()[0], "roll": result.roll.id}
            draft.tell("contest", creature, secret=withheld, gm=facts, target=enemy, statistic=statistic, degree=degree)
        for degree in DEGREES:
            if names := [each.enemy.name for each in group[_MOST_LINES:] if each.degree == degree]:
                facts = {"statistic": statistic, "degree": degree, "count": len(names)}
                draft.tell("contests", creature, secret=withheld, gm={"names": names}, **facts)
