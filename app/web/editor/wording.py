"""What the editor calls the models' fields and choices, and which it shows first.

A key is a field's name, or `Model.field` where one model means something else by it. What is not here still appears,
under its own name.
"""

from typing import Any

from app.encounter.text.durations import UNTIL
from app.encounter.text.mechanics import DCS_FROM, POOLS, SEVERAL
from app.encounter.text.naming import TERMS
from app.i18n import N_
from app.rules.checks.conditions import CONDITIONS
from app.rules.checks.statistics import LABELS
from app.web.render import labels

FIELDS = {
    # An ability, in the order in which it is shown.
    "name": N_("Name"), "aim": N_("Targets"), "range": N_("Range (ft)"), "rank": N_("Spell rank"),
    "traits": N_("Traits"), "per_day": N_("Uses a day"), "per_round": N_("Uses a round"),
    "recharge": N_("Recharge, in rounds"), "requires": N_("Requirements"), "triggers": N_("Triggers"),
    "area": N_("Area"), "check": N_("Check"), "damage": N_("Damage"), "healing": N_("Healing"),
    "outcomes": N_("Outcomes by degree"), "effect": N_("Effect"), "duration": N_("Duration"), "steps": N_("Steps"),
    "rules": N_("Rules"), "heighten": N_("Heightening"), "text": N_("Anything else, for the GM to apply"),
    "only": N_("Only"), "willing": N_("Willing"), "needs_sight": N_("In line of sight"),
    "with_traits": N_("With the traits"), "without_traits": N_("Without the traits"),
    "at_most_larger": N_("Sizes larger, at most"), "immunity_minutes": N_("Then immune, in minutes"),
    "again": N_("Its area acts on a creature"), "rounds": N_("Rounds"), "Ability.rounds": N_("Rounds that it takes"),
    "prepared": N_("Prepared at ranks"), "description": N_("Imported description"),
    # Areas and heightening.
    "shape": N_("Shape"), "feet": N_("Feet"), "width": N_("Line width"), "affects": N_("Affects"),
    "include_source": N_("An emanation affects its source"), "terrain": N_("Terrain"), "obscures": N_("Sight"),
    "grows": N_("Grows (ft)"), "Terrain.kind": N_("Terrain"), "depth": N_("Depth or height"),
    "every": N_("Every so many ranks"), "Heightening.damage": N_("More damage"),
    "Heightening.healing": N_("More healing"), "fixed": N_("From a rank on"),
    "Heightening.others": N_("Other dice that grow"), "Gain.more": N_("Grow by"),
    "swaps": N_("Other dice that change"), "was": N_("Dice"), "now": N_("Become"), "at_once": N_("And as it appears"),
    "hollow": N_("Only its rim"), "height": N_("Wall height"), "bends": N_("The wall can bend"),
    "barrier": N_("A real wall"), "conceals": N_("It conceals what is beyond"), "across": N_("For actions through it"),
    # Checks, outcomes and effects.
    "save": N_("The target's save"), "roll": N_("Or your roll"), "against": N_("Against"), "dc": N_("DC"),
    "basic": N_("A basic save"), "or_roll": N_("Or, if it is better"), "bonus": N_("Fixed bonus"),
    "any_skill": N_("Or any skill or attack"), "or_move": N_("Or, with that Speed"),
    "trained": N_("It needs training"), "harder": N_("Higher DCs"), "dc_from": N_("Plus the target's"),
    "Harder.rank": N_("Proficiency rank"), "immunity_to_all": N_("Immune to anyone's"), "statistic": N_("Roll"),
    "instead_of": N_("In place of"), "keeps_better": N_("Keep the higher die"), "Widen.targets": N_("More targets"),
    "sizes": N_("Sizes larger"), "Widen.range": N_("More range (ft)"),
    "proficiency_only": N_("Add only the proficiency bonus"),
    "AddDice.name": N_("They count as"),
    "secret": N_("Secret"), "share": N_("Share of the damage"), "on_self": N_("It befalls you"),
    "lowers": N_("Lowers conditions"), "lowers_from": N_("Only those caused by"), "push": N_("Push (ft)"),
    "reposition": N_("Reposition (ft)"), "hides": N_("You become"), "finds": N_("Steps better detected"),
    "lets_through": N_("You may pass through"), "conditions": N_("Conditions"),
    "modifiers": N_("Bonuses and penalties"), "persistent": N_("Persistent damage"),
    "temporary_hp": N_("Temporary HP"), "blocks": N_("Switches off an ability"), "bars": N_("Shields it from"),
    "harmful": N_("Harmful"), "EffectRules.immunity": N_("As an immunity, to its use by"),
    # Durations.
    "minutes": N_("Minutes"), "target_turns": N_("The target's next turns"),
    "until_start_of": N_("Start of the next turn of"), "until_end_of": N_("End of the next turn of"),
    "this_turn": N_("This turn"), "sustained": N_("Sustained"), "within_feet": N_("Beyond (ft)"),
    "source_conscious": N_("While its source is conscious"), "until": N_("Ends sooner"),
    "Duration.text": N_("Anything else, ended by hand"),
    # Triggers and rules.
    "when": N_("Only if"), "about": N_("Who"), "moment": N_("When"), "helpless": N_("Even if you cannot act"),
    "cost": N_("Cost"), "do": N_("Steps"), "to": N_("To"), "value": N_("Amount"), "type": N_("Type"),
    "what": N_("Ignore"), "times": N_("Times"), "die": N_("Die size"), "critical": N_("Only on a critical hit"),
    "resizes": N_("The weapon's dice take that size"), "AddDice.damage": N_("Dice, if not the weapon's"),
    "ShiftDegree.by": N_("Degrees better"), "luck": N_("Fortune"), "Remind.text": N_("Reminder"),
    "defence": N_("Defence"), "trait": N_("Trait"), "fact": N_("Fact"), "way": N_("Way"),
    "flat_dc": N_("Unless it passes a flat check of DC"),
    "size": N_("Size"), "Resize.by": N_("Sizes larger"), "reach": N_("Reach"), "sense": N_("Sense"),
    "acuity": N_("Acuity"), "own_if_better": N_("Your own, if it is better"), "group": N_("Group"),
    "range_increment": N_("Increment"), "GrantStrike.only": N_("No other Strikes"), "ac": N_("AC"),
    "skills": N_("Skills"), "speeds": N_("Speeds"), "loses": N_("Strikes that are lost"), "Toggle.on": N_("Starts on"),
    "regeneration": N_("Regeneration"), "deactivated_by": N_("Deactivated by"), "damage_type": N_("Damage type"),
    "Reshape.area": N_("More area (ft)"),
    "Reshape.actions": N_("More actions"), "slotless": N_("It takes no slot"), "fails_save": N_("Its save fails"),
    "CastStep.provokes": N_("It takes the spell's components"),
    "like_spell": N_("Of the last spell's type"), "as_class": N_("With the class DC's modifier"),
    "ChangeDice.by": N_("Sizes larger"), "unless": N_("Except"), "doubled_against": N_("Doubled against"),
    "off": N_("Off"), "category": N_("Weapon category"), "potency": N_("Item bonus to attack"),
    # Steps.
    "CastStep.using": N_("The spell must fit"), "shares_roll": N_("A spell attack takes the last result"),
    "SummonStep.named": N_("Only this creature"),
    "at": N_("Whom"), "on": N_("Whom"), "named": N_("Only with this Strike"), "using": N_("The Strike must fit"),
    "another": N_("With another weapon"), "optional": N_("Even if nothing is in reach"),
    "penalised": N_("The multiple attack penalty applies"), "counts_as": N_("Counts as attacks"),
    "pooled": N_("Combine its damage"), "action": N_("Way"), "dice": N_("Dice"), "amount": N_("Amount"),
    "marks": N_("Marks"), "raises": N_("Raises conditions"), "EndStep.name": N_("The effect that ends"),
    "unwounded": N_("Without becoming wounded"), "pool": N_("Points"), "count": N_("How many"),
    "options": N_("Options"), "by": N_("Amount"), "leaves": N_("Hit points that it leaves"), "stages": N_("Stages"),
    "UseStep.action": N_("Action"), "any_range": N_("At any range"), "of": N_("Whom"), "and_self": N_("And yourself"),
    "within": N_("Within (ft)"), "around": N_("Measured from"), "where": N_("Each must fit"),
    "half": N_("At half Speed"), "more_feet": N_("More feet"), "provokes": N_("It triggers reactions"),
    "besides": N_("Except"), "most": N_("Only the nearest so many"),
    "pull": N_("Pull it instead"), "NoteStep.text": N_("Reminder"),
    "onset": N_("Onset"), "kills": N_("It kills"), "stage": N_("Caught at stage, with no save"), "level": N_("Level"),
    "Interval.roll": N_("Times these dice"), "AfflictionStage.roll": N_("Times these dice"),
    "inside": N_("Inside its source"), "rests_on": N_("Ends with the condition"),
    "stays_hidden": N_("It stays hidden"), "any_order": N_("In any order"),
    "same_penalty": N_("The penalty rises only afterwards"), "through": N_("Through creatures up to"),
    "elsewhere": N_("At another creature"), "more_reach": N_("More reach (ft)"), "ChooseStep.by": N_("Who chooses"),
    "dc_of": N_("Or your DC of"), "on_miss": N_("Share on a failure"), "during": N_("While its source has"),
    "counted_in": N_("Counted in"), "same_damage": N_("The same weapon and damage roll"),
    "SetDie.die": N_("d20"),
    "virulent": N_("Virulent"), "AfflictStep.duration": N_("Maximum duration"),
}  # fmt: skip

KINDS = {
    "reshape": N_("Change a spell's range or area"), "cast": N_("Cast a spell"), "summon": N_("Summon"),
    "teleport": N_("Teleport"), "counteract": N_("Counteract"), "dismiss": N_("End what you made"),
    "prolong": N_("Prolong what you made"),
    "modify": N_("Bonus or penalty"), "ignore": N_("Ignore a penalty"), "add-dice": N_("Extra damage dice"),
    "shift-degree": N_("Better or worse degree"), "roll-twice": N_("Roll twice"), "remind": N_("Reminder"),
    "defend": N_("Immunity, weakness or resistance"), "add-trait": N_("Add a trait"), "set-fact": N_("Set a fact"),
    "grant-speed": N_("Grant a Speed"), "forbid": N_("Forbid actions"), "on": N_("When something happens"),
    "change-dice": N_("Change the weapon's dice"), "toggle": N_("A switch"), "switch": N_("Work a switch"),
    "resize": N_("Change size"),
    "grant-sense": N_("Grant a sense"), "grant-strike": N_("Grant a Strike"), "form": N_("Take a form"),
    "regain": N_("Fast healing or regeneration"),
    "strike": N_("Strike"), "move": N_("Move"), "check": N_("Check or save"), "damage": N_("Deal damage"),
    "heal": N_("Heal"), "give": N_("Give an effect"), "end": N_("End an effect or condition"),
    "spend": N_("Spend points"), "choose": N_("Choose an option"), "adjust": N_("Change the triggering check"),
    "reduce": N_("Reduce the triggering damage"), "disrupt": N_("Disrupt the triggering action"),
    "force": N_("Push or pull"), "note": N_("Reminder"),
    "use": N_("Use another action"), "each": N_("On each of several creatures"),
    "set-die": N_("Set the d20"), "extend-range": N_("Longer range"), "let": N_("Another creature acts"),
    "roll": N_("Roll a d20"),
    "roll-instead": N_("Roll another skill"), "cling": N_("Stop a fall"), "locate": N_("Show allies where it is"),
    "widen": N_("Aim an action at more"),
    "persist": N_("End or deal persistent damage"),
    "afflict": N_("Poison or disease"),
}  # fmt: skip

_ROLES = {"self": N_("You"), "target": N_("The target"), "origin": N_("The acting creature")}
CHOICES: dict[str, dict[Any, str]] = {
    "": {
        **LABELS, **TERMS, **labels.SHAPES, **labels.FILTERS, **labels.OBSCURITIES, **labels.TERRAINS,
        **labels.DETECTIONS, **labels.BONUS_TYPES, **labels.LUCK, **labels.BARS, **POOLS, **_ROLES,
        **labels.SIZES, **labels.ACUITIES, "land": N_("Land"), "class": N_("Class DC"),
        **{name: each.label for name, each in CONDITIONS.items()},
        "wall": N_("Wall"), "window": N_("Window"), "bars": N_("Bars"),
        "immunity": N_("Immunity"), "weakness": N_("Weakness"), "resistance": N_("Resistance"),
        "class-or-spell": N_("Class or spell DC"), "instead": N_("You take it instead"),
        "outright": N_("Outright"), "shield": N_("Shield"), "anyone": N_("Anyone"), "user": N_("You"),
        "holder": N_("Whoever the check is against"), "ally": N_("An ally"), "enemy": N_("An enemy"),
        "other": N_("Another creature"), "none": N_("It just happens"), "free": N_("Free action"),
        "reaction": N_("Reaction"), "source": N_("You"), "entering": N_("As it enters"),
        "turn-start": N_("As its turn starts"), "turn-end": N_("As its turn ends"), "its-source": N_("You"),
    },
    "until": UNTIL,
    "of": SEVERAL,
    "dc_from": DCS_FROM,
    "aim": {"self": N_("Yourself"), "enemies": N_("All enemies in range")},
}  # fmt: skip
"""The words for a choice: by field, or under "" for any."""

ADD = {
    "steps": N_("Add a step…"), "do": N_("Add a step…"), "rules": N_("Add a rule…"), "triggers": N_("Add a trigger"),
    "stages": N_("Add a stage"), "options": N_("Add an option"), "outcomes": N_("Add a degree…"),
    **dict.fromkeys(("conditions", "lowers", "raises"), N_("Add a condition…")),
    **dict.fromkeys(("traits", "with_traits", "without_traits"), N_("Add a trait…")),
}  # fmt: skip
EACH = {"triggers": N_("Trigger"), "stages": N_("Stage"), "options": N_("Option"), "modifiers": KINDS["modify"]}
ORDERED = {"steps", "do", "stages"}
SUGGESTS = {
    "traits": "trait", "with_traits": "trait", "without_traits": "trait", "trait": "trait", "what": "ignored",
    "Defend.against": "defence", "fact": "fact", "blocks": "name", "EndStep.name": "name", "named": "strike",
}  # fmt: skip
NOT_OFFERED = {"counted_in", "modifiers", "prepared", "description", "harmful"}
"""Shown only where they are set already."""
UNSEEN = {"in_area", "casting", "spell_list", "name_only", "Ability.actions", "reaction", "passive"}

FIRST = {
    "Trigger": ("about", "moment", "when"), "On": ("about", "moment", "cost", "do"), "Modify": ("value", "type", "to"),
    "AddDice": ("damage", "to", "when"), "ShiftDegree": ("to", "by", "when"), "RollTwice": ("to", "luck"),
    "Defend": ("defence", "against", "value"), "Forbid": ("when",), "EffectRules": ("conditions", "rules"),
    "Check": ("save", "basic", "roll", "against", "dc"), "AfflictionStage": ("damage", "rounds", "conditions"),
    "StrikeStep": ("at",), "MoveStep": ("action", "times"), "CheckStep": ("on", "check", "damage", "outcomes"),
    "DamageStep": ("on", "damage"), "HealStep": ("on", "dice", "amount"), "GiveStep": ("on", "effect", "duration"),
    "EndStep": ("on", "name", "lowers"), "SpendStep": ("pool", "count"), "Option": ("name", "do"),
    "AdjustStep": ("on", "rules"), "ReduceStep": ("by", "way"), "AfflictStep": ("on", "save", "dc", "stages"),
    "ForceStep": ("on", "feet", "pull"),
    "UseStep": ("action", "at"), "EachStep": ("of", "within", "do"),
    "Resize": ("size",), "Form": ("ac", "speeds"), "ChangeDice": ("by",),
    "Heightening": ("every", "damage"), "Duration": ("rounds",),
}  # fmt: skip
"""Always shown, as are the fields that a model requires."""
STARTS: dict[str, Any] = {
    "to": "attack", "Modify.to": "ac", "moment": "targeted", "dc": 15, "feet": 15, "DamageStep.damage": "1d6",
    "check": {"save": "reflex"}, "Defend.against": "fire", "what": "range", "range": 30, "share": 0.5, "push": 5,
    "UseStep.action": "Trip", "within": 30,
    "reposition": 5, "grows": 5, "GiveStep.effect": {}, "ReduceStep.by": 5,
    "GrantStrike.damage": "1d6", "sense": "darkvision", "Resize.size": "large", "ChangeDice.by": 1,
}  # fmt: skip
"""A field's value when it is added."""
