"""Weapons' traits, groups and runes, and the items of the rulebook, each with a worked number.

All are of level 5, with AC 20 and +10 to everything. Every die but a d20 shows 1, so the Axe deals 2 + 4.
"""

import json

import pytest

from app.encounter.rulebook.entries import ITEM_TRAITS
from app.encounter.text.mechanics import rule_words
from app.errors import Problem
from app.library.reading import read_file
from tests.support.bout import Bout, outcome, play, play_on
from tests.support.cases import rows
from tests.support.documents import read
from tests.support.files import character, item, melee, npc, weapon
from tests.support.table import strike

MASTERY = {"name": "Mastery", "passive": True, "rules": [{"kind": "set-fact", "fact": "critical-specialization"}]}

# The traits of the Axe, a +1 weapon of 2d8+4 slashing, and of its Twin | the script | what has changed
TRAITS = """
sweep | Axe > Foe 2; Axe > Other 14 | Other -6
sweep | Axe > Foe 2; Axe > Foe 14 |
backswing | Axe > Foe 2; Axe > Foe 14 | Foe -6
backswing | Axe > Foe; Axe > Foe 14 | Foe -6
forceful | Axe > Foe; Axe > Foe 15; Axe > Other 20 | Foe -14, Other -20
forceful | Axe > Foe; next; next; next; next; Axe > Foe | Foe -12
twin | Axe > Foe; Axe > Foe 15; Twin > Other 20 | Foe -12, Other -16
backstabber | Axe > Other; Foe is prone; Axe > Foe 15 | Foe -7 prone, Other -6
parry | Parry; Foe: Claw > Hero 10; Foe: Claw > Hero 11 | Hero -10
hampering | Axe > Foe; Hampering > Foe; next; Foe to 13,2 | no_actions
hampering | Axe > Foe; next; Foe to 13,2 | Foe -6 at 13,2
sweep | Parry | no_such_ability
trip reach | Foe at 4,2; Trip > Foe 9 | Foe prone at 4,2
reach | Foe at 4,2; Trip > Foe 9 | out_of_reach
ranged-trip thrown-20 | Foe at 6,2; Ranged Trip > Foe 11 | Foe prone at 6,2
ranged-trip thrown-20 | Foe at 6,2; Ranged Trip > Foe 10 | Foe at 6,2
razing | Foe has traits object; Axe > Foe | Foe -10
venomous | Axe > Foe | Foe -6 [1 poison]
flaming-rune | Axe > Foe 20 | Foe -14 [1d10 fire]
greater-flaming-rune | Foe has resistances fire_5; Axe > Foe | Foe -7
frost-rune | Axe > Foe 20 | Foe -14 slowed 1
shock-rune | Axe > Foe 20 | Foe -14, Other -2
greater-shock-rune | Other has resistances electricity_5; Axe > Foe 20 | Foe -14, Other -2
thundering-rune | Axe > Foe 20 | Foe -14 deafened
corrosive-rune astral-rune | Axe > Foe | Foe -8
decaying-rune | Axe > Foe 20 | Foe -14 [2d4 void]
brilliant-rune | Foe has traits fiend; Axe > Foe 20 | Foe -16 blinded
fearsome-rune | Axe > Foe 20 | Foe -12 frightened 1
fearsome-rune | Foe has immunities fear; Axe > Foe 20 | Foe -12
keen-rune | Axe > Foe 19 | Foe -12
wounding-rune | Axe > Foe | Foe -6 [1d6 bleed]
vitalizing-rune | Foe has traits undead; Axe > Foe 20; Axe > Other 15 | Foe -12 enfeebled 1 [2d6 vitality], Other -6
holy-rune | Hero has hp 50; Foe has traits unholy; Axe > Foe 20; yes; Axe > Foe 20 | Hero -40, Foe -32
unholy-rune | Foe has traits holy; Axe > Foe 20; yes | Foe -16 [2d8 bleed]
ghost-touch-rune | Foe has weaknesses ghost-touch_5; Axe > Foe | Foe -11
"""
# Its group | what follows a critical hit on the Foe | what has changed
GROUPS = """
axe | | Foe -12, Other -2
bow | | Foe -12 immobilized
brawling | | Foe -12 slowed 1
club | pick Push 10 ft | Foe -12 at 5,2
crossbow | | Foe -12 [1d8+1 bleed]
dart | | Foe -12 [1d6+1 bleed]
firearm | | Foe -12 stunned 1
flail | | Foe -12 prone
hammer | | Foe -12 prone
knife | | Foe -12 [1d6+1 bleed]
pick | | Foe -16
polearm | pick Push 5 ft | Foe -12 at 4,2
shield | pick Leave it | Foe -12
sling | | Foe -12 stunned 1
spear | | Foe -12 clumsy 1
sword | | Foe -12 off-guard
sword | next; next; next; next | Foe -12
"""
# What the Hero carries, and is @ in the script | the script | what has changed. It throws at +10, from afar.
ITEMS = """
Alchemist's Fire (Moderate) | @ > Foe 9 | Foe -4 [2 fire], Ally -2, Other -2
Alchemist's Fire (Lesser) | @ > Foe 9 | Foe -1
Alchemist's Fire (Lesser) | @ > Foe 1; @ > Foe | none_left
Acid Flask (Lesser) | @ > Foe 20 | Foe -3 [2d6 acid], Ally -1, Other -1
Blight Bomb (Lesser) | @ > Foe | Foe -2 [1d4 poison], Ally -1, Other -1
Bottled Lightning (Lesser) | @ > Foe | Foe -2 off-guard, Ally -1, Other -1
Bottled Lightning (Lesser) | Bow > Foe | Foe -1
Dread Ampoule (Lesser) | @ > Foe 20 | Foe -3 frightened 2, Ally -1, Other -1
Frost Vial (Moderate) | @ > Foe; next; Foe to 12,2; Foe to 12,1 | no_actions
Ghost Charge (Lesser) | Foe has traits undead; @ > Foe | Foe -2 enfeebled 1
Glue Bomb (Lesser) | @ > Foe 20 | Foe immobilized
Blasting Stone (Greater) | @ > Foe | Foe -6 deafened, Ally -3 deafened, Other -3 deafened
Healing Potion (Moderate) | Hero has hp 50; @ > Hero | Hero -37
Elixir of Life (Lesser) | Hero has hp 50; @ > Hero | Hero -41
Oak Potion | @ > Hero; Foe: Sling > Hero | Hero -8
Potion of Fire Retaliation (Moderate) | Hero at 2,2; @ > Hero; Foe: Claw > Hero; Foe: Sling > Hero 15 | Hero -20, Foe -2
Cat's Eye Elixir | @ > Hero; Foe is concealed; Bow > Foe 12 1 | Foe -1 concealed
Crystal Shards (Moderate) | @ > Foe | Foe -6 [1 bleed], Ally -4, Other -4
Invisibility Potion | @ > Hero | Hero invisible
Potion of Quickness | @ > Hero | Hero quickened
Bravo's Brew (Lesser) | @ > Hero; Foe: Dread > Hero 8 | Hero -10
Juggernaut Mutagen (Lesser) | @ > Hero; Foe: Dread > Hero 11 | Hero -15
Quicksilver Mutagen (Lesser) | @ > Hero; Bow > Foe 9 | Hero -10, Foe -1
Bestial Mutagen (Moderate) | @ > Hero; Hero at 2,2; Jaws > Foe 8 | Foe -6
Bestial Mutagen (Moderate) | @ > Hero; Foe: Blast > Hero 11 | Hero -20
Cognitive Mutagen (Lesser) | @ > Hero; Bow > Foe 11 |
Drakeheart Mutagen (Lesser) | @ > Hero; Foe: Sling > Hero 13; Foe: Dread > Hero 10 | Hero -20
Serene Mutagen (Lesser) | @ > Hero; Hero at 2,2; Sword > Other 10; Sword > Foe 16 | Foe -4
Serene Mutagen (Lesser) | @ > Hero; Foe: Dread > Hero 9 | Hero -10
Silvertongue Mutagen (Lesser) | @ > Hero; Demoralize > Foe 9 | Foe frightened 1
Holy Water | Foe has traits unholy; Foe has weaknesses holy_5; @ > Foe | Foe -7
Holy Water | Other has traits unholy; @ > Foe | Other -1
Unholy Water | Foe has traits holy; @ > Foe | Foe -2
Mistform Elixir (Lesser) | @ > Hero | Hero concealed
"""


def axes(*traits, **more):
    return [strike(name, 10, "2d8+4 slashing", *traits, potency=1, **more) for name in ("Axe", "Twin")]


def result(abilities, script, **sheet):
    try:
        return outcome(play(abilities, script, class_dc=21, **sheet))
    except Problem as problem:
        return problem.code


@pytest.mark.parametrize(("traits", "script", "expected"), rows(TRAITS))
def test_a_trait_or_a_rune_does_as_its_rule_says(traits, script, expected):
    assert result([], script, strikes=axes(*traits.split(), group="sword")) == expected


@pytest.mark.parametrize(("group", "then", "expected"), rows(GROUPS))
def test_critical_specialization_is_for_those_who_have_it(group, then, expected):
    assert result([MASTERY], f"Axe > Foe 20; {then}", strikes=axes(group=group)) == expected
    assert result([], "Axe > Foe 20", strikes=axes(group=group)) == "Foe -12"


@pytest.mark.parametrize(("name", "script", "expected"), rows(ITEMS))
def test_an_item_does_as_its_rule_says(name, script, expected):
    script = f"Hero at 0,2; {script.replace('@', name)}; Hero at 2,2"
    found = result(
        [{"name": name, "passive": True, "name_only": True, "traits": ["item"]}], script, inventory={name: 1}
    )
    assert found == expected


def among_foes(*traits, **more):
    """Three foes stand round the Foe, and the Hero can reach the Other and the Third."""
    bout = Bout.begun(MASTERY, strikes=axes(*traits, **more))
    bout.ids = dict(bout.ids)
    for name, at, ac in (("Third", [3, 1], 30), ("Fourth", [4, 2], 20), ("Unseen", [2, 3], 20)):
        bout.do("add_creature", name=name, at=at, ac=ac, hp=100, hidden=name == "Unseen")
        bout.ids[name] = bout.created
    return play_on(bout, "Axe > Foe 20")


def hurt(bout):
    return {name: 100 - bout[name].hp for name in bout.ids if bout[name].hp < 100 and name != "Foe"}


@pytest.mark.parametrize(("answer", "expected"), [("pick Other", {"Other": 2}), ("pick Third", {}), ("no", {})])
def test_an_axes_player_chooses_its_second_target_and_is_not_told_whose_ac_is_low_enough(answer, expected):
    bout = among_foes(group="axe")
    assert bout.prompt.options == (bout.ids["Other"], bout.ids["Third"])
    assert (hurt(play_on(bout, answer)), bout.prompt) == (expected, None)


@pytest.mark.parametrize(
    ("answers", "expected"),
    [("pick Fourth; pick Third", {"Third": 2, "Fourth": 2}), ("pick Fourth; no", {"Fourth": 2})],
)
def test_a_shock_rune_arcs_to_up_to_two_of_its_players_choice(answers, expected):
    bout = play_on(among_foes("shock-rune"), answers)
    assert (hurt(bout), bout.prompt) == (expected, None)


def test_a_bow_pins_nothing_incorporeal_and_leaves_a_flier_to_the_table():
    assert result([MASTERY], "Foe has traits incorporeal; Axe > Foe 20", strikes=axes(group="bow")) == "Foe -12"
    bout = Bout.begun(MASTERY)
    bout.do("edit_creature", "Foe", speeds={"fly": 30})
    bout.do("move", "Foe", to=[4, 2], action="fly", elevation=10, override=True)
    assert outcome(play_on(bout, "Bow > Foe 20")) == "Foe -2 at 4,2"
    assert any("next to a wall" in each for each in bout.log)


def test_a_lance_has_a_smaller_die_in_one_hand_and_a_bonus_for_each_die_after_a_ride():
    bout = Bout.begun(strikes=axes("jousting-d6"))
    bout.do("strike", "Hero", strike="Axe", target="Other", tick=["Jousting"], faces={8: [8, 8]})
    bout.do("set_toggle", "Hero", fact="axe/mounted,-in-one-hand")
    bout.do("strike", "Hero", strike="Axe", target="Foe", faces={20: [15], 6: [6, 6]})
    assert outcome(bout) == "Foe -16, Other -22"


def test_a_modular_weapon_deals_the_one_type_that_it_was_last_set_to():
    bout = play([], "Foe has weaknesses piercing_5; Other has weaknesses piercing_5", strikes=axes("modular"))
    for way, script in (("piercing", "Axe > Foe"), ("bludgeoning", "Axe > Other 15")):
        bout.do("set_toggle", "Hero", fact=f"axe/{way}")
        play_on(bout, script)
    assert outcome(bout) == "Foe -11, Other -6"


def test_only_one_overflow_impulse_is_used_in_a_round():
    surge = {"name": "Surge", "traits": ["overflow"], "damage": "3"}
    assert result([surge], "Surge > Foe; next; next; next; next; Surge > Foe") == "Foe -6"
    assert result([surge], "Surge > Foe; Surge > Foe") == "cannot_act"


def test_every_trait_reads_as_words():
    words = " ".join(rule_words(rule) for each in ITEM_TRAITS.values() for rule in each.rules)
    assert not {"@", "{"} & {*words}


def test_a_weapon_is_used_in_the_way_that_is_switched_on():
    bout = Bout.begun(strikes=axes("two-hand-d12", "versatile-p", "nonlethal"))
    bout.do("edit_creature", "Foe", resistances=["slashing 5"])
    for way in ("two-hands", "piercing", "lethal"):
        bout.do("set_toggle", "Hero", fact=f"axe/{way}", as_player=True)
    bout.do("strike", "Hero", strike="Axe", target="Other", die=11)
    bout.do("strike", "Hero", strike="Axe", target="Foe", faces={20: [17], 12: [12, 11]})
    assert outcome(bout) == "Foe -27"


def test_an_item_bonus_does_not_add_to_the_one_in_a_total():
    brew = {"name": "Bravo's Brew (Lesser)", "passive": True, "name_only": True, "traits": ["item"]}
    script = "Bravo's Brew (Lesser) > Hero; Foe: Dread > Hero 8; Foe: Dread > Hero 9"
    assert result([brew], script, item_bonuses={"will": 1}) == "Hero -30"


def test_a_weapon_that_is_gained_or_given_is_a_strike_with_its_wielders_figures():
    bout, name = Bout.begun(strength=4, ranks={"simple": 2, "martial": 2}), "+1 Striking Flaming Longsword"
    bout.do("edit_creature", "Ally", strength=1, ranks={"simple": 1})
    bout.do("set_item", "Hero", item=name)
    had = bout["Hero"].strikes[-1]
    assert (had.bonus, had.damage, "flaming-rune" in had.traits) == (14, "2d8+4 slashing", True)
    bout.do("give", "Hero", target="Ally", item=name, as_player=True)
    has = bout["Ally"].strikes[-1]
    assert (has.name, has.bonus, has.damage, len(bout["Hero"].strikes)) == (name, 2, "2d8+1 slashing", 4)


def test_greater_specialization_doubles_what_specialization_adds_to_a_new_weapon():
    bout, damage = Bout.begun(strength=4, ranks={"simple": 3, "martial": 3}), []
    for feature, name in (("Weapon Specialization", "Longsword"), ("Greater Weapon Specialization", "Warhammer")):
        bout.do("learn", "Hero", abilities=[feature])
        bout.do("set_item", "Hero", item=name)
        damage.append(bout["Hero"].strikes[-1].damage)
    assert damage == ["1d8+7 slashing", "1d8+10 bludgeoning"]


def test_a_weapon_keeps_its_runes_beside_a_plain_one_of_its_name():
    bout = Bout.begun(strikes=axes(category="martial"), inventory={"Axe": 1})
    bout.do("edit_creature", "Ally", strikes=[strike("Axe", 10, "1d8 slashing")], inventory={"Axe": 1})
    bout.do("give", "Hero", target="Ally", item="Axe")
    assert [(each.name, each.damage) for each in bout["Ally"].strikes] == [
        ("Axe", "1d8 slashing"),
        ("Axe 2", "2d8 slashing"),
    ]


def imported(**changes):
    return read_file(json.dumps(character(**changes)).encode()).sheet


def test_a_characters_runes_are_read_and_their_dice_counted_once():
    sword = weapon("Longsword") | {"pot": 1, "runes": ["Holy", "Flaming (Greater)"], "damageBonus": 4}
    sword = imported(weapons=[sword | {"extraDamage": ["1d4 Spirit"]}]).strikes[0]
    assert {"holy-rune", "greater-flaming-rune", "versatile-p"} <= {*sword.traits}
    script = "Foe has weaknesses holy_5; Longsword > Foe"
    assert result([], script, strikes=[sword.model_dump()]) == "Foe -12"


def test_handwraps_give_a_fist_their_runes():
    plain, wrapped = (
        imported(equipment=each).strikes[-1] for each in ([], [["Handwraps of Mighty Blows (+2 Striking)", 1]])
    )
    assert (wrapped.bonus - plain.bonus, plain.damage, wrapped.damage) == (2, "1d4+4 bludgeoning", "2d4+4 bludgeoning")


def test_a_monsters_rune_adds_no_die_to_its_stat_block():
    blade = item("weapon", "Scimitar", quantity=1, runes={"potency": 1, "striking": 1, "property": ["frost", "keen"]})
    sheet = read(npc("Bandit", melee("Scimitar", "2d6+3"), blade)).sheet
    assert [each for each in sheet.strikes[0].traits if "rune" in each] == ["keen-rune"]
    assert sheet.inventory == {"+1 Striking Frost Keen Scimitar": 1}


def wearing(armor, strength):
    scores = {"str": strength, "dex": 10, "con": 10, "int": 10, "wis": 10, "cha": 10}
    sheet = imported(armor=[{"name": armor, "prof": "heavy", "worn": True}], abilities=scores, specials=[])
    return Bout.begun(*(each.model_dump() for each in sheet.abilities if each.rules))


@pytest.mark.parametrize(
    ("armor", "strength", "skill", "total"),
    [
        ("Full Plate", 14, "acrobatics", 17),
        ("Full Plate", 18, "stealth", 20),
        ("Chain Mail", 10, "acrobatics", 20),
        ("Chain Mail", 18, "stealth", 18),
    ],
)
def test_the_check_penalty_heeds_strength_and_flexible_and_noisy_armor(armor, strength, skill, total):
    told = [wearing(armor, strength).do("roll_check", "Hero", statistic=skill, dc=dc)[0] for dc in (total, total + 1)]
    assert ["success" in each for each in told] == [True, False]


@pytest.mark.parametrize(
    ("armor", "strength", "script", "expected"),
    [
        ("Full Plate", 18, "Foe: Blast > Hero 7", "Hero -10"),
        ("Half Plate", 18, "Foe: Blast > Hero 7", "Hero -20"),
        ("Full Plate", 18, "Foe: Web > Hero 7", "Hero prone"),
        ("Full Plate", 14, "Trip > Foe 10", "Foe prone"),
    ],
)
def test_bulwark_is_for_damage_and_no_check_penalty_is_on_an_attack(armor, strength, script, expected):
    bout = wearing(armor, strength)
    who, _colon, rest = script.rpartition(": ")
    name, _arrow, target, die = rest.split()
    bout.do("learn", "Foe", ability={"name": "Blast", "check": {"save": "reflex", "dc": 20}, "damage": "20 fire"})
    trips = {"failure": {"effect": {"conditions": {"prone": 1}}}}
    bout.do("learn", "Foe", ability={"name": "Web", "check": {"save": "reflex", "dc": 20}, "outcomes": trips})
    bout.do("cast", who or "Hero", ability=name, targets=[target], faces={20: [die]}, override=True)
    assert outcome(bout) == expected


@pytest.mark.parametrize(
    ("armor", "weight", "damage", "die", "expected"),
    [
        ("Full Plate", "heavy", "10 slashing", 10, "Hero -7"),
        ("Scale Mail", "medium", "10 piercing", 10, "Hero -8"),
        ("Hide Armor", "medium", "10 bludgeoning", 10, "Hero -8"),
        ("Hide Armor", "medium", "10 slashing", 10, "Hero -10"),
        ("Coral Armor", "medium", "10 slashing, 6 precision", 10, "Hero -12"),
        ("Chain Mail", "medium", "10 slashing", 10, "Hero -10"),
        ("Chain Mail", "medium", "10 slashing", 20, "Hero -15"),
        ("Chain Mail", "medium", "3 slashing", 20, "Hero -3"),
        ("Chain Shirt", "light", "10 slashing", 20, "Hero -20"),
        ("Wooden Breastplate", "medium", "10 slashing", 20, "Hero -20, Foe -4"),
    ],
)
def test_armor_specialization_goes_by_group_weight_and_potency(armor, weight, damage, die, expected):
    sheet = imported(armor=[{"name": armor, "prof": weight, "worn": True, "pot": 1}], specials=["Armor Expertise"])
    bout = Bout.begun(*(each.model_dump() for each in sheet.abilities if "Specialization Effect" in each.name))
    bout.do("edit_creature", "Foe", strikes=[strike("Claw", 10, damage)])
    assert outcome(play_on(bout, f"Foe: Claw > Hero {die}")) == expected
