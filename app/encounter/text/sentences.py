"""Events in words, in the viewer's language."""

from collections.abc import Callable

from app.encounter.model.event import Facts
from app.encounter.text.naming import (
    HITS,
    TERMS,
    avoided_in,
    coin_words,
    is_freed,
    loot_words,
    name_in,
    shown_name,
    statistic_words,
)
from app.i18n import N_, _, language, term, terms

_MOVES = {
    "stride": N_("{who} Strides {feet} ft."), "step": N_("{who} Steps {feet} ft."),
    "crawl": N_("{who} Crawls {feet} ft."), "climb": N_("{who} Climbs {feet} ft."),
    "swim": N_("{who} Swims {feet} ft."), "fly": N_("{who} Flies {feet} ft."),
    "burrow": N_("{who} Burrows {feet} ft."), "push": N_("{who} is pushed {feet} ft."),
    "sneak": N_("{who} Sneaks {feet} ft."), "leap": N_("{who} Leaps {feet} ft."),
    "pull": N_("{who} is pulled {feet} ft."), "other": N_("{who} is moved {feet} ft."),
}  # fmt: skip
_ENDINGS = {
    "rounds": N_("its time ran out"), "turn-start": N_("the turn started"), "turn-end": N_("the turn ended"),
    "counteracted": N_("it was counteracted"),
    "sustained": N_("it was not Sustained"), "moves": N_("it moved"), "attacks": N_("it attacked"),
    "damaged": N_("it was damaged"), "source-down": N_("its source is no longer conscious"),
    "too-far": N_("it is too far from the source"), "left-area": N_("it is out of the area"),
    "fight-ends": N_("the fight is over"), "rests": N_("a new day has begun"), "replaced": N_("another took its place"),
    "shaken-off": N_("it was shaken off"),
    "rolls": N_("it was used"), "attack-roll": N_("it was used"), "source-moves": N_("its source moved"),
    "removed": N_("it was ended by hand"), "gone": N_("it no longer applies"),
}  # fmt: skip
_MAP = {
    "walls": N_("The walls change."), "erased": N_("Part of the map is erased."), "terrain": N_("The terrain changes."),
    "lights": N_("The lights change."), "drawing": N_("A drawing is added."), "fog": N_("The fog changes."),
    "settings": N_("The scene's settings change."), "stairs": N_("Stairs are set."), "chest": N_("A chest is set."),
    "note": N_("A note is set."),
}  # fmt: skip

_SENTENCES: dict[str, str | Callable[[Facts], str]] = {
    "added": N_("{who} enters."),
    "edited": N_("{who} is edited."),
    "pinned": lambda facts: N_("{who} pins {name}.") if facts["pinned"] else N_("{who} unpins {name}."),
    "wielded": lambda facts: (
        N_("{who} uses {strike}: {name}.") if facts["on"] else N_("{who} no longer uses {strike}: {name}.")
    ),
    "hands_counted": lambda facts: (
        N_("The party's hands are now counted.") if facts["on"] else N_("The party's hands are no longer counted.")
    ),
    "drew": N_("{who} draws {name}."),
    "stowed": N_("{who} puts away {name}."),
    "released": N_("{who} lets go of {name}."),
    "reloaded": N_("{who} reloads {name}."),
    "item_counted": N_("{who} now has {count} of {name}."),
    "coins_counted": N_("{who} now has {coins}."),
    "item_given": N_("{who} gives {target} {count} of {name}."),
    "coins_given": N_("{who} gives {target} {coins}."),
    "looted": lambda facts: N_("{who} takes {loot} from {target}.") if "target" in facts else N_("{who} takes {loot}."),
    "took_stairs": N_("The party takes the stairs."),
    "handout": lambda facts: N_("The GM shows “{name}”.") if facts["name"] else N_("The GM shows a handout."),
    "awarded": N_("The party's XP changes by {xp:+d}."),
    "revealed": N_("{who} is revealed."),
    "removed": N_("{who} is removed."),
    "placed": N_("{who} is placed."),
    "taken": N_("{who} now has a player."),
    "carried_light": lambda facts: N_("{who} lights a light.") if facts["lit"] else N_("{who} puts out the light."),
    "toggled": lambda facts: N_("{who}: {name} is on.") if facts["on"] else N_("{who}: {name} is off."),
    "corrected": lambda facts: (
        N_("{who} is corrected. Actions: {actions}; reaction ready.")
        if facts["reaction"]
        else N_("{who} is corrected. Actions: {actions}; reaction spent.")
    ),
    "initiative": N_("{who} has initiative {total}."),
    "round": N_("Round {round}"),
    "initiative_chosen": N_("{who} will roll {statistic} for initiative."),
    "recalled": N_("{who} tries to recall something about {target}: {degree}."),
    "learned": N_("The party learns of {who}: {said}"),
    "located": N_("{who} now knows where {target} is."),
    "clings": N_("{who} holds on."),
    "turn": N_("{who}'s turn."),
    "turn_ended": N_("{who} ends the turn."),
    "combat_ended": lambda facts: (
        N_("The fight ends in round {rounds}, for {xp} XP each.")
        if "xp" in facts
        else N_("The fight ends in round {rounds}.")
    ),
    "rested": lambda facts: (
        N_("The party rests for the night.") if facts["night"] else N_("The party takes a breather.")
    ),
    "arrived": N_("The party arrives as it left the last encounter."),
    "updated": N_("{who} has a new character sheet."),
    "rules_found": N_("{who}'s spells, feats and items have found their rules."),
    "rules_found_offstage": N_("{name}'s spells, feats and items have found their rules."),
    "restored": N_("The encounter returns to a checkpoint."),
    "strike_effects": N_("The hit brings more: {effects}."),
    "strike_changed": N_("{who}'s Strike is changed. Actions: {actions}; counts as attacks: {attacks}."),
    "used": N_("{who} goes on to use {name}."),
    "d20": N_("{who} rolls {die} for {name}."),
    "not_used": N_("{who} cannot use {name} here."),
    "came_out": N_("{who} comes out."),
    "no_strike": N_("{who} has nothing in reach to Strike with {name}."),
    "stage": N_("{who} is at stage {stage} of {name}."),
    "cut_short": N_("A chain of triggers grew too long, and was cut short."),
    "amended": lambda facts: {
        "check": N_("{by} amends {who}'s check."),
        "damage": N_("{by} amends the damage to {who}."),
        "target": N_("{by} takes {who} off the targets."),
    }[facts["subject"]],
    "exposed": N_("{who} is in {name}."),
    "joined": N_("{who} joins the fight."),
    "grouped": lambda facts: (
        N_("The group “{group}” gains {count}.") if facts["group"] else N_("Taken out of a group: {count}.")
    ),
    "exploring": lambda facts: N_("{who} explores: {name}.") if facts["name"] else N_("{who} just travels."),
    "tired": N_("{who} is too tired to {name} any longer."),
    "marching_order": lambda facts: (
        N_("The marching order is set.") if facts["names"] else N_("The party no longer moves together.")
    ),
    "left_behind": N_("{who} cannot follow, and stays behind."),
    "sensed": N_("{who}'s {name} finds something nearby."),
    "sighted": N_("{who} catches sight of {target}."),
    "paused": lambda facts: N_("The GM pauses the game.") if facts["paused"] else N_("The game goes on."),
    "left_combat": N_("{who} leaves the fight."),
    "reordered": N_("{who} changes place in the order."),
    "delayed": N_("{who} Delays."),
    "returning": N_("{who} will act after this turn."),
    "returned": N_("{who} returns from Delay."),
    "delay_lapsed": N_("{who} Delayed a whole round, and loses that turn."),
    "readied": N_("{who} Readies an action."),
    "time_passed": N_("{minutes} min later."),
    "moved": lambda facts: _MOVES[facts["action"]] if facts["feet"] is not None else N_("{who} moves."),
    "forced": lambda facts: _MOVES[facts["kind"]] if facts["feet"] is not None else N_("{who} moves."),
    "held": N_("{who} may be held in place. If so, moving it takes a check against what holds it."),
    "held_at_dc": N_("{who} is held in place. Moving it takes a DC {dc} check, which has not been rolled."),
    "teleported": N_("{who} teleports."),
    "vanished": N_("{who} vanishes."),
    "commanded": N_("{who} Commands {target}."),
    "together": N_("{who} and {target} act as one, and gain an action for one of them."),
    "nothing_to_summon": N_("The library has no creature that {who} could summon with that."),
    "nothing_to_counteract": N_("{who} finds nothing there to counteract."),
    "not_counteracted": N_("{who} fails to counteract {name}."),
    "unmoved": N_("{who} cannot be moved that way."),
    "stopped": N_("{who} runs into something, and stops."),
    "athletics": N_("{who} tries to {action}: {degree}."),
    "fell": N_("{who} falls {feet} ft."),
    "strike": lambda facts: (
        N_("{attacker} Strikes {target} with {strike}: {hit}.")
        if facts["strike"]
        else N_("{attacker} Strikes {target}: {hit}.")
    ),
    "guessed": N_("{who} Strikes at a guessed square with {strike}."),
    "guess_hit": N_("{who} hits something."),
    "guess_missed": N_("{who} misses."),
    "flat_check": lambda facts: (
        N_("{who} passes the DC {dc} flat check {reason}, with {die}.")
        if facts["passed"]
        else N_("{who} fails the DC {dc} flat check {reason}, with {die}.")
    ),
    "check": lambda facts: (
        N_("{who} rolls {statistic}: {degree}.") if facts["degree"] else N_("{who} rolls {statistic}.")
    ),
    "asked": lambda facts: (
        N_("The GM rolls {statistic} in secret.") if facts.get("in_secret") else N_("The GM asks for {statistic}.")
    ),
    "sprung": N_("{who} springs."),
    "hazard_disabled": N_("{who} is disabled."),
    "hazard_broken": N_("{who} is broken, and no longer works."),
    "hazard_reset": N_("{who} is armed again."),
    "hazard_avoided": N_("The party gets past {who}."),
    "headway": N_("{who} makes headway. Successes so far: {count}."),
    "unlocked": N_("{who} unlocks the door."),
    "toolkit_broken": N_("{who}'s thieves' toolkit breaks, and must be repaired or replaced."),
    "door_forced": lambda facts: (
        N_("{who} breaks the door open.") if facts["broken"] else N_("{who} forces the door, and leaves it whole.")
    ),
    "door_jammed": N_("{who} jams the door."),
    "refocused": N_("{who} Refocuses."),
    "repaired": N_("{who}'s shield has {hp} of {most} hit points."),
    "patched_up": lambda facts: (
        N_("The rest is broken off after {minutes} min, because someone is in danger.")
        if facts["in_danger"]
        else N_("The rest takes {minutes} min.")
    ),
    "may_notice": N_("{who} may notice: {name}."),
    "cannot_notice": N_("{who} lacks the proficiency to notice: {name}."),
    "found": N_("{who} finds: {name}."),
    "secret_check": N_("{who} rolls {statistic} in secret."),
    "contest": N_("{who}'s {statistic} against {target}: {degree}."),
    "contests": N_("{who}'s {statistic} against {count} more: {degree}."),
    "spelt_out": N_("What {name} does: {does}."),
    "hero_point": N_("{who} spends a Hero Point to reroll the {die}."),
    "heroic_recovery": N_("{who} spends every Hero Point, and is stable."),
    "recovery": N_("{who} rolls {die} on a DC {dc} recovery check."),
    "blocked": lambda facts: (
        N_("The shield takes {amount}, and breaks.") if facts["broken"] else N_("The shield takes {amount}.")
    ),
    "note": N_("For the GM to apply: {note}"),
    "dismissed": N_("{who} Dismisses {name}."),
    "damaged": N_("{who} takes {damage} damage."),
    "damage_rolled": N_("On a hit it deals {damage} damage."),
    "healed": N_("{who} is healed by {amount}."),
    "died": N_("{who} dies."),
    "acted": lambda facts: N_("{who} casts {name} at rank {rank}.") if facts.get("rank") else N_("{who} uses {name}."),
    "progress": N_("{who} has spent {spent} of {needed} actions on {name}."),
    "disrupted": N_("{who}'s {name} is disrupted."),
    "affected": N_("{name} reaches {who}."),
    "unaffected": lambda facts: (
        N_("{who} avoids being {avoided}.") if "conditions" in facts else N_("{name} has no effect on {who}.")
    ),
    "sustained": N_("{who} Sustains {name}."),
    "reacted": N_("{who} reacts with {name}."),
    "declined": lambda facts: N_("{who} waits for a later square.") if facts["later"] else N_("{who} lets it pass."),
    "consent": lambda facts: (
        N_("{who} accepts {name}.") if facts["accept"] else N_("{who} is not willing to have {name}.")
    ),
    "door": lambda facts: N_("A door opens.") if facts["open"] else N_("A door shuts."),
    "effect_began": lambda facts: (
        N_("{who} cannot use {freed} for now.")
        if is_freed(facts)
        else N_("{who}: {name}.")
        if facts.get("blocks")
        else N_("{who} gains {name}.")
    ),
    "effect_ended": lambda facts: (
        N_("{who} can use {freed} again.") if is_freed(facts) else N_("{name} ends on {who}: {why}.")
    ),
    "eased": N_("{who} is down to {name}."),
    "effect_spread": N_("{name} spreads through {area}."),
    "area_began": N_("{name} is placed: a {feet}-ft {shape}."),
    "area_moved": N_("{name} is changed."),
    "area_ended": N_("{name} ends: {why}."),
    "area_ruling": N_("The GM rules on whether {who} is in {name}."),
    "undone": N_("Taken back."),
    "redone": N_("Done again."),
    "map": lambda facts: _MAP[facts["what"]],
}


def sentence(type: str, facts: Facts) -> str:
    if type not in _SENTENCES:
        return _("Something happened here that can no longer be read.")
    words = dict(facts)
    for role in {"who", "attacker", "target"} & facts.keys():
        words[role] = shown_name(facts[role] and facts[role]["name"])
    for key in {"action", "shape", "degree"} & facts.keys():
        words[key] = _(TERMS.get(facts[key], ""))
    for key in {"strike", "note", "area"} & facts.keys():
        words[key] = term(facts[key] or "")
    if "name" in facts or "conditions" in facts:
        words["name"] = name_in(facts)
    if is_freed(facts):
        words["freed"] = term(facts["blocks"])
    if type == "unaffected" and "conditions" in facts:
        words["avoided"] = avoided_in(facts)
    if "statistic" in facts:
        words["statistic"] = statistic_words(facts["statistic"])
    if type == "looted":
        words["loot"] = loot_words(facts["items"], facts["coins"])
    if "coins" in facts:
        words["coins"] = coin_words(facts["coins"])
    if "reason" in facts:
        words["reason"] = _(facts["reason"])
    if "by" in facts:
        words["by"] = facts["by"] or _("The GM")
    if "why" in facts:
        words["why"] = _(_ENDINGS[facts["why"]])
    if "damage_type" in facts:
        words["damage"] = f"{facts['amount']} {terms(facts['damage_type'])}".strip()
    if "does" in facts:
        words["does"] = facts["does"].get(language.get(), facts["does"]["en"])
    if type == "strike":
        words["hit"] = _(HITS[facts["degree"]])
    template = _SENTENCES[type]
    return _(template if isinstance(template, str) else template(facts)).format_map(words)
