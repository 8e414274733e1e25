"""More of the rulebook's entries, each with a number that is worked from its published text.

All are of level 5, with AC 20 and +10 to everything, so a d20 of 10 just succeeds, and a focus spell is of rank 3.
Every other die shows 1: the Hero's Sword, Dagger and Fist deal 5 and its Bow 1, and a foe's Claw or Sling deals 10. A
foe's Dread is a fear effect of 20 damage, with a basic Will save, and its Blast is a spell of as much, with a Reflex one.
"""

# ruff: noqa: E501 (a case is one row of a table)

import pytest

from app.encounter.queries.modifiers import with_speeds
from tests.support.bout import outcome, play_on
from tests.support.cases import played, result, rows
from tests.support.table import strike

# The Hero's abilities | the script | what has changed, or the code of the refusal
CHAMPION = """
Smite | Smite > Foe; next; next; Sword > Foe | Foe -8
Smite | Smite > Foe; ROUND; Sword > Foe | Foe -5
Smite | Smite > Foe; next; Foe: Claw > Ally 2; next; next; next; Sword > Foe; next; next; Sword > Foe | Foe -13
Destructive Vengeance | next; Foe: Claw > Hero; yes; Sword > Foe | Hero -12, Foe -9
Flash of Grandeur | Foe: Claw > Ally; yes | Foe dazzled, Ally -3
Iron Command | next; Foe: Claw > Hero; yes; pick Refuse; Sword > Foe | Hero -10, Foe -8
Iron Command | Foe: Claw > Hero; yes; pick Kneel | Hero -10, Foe prone
Liberating Step | Foe: Claw > Ally; yes; go 1,0 | Ally -3 at 1,0
Selfish Shield | next; Foe: Claw > Hero; yes; Sword > Foe | Hero -6, Foe -6
Justice, Retributive Strike, Relentless Reaction | Foe: Claw > Ally; yes | Foe -5 [3 spirit], Ally -3
Blessed Armament | Sword > Foe 20 | Foe -10 off-guard
Lay on Hands, Mercy | Ally has hp 50; Ally is sickened 1; Mercy > Ally 20 | Ally -32
Lay on Hands, Mercy | Mercy > Ally; Lay on Hands > Ally; ROUND; Mercy > Ally | requirement
Touch of the Void, Cruelty | Foe saves at 9; Cruelty > Foe; Sword > Foe 8 | Foe -8 enfeebled 1
Touch of the Void, Cruelty | Foe saves at 0; Cruelty > Foe | Foe -6 enfeebled 2
Shields of the Spirit, Security | Security > Ally; Foe: Claw > Ally 10; ROUND; Foe: Claw > Ally 10 | Foe -4
"""
MARTIAL = """
Rage, Brutality | Sword > Foe 20; Rage; Sword > Other 20 | Hero +7, Foe -10, Other -14 off-guard
Rage, Adrenaline Rush | Rage; Foe: Grapple > Hero; Escape 9 | Hero +7
Rage, Bestial Rage | Hero has level 7; Rage; Fist > Foe | Hero +9, Foe -7
Rage, Animalistic Brutality | Rage; Animalistic Brutality; pick Forceful; Fist > Foe 2; ROUND; Fist > Foe; Fist > Foe 14 | Hero +7, Foe -13
Hunt Prey, Ranger Weapon Expertise | Hunt Prey > Foe; Sword > Other 20; Sword > Foe 20 | Foe -10 off-guard, Other -10
Hunt Prey, Monster Hunter (weakness found) | Hunt Prey > Foe; Monster Hunter (weakness found) > Foe; Ally: Sword > Foe 9; Sword > Foe 9; Sword > Foe 14 | Foe -10
Hunt Prey, Monster Hunter (weakness found), Monster Warden | Hunt Prey > Foe; Monster Hunter (weakness found) > Foe; Foe: Claw > Ally 11; Foe: Claw > Ally 11 | Ally -10
Far Shot | Foe at 15,2; Other at 0,0; Bow > Foe | Foe -1 at 15,2, Other at 0,0
Weapon Tricks | Foe is off-guard; Dagger > Foe 20 | Foe -10 off-guard [1d6 bleed]
Weapon Tricks | Dagger > Foe 20 | Foe -10
Reactive Pursuit | next; Foe to 6,2; Reactive Pursuit; go 5,2 | Hero at 5,2, Foe at 6,2
Expert Strikes | Fist > Foe 20 | Foe -10 slowed 1
Mystic Strikes | Foe has weaknesses magical_5; Fist > Foe; Sword > Foe 15 | Foe -15
Adamantine Strikes | Foe has weaknesses adamantine_5; Fist > Foe; Sword > Foe 15 | Foe -15
Inner Upheaval, Align Qi | Hero has hp 50; Inner Upheaval > Foe; pick Force; yes | Hero -44, Foe -6
Inner Upheaval, Elemental Fist | Foe has weaknesses cold_5; Inner Upheaval > Foe; pick Water | Foe -11
Dazing Blow | Foe has level 9; Grapple > Foe; Dazing Blow > Foe 13 | Foe -5 grabbed stunned 1
Weapon Expertise (swashbuckler) | Sword > Foe 20 | Foe -10 off-guard
Panache, Dastardly Dash | Dastardly Dash > Foe; go 2,3 | Hero at 2,3, Foe prone
Panache, Rascal, Dirty Trick, Stylish Combatant | Dirty Trick > Foe 9 | Foe clumsy 1
Reloading Strike | Reloading Strike > Foe | Foe -5
Raconteur's Reload | Raconteur's Reload > Foe; pick Demoralize | Foe frightened 1
Ten Paces | pick Step; go 0,2 | Hero at 0,2
Weapon | Sword > Foe 20 | Foe -10 off-guard
Juggernaut Mutagen (Lesser), Mutant Physique | Juggernaut Mutagen (Lesser) > Hero; Foe: Claw > Hero | Hero -3
"""
CASTERS = """
Courageous Anthem, Elemental Blast (fire) | Courageous Anthem; Elemental Blast (fire) > Foe | Foe -3
Elemental Blast (earth/ two actions), Earth Impulse Junction | Elemental Blast (earth, two actions) > Foe; Foe: Claw > Hero | Foe -4
Elemental Blast (wood/ two actions), Wood Impulse Junction | Elemental Blast (wood, two actions) > Foe | Hero +5, Foe -4
Elemental Blast (air/ two actions), Air Impulse Junction | Elemental Blast (air, two actions) > Foe; yes; pick Step; go 1,2 | Hero at 1,2, Foe -4
Elemental Blast (air), Air Element | Foe has weaknesses electricity_5; Elemental Blast (air) > Foe | Foe -7
Reinforce Eidolon | Reinforce Eidolon > Ally; Foe: Claw > Ally 10; Foe: Claw > Ally 11 | Ally -9
Reinforce Eidolon, Boost Eidolon | Reinforce Eidolon > Ally; Boost Eidolon > Ally; Foe: Claw > Ally; Ally: Fist > Foe | Foe -7, Ally -10
Boost Eidolon, Reinforce Eidolon | Boost Eidolon > Ally; Reinforce Eidolon > Ally; Ally: Fist > Foe | Foe -5
Warpriest | Hero has level 7; Sword > Foe 20 | Foe -10 off-guard
Rapid Response | Ally has hp 5; Foe: Claw > Ally; yes; go 9,1 | Hero at 9,1, Ally -100 dying 1 prone unconscious
Divine Rebuttal | Foe: Blast > Ally 8; yes 10 | Foe -5, Ally -10
Divine Aegis | Foe: Blast > Hero 9; yes | Hero -10
Curse of Outpouring Life, Heal | Hero has hp 50; Hero is cursebound 1; Heal (30 ft) > Hero | Hero -46 cursebound 1
Curse of Torrential Knowledge | Hero is cursebound 1; Foe: Dread > Hero 10 | Hero -20 cursebound 1
Curse of the Sky's Call | Hero is cursebound 2; Sword > Foe 12 | Hero cursebound 2, Foe -3
Curse of Inclement Headwinds | Hero is cursebound 2; Bow > Foe 11 | Hero cursebound 2
Bloodline: Demonic, Fear | Foe saves at 9; Fear > Foe; pick The target; Sword > Foe 8 | Foe -5 frightened 2
Bloodline: Aberrant, Stupefy | Stupefy > Foe; pick Yourself; Foe: Dread > Hero 8 | Hero -10, Foe stupefied 1
Bloodline: Angelic, Heal | Heal (touch) > Ally; pick The target; Foe: Dread > Ally 9 | Ally -10
Bloodline: Diabolic, Charm | Charm > Foe; pick The target | Foe -1
Bloodline: Fey, Charm | Charm > Foe; pick Concealed | Hero concealed
Bloodline: Undead, Harm | Harm (touch) > Foe; pick Yourself | Hero +1, Foe -1
Energy Ward, Breathe Fire | Foe saves at 20; Breathe Fire; Energy Ward; pick Fire; Foe: Blast > Hero | Hero -5
Faith's Flamekeeper, Stoke the Heart | Stoke the Heart > Ally; yes; pick The target | Ally +4
Spinner of Threads, Stoke the Heart | Stoke the Heart > Ally; yes; pick Yourself; Foe: Claw > Hero |
Current Spell, Gale Blast | Foe saves at 20; Ally saves at 20; Other saves at 20; Current Spell; Gale Blast; Foe: Claw > Hero |
Rewrite Fate | Foe: Dread > Hero 2; yes | Hero -10
Correct the Story | Foe: Claw > Hero 20; yes | Hero -10
Statement Strut | Foe has reactions reactive-strike; Foe saves at 9; Statement Strut; go 2,3; no; Hero to 0,3 | Hero at 0,3
"""
ANYONE = """
Between the Scales | Foe is off-guard; Dagger > Foe | Foe -6 off-guard
Burn It!, Ignition | Ignition > Foe | Foe -5
Seedpod, Thorned Seedpod | Seedpod > Foe 20 | Foe -2 [1d4 piercing]
Rabid Sprint | Foe at 3,7; Other at 4,7; Rabid Sprint; go 15,2 | Hero at 15,2, Foe at 3,7, Other at 4,7
Step Lively | Foe at 6,5; Foe has size large; next; Foe to 3,1; yes; go 2,3 | Hero at 2,3, Foe at 3,1
Terrifying Resistance | Demoralize > Foe; Foe: Blast > Hero 8 | Hero -10, Foe frightened 1
Too Angry to Die | Too Angry to Die > Foe | Foe frightened 1
Left-Hand Blood | Left-Hand Blood; Sword > Foe; Sword > Other 15 | Hero -1, Foe -5 [1d4 poison], Other -5
Fleeing Shriek | Fleeing Shriek; go 0,2 | Hero at 0,2, Foe -3, Ally -3, Other -3
Light Paws | Light Paws; pick Step and Stride; go 1,2; go 1,7 | Hero at 1,7
"""
SPELLS = """
Synaptic Pulse | Foe saves at 0; Foe is quickened; Synaptic Pulse; next; Foe: Claw > Hero | cannot_act
Synaptic Pulse | Foe saves at 0; Synaptic Pulse; next; next; next | Foe stunned 3
Synaptic Pulse | Foe saves at 0; Synaptic Pulse; ROUND |
Chilling Darkness | Foe has traits holy; Chilling Darkness > Foe | Foe -10
Moonlight Ray | Foe has traits unholy; Moonlight Ray > Foe | Foe -10
Moonbeam | Foe has weaknesses silver_5; Moonbeam > Foe | Foe -9 dazzled
Infuse Vitality | Foe has traits undead; Infuse Vitality (one target) > Hero; Sword > Foe | Foe -6
Ghostly Weapon | Foe has weaknesses magical_5; Ghostly Weapon > Hero; Sword > Foe | Foe -10
Command | Foe saves at 9; Command > Foe; Foe has reactions reactive-strike; Hero to 0,2 | Hero at 0,2
Roaring Applause | Foe has reactions reactive-strike; Foe saves at 9; Roaring Applause > Foe; yes; Hero to 0,2 | Hero -10 at 0,2, Foe slowed 1
Schadenfreude | Foe saves at 9; Foe: Dread > Hero 1; yes | Hero -40, Foe stupefied 1
Blood Vendetta | Foe saves at 9; Foe: Claw > Hero; yes; Sword > Foe | Hero -10, Foe -6 [2d6 bleed]
Brine Dragon Bile | Sword > Foe; yes | Foe -5 [2d6 acid]
Eat Fire | Foe: Blast > Hero; yes | Hero -5
Wooden Double | Foe: Claw > Hero 20; yes |
Drop Dead | Foe: Claw > Ally; yes | Ally -10 invisible
Briny Bolt | Briny Bolt > Foe 20 | Foe -4 blinded dazzled
Magnetic Acceleration | Magnetic Acceleration > Foe | Foe -6
Slashing Gust | Slashing Gust (two targets) > Foe Other; Sword > Foe 19 | Foe -4, Other -4
Splinter Volley | Splinter Volley (two targets) > Foe Other | Foe -4, Other -4
Imaginary Weapon | Imaginary Weapon > Foe 20; pick Push | Foe -8 at 5,2
Infectious Enthusiasm | Infectious Enthusiasm; pick Attack rolls; Sword > Foe 9 | Foe -5
Warp Step | Warp Step; go 14,1 | Hero at 14,1
Athletic Rush | Athletic Rush; pick Stay; Trip > Foe 8 | Foe prone
Tidal Surge | Foe saves at 9; Tidal Surge > Foe; pick Push | Foe at 5,2
Touch of Obedience | Foe saves at 0; Touch of Obedience > Foe | Foe prone stupefied 2
Veil of Dreams | Veil of Dreams > Foe; Foe: Claw > Hero |
Diabolic Edict | Diabolic Edict > Ally; pick Refuse; Ally: Sword > Foe |
Wild Winds Stance | Wild Winds Stance; Foe: Sling > Hero 11 |
Beastmaster Trance | Beastmaster Trance; Foe: Claw > Hero 8 | Hero -10 off-guard
Powerful Inhalation | Powerful Inhalation | Foe -2, Ally -2, Other -2
Silence, Fear | Silence > Hero; ROUND; Fear > Foe | cannot_act
Sure Footing | Ally is clumsy 1; Sure Footing > Ally 20 |
Sound Body | Ally is blinded; Sound Body > Ally 20 |
Symphony of the Unfettered Heart | Ally is slowed 1; Symphony of the Unfettered Heart > Ally 20 |
Shared Invisibility | Shared Invisibility > Ally | Hero invisible, Ally invisible
Countless Eyes | Other at 1,2; Countless Eyes > Hero; Foe: Claw > Hero 9 | Other at 1,2
Vapor Form | Vapor Form > Hero; Foe: Claw > Hero | Hero -2
Bestial Curse | Foe has traits humanoid; Foe saves at 9; Bestial Curse > Foe | Foe clumsy 1
Chroma Leach | Foe saves at 9; Chroma Leach > Foe | Foe -5 drained 1 enfeebled 2
Impaling Spike | Foe has weaknesses cold-iron_5; Foe saves at 9; Impaling Spike > Foe | Foe -13 immobilized
Lightning Storm | Lightning Storm > Foe | Foe -2
Spiritual Guardian | Spiritual Guardian (spirit) > Foe | Foe -3
Moon Frenzy | Moon Frenzy > Hero; Fangs > Foe 20 | Hero +5, Foe -12 [1d4 bleed]
Dominate | Foe saves at 9; Dominate > Foe; next; next | Foe controlled
Dominate | Foe saves at 9; Dominate > Foe; Foe saves at 10; next; next |
Vampiric Exsanguination | Foe saves at 9; Vampiric Exsanguination | Hero +6, Foe -12
Seal Fate | Seal Fate (slashing) > Foe; Sword > Foe | Foe -7
Potion of Fire Resistance (Lesser) | Potion of Fire Resistance (Lesser) > Hero; Foe: Blast > Hero | Hero -5
"""
LESS_PLAYED = """
Sharp Beak, Dogtooth Tengu | Beak > Foe 20 | Foe -11
Sharp Teeth, Vicious Incisors | Foe is off-guard; Jaws > Foe | Foe -6 off-guard
Exploit Vulnerability, Implement's Interruption | Exploit Vulnerability > Foe 15; next; Foe to 6,2; yes | Foe -9 at 6,2
Surging Focus, Lay on Hands | Lay on Hands > Hero; Lay on Hands > Hero; Foe: Claw > Ally; Ally has hp 5; Foe: Sling > Ally 19; yes; Lay on Hands > Ally | Ally -82 prone wounded 1
Energized Font, Force Bolt | Force Bolt > Foe; Force Bolt > Foe; ROUND; Energized Font; Force Bolt > Foe | Foe -12
Premonition of Avoidance | Foe has traits trap; Foe: Blast > Hero 8; yes | Hero -10
Curse of the Living Death, Harm | Hero is cursebound 1; Harm (touch) > Hero 5 | Hero -3 cursebound 1
Thousand Visions | Foe is concealed; Thousand Visions; Sword > Foe 10 1 | Hero cursebound 1, Foe -5 concealed
Nonlethal Spell, Breathe Fire | Foe has hp 1; Nonlethal Spell; Breathe Fire | Foe -100 prone unconscious
Upstage | Upstage; pick It is beaten; Sword > Foe 9 | Foe -5
Into the Fray | pick Stride; go 2,7 | Hero at 2,7
Covered Reload | Hero is prone; Covered Reload; pick Take Cover; Foe at 6,2; Foe: Sling > Hero 11 | Hero prone, Foe at 6,2
Juggernaut Mutagen (Lesser), Mutagenist | Hero has level 14; Juggernaut Mutagen (Lesser) > Hero | Hero +7
Versatile Vials, Debilitating Bomb | Foe at 5,2; Versatile Vial > Foe 12; yes; pick Dazzled | Foe -4 dazzled at 5,2
Pack Hunter | Aid > Ally 3; Ally: Sword > Foe 9 | Foe -5
Ghostly Carrier, Heal | Ally has hp 50; Ally at 15,7; Ghostly Carrier; Heal (touch) > Ally | Ally -49 at 15,7
Tentacular Limbs, Heal | Ally has hp 50; Ally at 2,0; Tentacular Limbs; Heal (touch) > Ally | Ally -49 at 2,0
Forced Mercy | Foe has level 1; Foe saves at 9; Forced Mercy > Foe; Ally has hp 5; Foe: Claw > Ally 15 | Ally -100 prone unconscious
Enlarge Companion | Ally at 2,0; Enlarge Companion > Ally; Ally: Sword > Foe 11 | Foe -7, Ally clumsy 1 at 2,0
Phase Familiar | Ally has traits minion; Foe: Claw > Ally; yes | Ally -1
Unimpeded Stride | Unimpeded Stride; go 2,7 | Hero at 2,7
Unfolding Wind Rush | Unfolding Wind Rush; pick Step twice; go 1,2; go 0,2 | Hero at 0,2
Outcast's Curse | Outcast's Curse > Hero; Demoralize > Foe 15 5 |
Sweet Dream | Sweet Dream > Hero; pick Glamor; Demoralize > Foe 9 | Foe frightened 1
Potion of Emergency Escape | Potion of Emergency Escape > Hero; go 15,1 | Hero fleeing at 15,1
"""
CASES = rows(CHAMPION, MARTIAL, CASTERS, ANYONE, SPELLS, LESS_PLAYED)


@pytest.mark.parametrize(("abilities", "script", "expected"), CASES, ids=[each[0] for each in CASES])
def test_it_does_as_its_text_says(abilities, script, expected):
    assert result(abilities, script) == expected


@pytest.mark.parametrize(("spell", "weapon"), [("Runic Weapon", "Sword"), ("Runic Body", "Fist")])
@pytest.mark.parametrize(("potency", "expected"), [(0, "Foe -6"), (1, "")])
def test_a_runic_spell_adds_nothing_to_a_potency_rune(spell, weapon, potency, expected):
    strikes = [strike(weapon, 10, "1d8+4 slashing", *["unarmed"] * (weapon == "Fist"), potency=potency)]
    assert result(spell, f"{spell} > Hero; {weapon} > Foe 9", strikes=strikes) == expected


@pytest.mark.parametrize(("feats", "expected"), [("", "Foe -5"), (", Snap Shot", "Foe -1")])
def test_a_snap_shot_disrupts_prey_with_a_bow(feats, expected):
    bout = played(f"Hunt Prey, Disrupt Prey{feats}", "Hunt Prey > Foe; next; Foe to 5,2")
    assert ("Bow" in bout.prompt.options) == bool(feats)
    bout.answer(strike="Bow" if feats else "Sword")
    assert outcome(bout) == f"{expected} at 5,2"


@pytest.mark.parametrize(
    ("feats", "action", "faces", "dealt"),
    [
        ("Elemental Blast (fire/ two actions), Fire Impulse Junction", "Elemental Blast (fire, two actions)", 8, 18),
        ("Harm, Harming Hands", "Harm (touch)", 10, 10),
    ],
)
def test_larger_dice_are_rolled(feats, action, faces, dealt):
    bout = played(feats, "Foe saves at 9")
    bout.do("cast", "Hero", ability=action, targets=["Foe"], faces={faces: [faces] * (1 + (faces == 8))})
    assert outcome(bout) == f"Foe -{dealt}"


@pytest.mark.parametrize(
    ("abilities", "fact", "script", "expected"),
    rows("""
    Emblazon Armament | emblazoned-weapon | Sword > Foe | Foe -6
    Emblazon Energy | emblazoned-fire | Foe has weaknesses fire_5; Sword > Foe | Foe -11
    Witch's Armaments | iron-teeth | Jaws > Foe | Foe -5
    Elemental Blast (earth), Earth Element | earth-blast-piercing | Foe has weaknesses piercing_5; Elemental Blast (earth) > Foe | Foe -7
    Elemental Blast (metal), Metal Element | metal-blast-slashing | Foe has weaknesses slashing_5; Elemental Blast (metal) > Foe | Foe -7
    Elemental Blast (water), Water Element | water-blast-cold | Foe has weaknesses cold_5; Elemental Blast (water) > Foe | Foe -7
    Elemental Blast (wood), Wood Element | wood-blast-vitality | Elemental Blast (wood) > Foe |
    Elemental Blast (fire), Fire Element, Versatile Blasts | fire-blast-cold | Foe has weaknesses cold_5; Elemental Blast (fire) > Foe | Foe -7
    Charm, Bloodline: Fey, Propelling Sorcery | propelling-sorcery | Charm > Foe; pick Push | Foe at 4,2
    """),
)
def test_a_switch_does_as_its_text_says(abilities, fact, script, expected):
    bout = played(abilities, "")
    bout.do("set_toggle", "Hero", fact=fact, on=True)
    assert outcome(play_on(bout, script)) == expected


@pytest.mark.parametrize(
    ("name", "fact"),
    [("Feather Step", ""), ("Unimpeded Journey", ""), ("Favored Terrain", "favored-terrain"), ("Forest Passage", "among-plants")],
)  # fmt: skip
def test_it_lets_a_step_enter_difficult_terrain(name, fact):
    bout = played(name, "")
    bout.do("paint_terrain", kind="difficult", squares=[[1, 2]])
    if fact:
        bout.do("set_toggle", "Hero", fact=fact, on=True)
    bout.do("move", "Hero", to=[1, 2], action="step")
    assert outcome(bout) == "Hero at 1,2"


def test_a_versatile_performer_demoralizes_with_performance():
    skills = {"performance": 10, "intimidation": 0}
    assert result("Versatile Performance", "Demoralize > Foe", skills=skills) == "Foe frightened 1"


@pytest.mark.parametrize(
    ("abilities", "weapon", "script", "expected"),
    rows("""
    Monastic Weaponry, Flurry of Blows | club monk | Flurry of Blows > Foe 10 15 | Foe -10
    Slinger's Precision | crossbow range-60 | Weapon > Foe | Foe -7
    Slinger's Precision | firearm range-60 | Weapon > Foe | Foe -6
    Leech-Clip | flail | Leech-Clip > Foe; next; Foe to 7,2; Foe to 11,2 | no_actions
    """),
)
def test_it_does_so_with_a_weapon_of_that_group(abilities, weapon, script, expected):
    group, *traits = weapon.split()
    assert result(abilities, script, strikes=[strike("Weapon", 10, "1d8+4 slashing", *traits, group=group)]) == expected


@pytest.mark.parametrize(
    ("abilities", "script", "speed"),
    rows("""
    Cheetah's Elixir (Lesser) | Cheetah's Elixir (Lesser) > Hero | 30
    Unburdened Iron | Hero is encumbered | 20
    Incredible Movement, Fleet Step | Fleet Step | 45
    Panache, Vivacious Speed | Tumble Through > Foe | 30
    """),
)
def test_it_changes_a_speed_of_25_that_counts_standing_bonuses(abilities, script, speed):
    bout = played(abilities, script, armor="unarmored")
    assert with_speeds(bout.state, bout["Hero"]).speed == int(speed)


@pytest.mark.parametrize(
    ("name", "statistic", "script", "initiative", "expected"),
    rows("""
    Battlefield Surveyor | perception | | 32 |
    Swaggering Initiative | perception | | 32 |
    Harmlessly Cute | deception | | 31 |
    Callow May | deception | Sword > Foe 8 | 30 | Foe -5
    Tactical Entry | stealth | yes; go 2,7 | 30 | Hero at 2,7
    Oracular Warning | perception | yes | 30 | Hero cursebound 1, Ally +2
    Big Debut | perception | yes | 30 | Foe stunned 1, Other stunned 1
    """),
)
def test_it_acts_as_a_fight_begins(name, statistic, script, initiative, expected):
    bout = played(name, "no" if script.startswith("yes") and statistic == "perception" else "")
    bout.do("end_combat")
    bout.do("choose_initiative", "Hero", statistic=statistic)
    bout.do("start_combat", faces={20: [20]})
    assert (outcome(play_on(bout, script)), bout["Hero"].initiative) == (expected, int(initiative))


@pytest.mark.parametrize(
    ("name", "script", "expected"),
    rows("""
    Calm | Other: Claw > Ally 10 |
    Hypnotize | | Hero dazzled, Foe dazzled fascinated, Other dazzled
    Faerie Dust (5 ft) | Demoralize > Foe 7 | Foe frightened 1
    Scorching Column | | Foe -2, Other -2
    """),
)
def test_a_burst_does_as_its_text_says(name, script, expected):
    bout = played(name, "Foe has level 1; Other has level 1; Foe saves at 9; Other has reach 10")
    bout.do("cast", "Hero", ability=name, origin=[4, 3])
    assert outcome(play_on(bout, script)) == expected
