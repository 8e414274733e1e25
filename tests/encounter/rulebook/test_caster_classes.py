"""The casters' features, feats and focus spells, each with a worked number.

All are of level 5, with AC 20 and +10 to everything, so a d20 of 10 just succeeds, and a focus spell is of rank 3.
Every other die shows 1: the Hero's Sword and Fist deal 5, and a foe's Claw deals 10. A foe's Dread is a fear effect of
20 damage, with a basic Will save. `ROUND` is four turns.
"""

# ruff: noqa: E501 (a case is one row of a table)

import pytest

from app.errors import Problem
from tests.support.bout import Bout, outcome
from tests.support.cases import played, result, rows

# The Hero's abilities | the script | what has changed, or the code of the refusal
BARD = """
Rallying Anthem | Rallying Anthem; Foe: Claw > Ally 10; Foe: Claw > Ally 11 | Ally -9
Rallying Anthem, Courageous Anthem | Rallying Anthem; Courageous Anthem | cannot_act
Rallying Anthem, Courageous Anthem, Harmonize | Harmonize; Rallying Anthem; Courageous Anthem; Foe: Claw > Ally 10; Ally: Sword > Foe 9 | Foe -6
Courageous Anthem, Lingering Composition | Lingering Composition 10; Courageous Anthem; ROUND; ROUND; Sword > Foe 9; ROUND; Sword > Foe 9 | Foe -6
Courageous Anthem, Lingering Composition | Lingering Composition 9; Lingering Composition 9; Lingering Composition 9; Courageous Anthem; ROUND; Sword > Foe 9 |
Courageous Anthem, Lingering Composition, Triple Time | Lingering Composition 20; Courageous Anthem; ROUND; Triple Time; Sword > Foe 9 |
Courageous Anthem, Martial Performance | Courageous Anthem; Sword > Foe 9; Sword > Foe 14; ROUND; Sword > Foe 9; ROUND; Sword > Foe 9 | Foe -18
Courageous Anthem, Fortissimo Composition | Fortissimo Composition > Ally 10; Courageous Anthem; Ally: Sword > Foe 8 | Foe -7
Courageous Anthem, Courageous Advance | Courageous Advance > Ally; Courageous Anthem; go 0,0 | Ally at 0,0
Courageous Anthem, Reflexive Courage | Courageous Anthem; next; Foe to 6,2; yes 9 | Foe -6 at 6,2
Dirge of Doom | Dirge of Doom; next; next | Foe frightened 1, Other frightened 1
Song of Strength | Song of Strength; Trip > Foe 9 | Foe prone
Hymn of Healing | Ally has hp 50; Hymn of Healing > Ally; next; next | Ally -44 +6
Emotional Push, Fear | Foe saves at 9; Fear > Foe; yes; Sword > Foe 6 | Foe -5 frightened 2
"""
CLERIC = """
Heal, Communal Healing | Ally has hp 50; Heal (30 ft) > Ally | Ally -41
Heal, Healer's Blessing | Ally has hp 50; Healer's Blessing > Ally; Heal (30 ft) > Ally | Ally -35
Harm, Sap Life | Hero has hp 50; Foe saves at 9; Harm (touch) > Foe | Hero -49, Foe -1
Harm, Channel Smite | Channel Smite > Foe 10 | Foe -6
Harm, Channel Smite | Channel Smite > Foe 20 | Foe -12
Harm, Channel Smite | Channel Smite > Foe 9 |
Heal, Channel Smite | Foe has hp 50; Channel Smite > Foe 10 | Foe -55
Heal, Restorative Strike | Hero has hp 50; Restorative Strike > Foe 10 | Hero -49, Foe -5
Harm, Cast Down | Foe saves at 9; Cast Down; Harm (touch) > Foe | Foe -1 prone
Harm, Void Siphon | Foe saves at 0; Harm (touch) > Foe | Foe -7 drained 1
Heal, Panic the Dead, Cremate Undead | Foe has traits undead; Foe saves at 9; Heal (touch) > Foe | Foe -1 frightened 1 [1 fire]
Heal, Divine Infusion | Foe has traits undead; Divine Infusion; Heal (touch) > Ally; Ally: Sword > Foe | Foe -6
Raise Symbol | Raise Symbol; Foe: Dread > Hero 8 | Hero -10
Bless, Divine Weapon | Bless; Divine Weapon; Sword > Foe | Foe -6
Bless, Divine Weapon | Bless; Sword > Foe; Divine Weapon | requirement
Sanctify Armament | Hero has traits holy; Foe has traits unholy; Sanctify Armament > Ally; Ally: Sword > Foe | Foe -7
Fire Ray | Fire Ray > Foe 10; next; next | Foe -9
Fire Ray | Fire Ray > Foe 9; next; Foe to 4,2; next | Foe at 4,2
Hurtling Stone | Hurtling Stone > Foe 20; pick Push | Foe -8 at 5,2
Protector's Sacrifice | Foe: Claw > Ally; yes | Hero -9, Ally -1
Weapon Surge | Weapon Surge; Sword > Foe 9; Sword > Foe 15 | Foe -11
Vibrant Thorns | Vibrant Thorns; Foe: Claw > Hero | Hero -10, Foe -3
Waking Nightmare | Waking Nightmare > Foe; Sword > Foe | Foe -8 frightened 1
Sudden Shift | Foe: Claw > Hero 2; yes; go 1,2 | Hero concealed at 1,2
Savor the Sting | Foe saves at 9; Savor the Sting > Foe | Foe -3 [3d4 mental]
Veil of Confidence | Hero is frightened 2; Veil of Confidence | Hero frightened 1
Bit of Luck | Bit of Luck > Ally; ROUND; Bit of Luck > Ally | too_soon
Death's Call | Foe has hp 1; Sword > Foe; yes | Hero +8, Foe -100
Repel Metal | Foe: Claw > Ally 11; yes |
Serrate | Serrate > Hero; Sword > Foe | Foe -7
Soothing Words | Soothing Words > Ally; pick Leave it; Foe: Dread > Ally 8 | Ally -10
Charming Touch | Foe saves at 0; Charming Touch > Foe | Foe friendly
"""
MAGUS = """
Arcane Cascade | Arcane Cascade | requirement
Arcane Cascade, Ignition | Foe has weaknesses fire_5; Ignition > Foe 2; Arcane Cascade; ROUND; Sword > Foe | Foe -11
Arcane Cascade, Shield | Foe has weaknesses force_5; Shield; Arcane Cascade; Sword > Foe | Foe -11
Arcane Cascade, Spellstrike, Gouging Claw | Spellstrike > Foe 2; Arcane Cascade; ROUND; Sword > Foe | Foe -6
Arcane Cascade, Shield, Laughing Shadow | Foe is off-guard; Shield; Arcane Cascade; Sword > Foe | Foe -8 off-guard
Arcane Cascade, Shield, Inexorable Iron | Shield; Arcane Cascade | Hero +2
Spellstrike, Divine Lance, Starlit Span | Foe at 8,2; Other at 9,3; Spellstrike > Foe | Foe -5 at 8,2, Other at 9,3
Spellstrike, Divine Lance, Force Fang | Spellstrike > Foe 2; Force Fang > Foe; ROUND; Spellstrike > Foe | Foe -13
Spellstrike, Divine Lance, Spell Swipe | Spell Swipe > Foe Other 10 10 | Foe -9, Other -5
Emergency Targe | Foe: Claw > Hero 11; yes |
Shielding Strike | Shielding Strike > Foe; Foe: Claw > Hero 11 | Foe -5
Dimensional Assault | Hero at 1,2; Dimensional Assault > Foe; go 2,2 | Foe -5
Spinning Staff | Spinning Staff > Foe Other 10 14 | Foe -5
Shooting Star | Foe is concealed; Shooting Star > Foe | Foe -1 concealed
Thunderous Strike | Foe saves at 0; Thunderous Strike > Foe | Foe -13 prone
"""
OTHERS = """
Taunt | Taunt > Foe; next; Foe: Claw > Ally 10 | Foe off-guard
Taunt | Taunt > Foe; next; Foe: Claw > Hero 10 | Hero -10
Taunt, Shielding Taunt | Shielding Taunt > Foe; next; Foe: Claw > Hero 11 |
Intercept Attack, Guardian's Armor | Foe: Claw > Ally; yes | Hero -7
Channel Elements, Elemental Blast (fire) | Elemental Blast (fire) > Foe | cannot_act
Channel Elements, Elemental Blast (fire) | Channel Elements; Elemental Blast (fire) > Foe 8; Elemental Blast (fire) > Foe 13; Elemental Blast (fire) > Foe 17 | Foe -4
Elemental Blast (earth/ melee/ two actions) | Elemental Blast (earth, melee, two actions) > Foe | Foe -8
Flying Flame | Flying Flame > Foe Other | Foe -3, Other -3
Burning Jet | Burning Jet; go 2,7 | Hero at 2,7
Exploit Vulnerability, Implement's Empowerment | Exploit Vulnerability > Foe 10; Sword > Foe; Ally: Sword > Foe | Foe -16
Exploit Vulnerability, Amulet's Abeyance | Exploit Vulnerability > Foe 10; Foe: Claw > Ally; yes | Ally -3
Heaven's Thunder | Heaven's Thunder; Fist > Foe | Foe -7
Lay on Hands | Ally has hp 50; Lay on Hands > Ally; Foe: Claw > Ally 11 | Ally -32
Touch of the Void | Foe saves at 9; Touch of the Void > Foe; Sword > Foe 8 | Foe -8
Shields of the Spirit | Shields of the Spirit; Foe: Claw > Ally 10 | Foe -2
Inner Upheaval | Inner Upheaval > Foe 9; pick Force | Foe -6
Inner Upheaval, Flurry of Blows | Inner Upheaval > Foe; pick Force | Foe -6
Harmonize Self | Hero has hp 50; Harmonize Self; pick Heal | Hero -34
Gravity Weapon | Gravity Weapon; Sword > Foe; Sword > Foe 15 | Foe -12
Gravity Weapon | Gravity Weapon; Sword > Foe 2; Sword > Foe 15 | Foe -5
Tempest Surge, Storm Retribution | Foe saves at 9; Foe: Claw > Hero 20; yes | Hero -20, Foe -3 clumsy 2 at 4,2
Electric Arc, Thunderclap Spell | Foe saves at 0; Thunderclap Spell; Electric Arc > Foe | Foe -8 deafened prone
Deimatic Display | Foe has traits animal; Deimatic Display | Foe frightened 1
Untamed Form | Untamed Form (bear); Foe: Claw > Hero 10 | Hero +10
Zealous Rush, Shield | Shield; yes; go 0,2 | Hero at 0,2
Energy Ablation, Ignition, Force Bolt | Energy Ablation; Ignition > Foe 2; pick Force; next; Force Bolt > Hero | Hero -1
Bloodline: Hag, Jealous Hex | Jealous Hex > Foe; Foe: Claw > Hero | Hero -10, Foe -6
Jealous Hex | Foe saves at 9; Jealous Hex > Foe; pick Clumsy; Foe saves at 10; ROUND |
Jealous Hex | Foe saves at 9; Jealous Hex > Foe; pick Clumsy; ROUND | Foe clumsy 1
Mesmerizing Gaze | Mesmerizing Gaze > Foe | Foe fascinated
Force Fang | Foe at 5,2; Force Fang > Foe | requirement
Thunderous Strike | Foe at 9,2; Ally at 3,2; Thunderous Strike | Foe at 9,2, Ally -2 at 3,2, Other -5
Sympathetic Strike, Evil Eye | Sympathetic Strike > Foe; Evil Eye > Foe | Foe -5 sickened 1
Exploit Vulnerability, Ring Bell | Exploit Vulnerability > Foe; next; Foe: Claw > Ally 10; yes; pick Enfeebled | Foe enfeebled 1
Exploit Vulnerability | Exploit Vulnerability > Foe 1 | Hero off-guard
Statement Strut | Statement Strut; go 2,3; ROUND; Statement Strut | too_soon
Educate Allies, Song of Strength, Raise Menhir | Song of Strength; Educate Allies |
Courageous Anthem, Rallying Anthem, Defensive Coordination | Defensive Coordination > Ally; Rallying Anthem; Foe: Claw > Hero 12 |
Dazzling Flash | Foe saves at 9; Dazzling Flash | Foe blinded dazzled
Creative Splash, Agile Feet | Agile Feet; pick Stride; go 8,1 | Hero at 8,1
Qi Rush | Qi Rush; pick Step twice; go 1,2; go 0,2 | Hero concealed at 0,2
Perfect Strike | Fist > Foe 2; yes 15 | Foe -5
Animal Feature | Animal Feature; pick Jaws; Jaws > Foe | Foe -5
Soothing Mist | Foe has traits undead; Foe saves at 9; Soothing Mist > Foe | Foe -3 [3 vitality]
Undeath's Blessing, Harm | Foe has hp 50; Foe saves at 9; Undeath's Blessing > Foe; Harm (touch) > Foe | Foe -43
Needle of Vengeance | Needle of Vengeance > Foe; next; Foe: Claw > Hero; yes | Hero -10, Foe -3
Shroud of Night, Curse of the Mortal Warrior, Force Bolt | Hero is cursebound 1; Force Bolt > Hero | Hero -6 cursebound 1
Meddling Futures | Meddling Futures; Demoralize > Foe 9 | Hero cursebound 1, Foe frightened 1
Knowledge of Shapes, Reach Spell, Force Bolt | Foe at 12,2; Knowledge of Shapes; pick Reach Spell; Force Bolt > Foe | Hero cursebound 1, Foe -4 at 12,2
Weapon Infusion, Elemental Blast (fire) | Weapon Infusion; pick Thrown; Elemental Blast (fire) > Foe | Foe -6
Arcane Cascade, Shield, Sparkling Targe | Shield; Arcane Cascade; Raise a Shield; Foe: Claw > Hero 11 |
Spellstrike, Divine Lance, Shielding Strike | Spellstrike > Foe 2; Shielding Strike > Foe 2; ROUND; Spellstrike > Foe | Foe -9
Versatile Vials, Quick Bomber | Foe at 6,2; Quick Bomber > Foe 20 | Foe -6 at 6,2
Chirurgeon, Drink from the Chalice | Ally has hp 50; Drink from the Chalice > Ally; pick Drain | Ally -35
Fling Magic (plain) | Fling Magic (plain) > Foe | Foe -6
Channel Elements, Extract Element | Channel Elements; Extract Element > Foe | Foe -3
Boost Eidolon | Boost Eidolon > Ally; Ally: Fist > Foe | Foe -7
Floral Restoration | Hero has hp 50; Floral Restoration | Hero -46
"""
ARCANE = """
Breathe Fire, Bespell Strikes | Foe has weaknesses fire_5; Breathe Fire; Bespell Strikes; Sword > Foe | Foe -17
Divine Lance, Quickened Casting | Quickened Casting; Divine Lance > Foe; Divine Lance > Foe 15 | Foe -8
Force Barrage, Sorcerous Potency | Force Barrage (one shard) > Foe | Foe -3
Force Bolt, Sorcerous Potency | Force Bolt > Foe | Foe -4
Heal, Sorcerous Potency | Ally has hp 50; Heal (30 ft) > Ally | Ally -40
Heal, Angelic Halo | Ally has hp 50; Angelic Halo; Heal (30 ft) > Ally | Ally -39
Force Barrage, Bloodline: Imperial | Force Barrage (one shard) > Foe; pick AC; Foe: Claw > Hero 10 | Foe -2
Force Bolt, Bloodline: Imperial | Force Bolt > Foe | Foe -4
Elemental Toss, Bloodline: Elemental | Foe has weaknesses fire_5; Elemental Toss > Foe; pick Yourself | Foe -8
Glutton's Jaws, Bloodline: Undead | Glutton's Jaws > Foe 2; pick Yourself | Hero +3
Flurry of Claws, Bloodline: Draconic | Flurry of Claws > Foe Other; pick Yourself | Foe -6, Other -6
Ancestral Memories, Fear | Ancestral Memories > Foe; pick Its save; Fear > Foe | Foe frightened 2
Force Barrage, Bleed Out | Force Barrage (one shard) > Foe; Bleed Out > Foe | Foe -2 [1 bleed]
Charming Push | Foe saves at 9; Charming Push > Foe; next; Foe: Claw > Hero | cannot_act
Scramble Body | Foe saves at 0; Scramble Body > Foe | Foe sickened 2 slowed 1
Stoke the Heart, Evil Eye | Stoke the Heart > Ally; Evil Eye > Foe | cannot_act
Stoke the Heart | Stoke the Heart > Ally; Ally: Sword > Foe | Foe -8
Evil Eye | Foe saves at 0; Evil Eye > Foe | Foe sickened 2
Elemental Betrayal, Ignition | Elemental Betrayal > Foe; pick Fire; Ignition > Foe | Foe -7
Nudge Fate | Nudge Fate > Hero; Sword > Foe 9; yes | Foe -5
Life Boost | Ally has hp 50; Life Boost > Ally; next; next | Ally -44
Wilding Word | Foe saves at 9; Wilding Word > Foe; Foe: Claw > Hero 12 | Hero -10, Foe sickened 1
Nudge the Scales | Ally has hp 50; Nudge the Scales > Ally | Hero cursebound 1, Ally -38
Nudge the Scales | Nudge the Scales > Ally; Nudge the Scales > Ally; Nudge the Scales > Ally | cannot_act
Curse of Engulfing Flames | Hero is cursebound 2; next | Hero -2 cursebound 2
Curse of Ancestral Meddling | Hero is cursebound 2; Foe: Claw > Hero 8 | Hero -10 cursebound 2
Whispers of Weakness | Whispers of Weakness > Foe; Sword > Foe 8; Sword > Foe 13 | Hero cursebound 1, Foe -5
Foretell Harm, Force Bolt | Force Bolt > Foe; Foretell Harm > Foe; next | Hero cursebound 1, Foe -10
Debilitating Dichotomy | Debilitating Dichotomy > Foe | Hero -1 cursebound 1, Foe -3
Life Link | Life Link > Ally; Foe: Claw > Ally; Foe: Claw > Ally | Hero -5, Ally -15
Incendiary Aura, Ignition | Incendiary Aura; ROUND; Ignition > Foe | Foe -4 [3d4 fire]
Soul Siphon | Soul Siphon > Foe | Hero +1, Foe -1
Regurgitate Mutagen | Regurgitate Mutagen > Foe | Foe -2 sickened 1
"""
CASES = rows(BARD, CLERIC, MAGUS, OTHERS, ARCANE)


@pytest.mark.parametrize(("abilities", "script", "expected"), CASES, ids=[each[0] for each in CASES])
def test_it_does_as_its_rule_says(abilities, script, expected):
    assert result(abilities, script) == expected


def test_healing_hands_heals_with_d10s():
    bout = played("Heal, Healing Hands", "Ally has hp 50")
    bout.do("cast", "Hero", ability="Heal (30 ft)", targets=["Ally"], faces={10: [10, 10]})
    assert bout["Ally"].hp == 68


def test_counter_performance_stands_in_for_a_worse_save():
    bout = played("Counter Performance", "next")
    bout.do(
        "learn",
        "Foe",
        ability={"name": "Howl", "traits": ["auditory"], "check": {"save": "will", "dc": 20}, "damage": "20"},
    )
    bout.do("cast", "Foe", ability="Howl", targets=["Ally"], faces={20: [5]})
    bout.answer(faces={20: [12]})
    assert outcome(bout) == "Ally -10"


def test_another_blood_magic_takes_the_place_of_the_bloodlines():
    bout = played("Force Barrage, Bloodline: Imperial, Explosion of Power", "Foe saves at 9")
    bout.do("set_toggle", "Hero", fact="explosion-of-power", on=True)
    bout.do("cast", "Hero", ability="Force Barrage (one shard)", targets=["Foe"])
    assert outcome(bout) == "Foe -3, Ally -1, Other -1"


def test_a_bonded_item_casts_one_spell_with_no_slot():
    shard = "Force Barrage (one shard) > Foe"
    bout = played("Force Barrage, Drain Bonded Item", f"{shard}; Drain Bonded Item; {shard}", slots={1: 1})
    assert outcome(bout) == "Foe -4"
    with pytest.raises(Problem, match="slot"):
        bout.do("cast", "Hero", ability="Force Barrage (one shard)", targets=["Foe"])


def test_refocusing_lowers_cursebound_by_one():
    bout = played("Nudge the Scales", "Hero is cursebound 2")
    bout.do("end_combat")
    bout.do("rest")
    assert bout.conditions("Hero") == {"cursebound": 1}


def test_exploit_vulnerability_is_rolled_as_esoteric_lore():
    told = Bout.begun("Exploit Vulnerability", charisma=4).do(
        "cast", "Hero", ability="Exploit Vulnerability", targets=["Foe"]
    )
    assert "Hero rolls Esoteric Lore: success." in told


def test_learning_a_spell_of_many_forms_is_logged_as_one():
    assert Bout.begun().do("learn", "Hero", spells=["Animal Form"]) == [
        "Hero is edited. Spell or ability: added Animal Form"
    ]
