import pytest

from tests.support.table import strike

ONES = {"4": [1] * 9, "6": [1] * 12, "8": [1], "12": [1]}


@pytest.fixture
def mina(gm):
    mina = gm.join()
    sheet = {"level": 1, "hp": 30, "spell_dc": 15, "slots": {1: 1, 3: 1}, "focus": 1, "strikes": [strike()]}
    gm.add("Magus", [5, 5], seat=mina.seat, initiative=20, **sheet)
    gm.add("Ogre", [6, 5], initiative=10, ac=20, hp=100)
    gm.add("Archer", [15, 5], initiative=5, ac=10, hp=100)
    spells = ["Ignition", "Thunderstrike", "Breathe Fire", "Shield", "Fear", "Fireball", "Web"]
    mina.do(
        "learn", "Magus", spells=spells, abilities=["Spellstrike", "Recharge Spellstrike", "Reach Spell", "Widen Spell"]
    )
    gm.do("start_combat")
    return mina


def spellstrike(mina, *d20s, **more):
    return mina.do("cast", "Magus", ability="Spellstrike", targets=["Ogre"], faces=ONES | {"20": d20s}, **more)


@pytest.mark.parametrize(("die", "damage"), [(10, 5 + 2), (20, 10 + 4), (9, 0)])
def test_a_carried_spell_attack_takes_the_strikes_result(gm, mina, die, damage):
    spellstrike(mina, die)
    assert (100 - gm["Ogre"]["hp"], gm["Magus"]["attacks"], gm["Magus"]["actions_left"]) == (damage, 2, 1)


@pytest.mark.parametrize(("die", "spared"), [(9, False), (1, True)])
def test_a_carried_spell_with_a_save_is_lost_only_on_a_critical_miss(gm, mina, die, spared):
    spellstrike(mina, die, spell="Thunderstrike")
    assert (any("Ogre rolls Reflex" in each for each in gm.log()), gm["Magus"]["slots"]["1"]) == (not spared, 0)


def test_a_carried_spell_is_heightened_and_has_no_area(gm, mina):
    spellstrike(mina, 9, spell="Breathe Fire", rank=3)
    assert (gm["Magus"]["slots"], gm.view()["areas"]) == ({"1": 1, "3": 0}, [])


def test_a_spell_that_will_not_do_is_refused_before_anything_is_spent(mina):
    for spell, code in (("Shield", "no_such_spell"), ("Wish", "no_such_ability")):
        assert mina.refused("cast", "Magus", ability="Spellstrike", targets=["Ogre"], spell=spell) == code
    assert mina.refused("cast", "Magus", ability="Fear", targets=["Ogre"], spell="Shield") == "casts_no_spell"


@pytest.mark.parametrize("recharge", ["Recharge Spellstrike", "Flash"])
def test_spellstrike_waits_for_a_recharge_or_a_conflux_spell(gm, mina, recharge):
    mina.do("learn", "Magus", ability={"name": "Flash", "rank": 1, "aim": "self", "traits": ["focus", "magus"]})
    spellstrike(mina, 10)
    gm.next(3)
    assert mina.refused("cast", "Magus", ability="Spellstrike", targets=["Ogre"]) == "too_soon"
    assert "Magus can use Spellstrike again." in mina.do("cast", "Magus", ability=recharge)
    spellstrike(mina, 10)


def test_a_carried_spell_provokes_and_the_whole_action_undoes(gm, mina):
    gm.do("edit_creature", "Ogre", reactions=["reactive-strike"], strikes=[strike()])
    before = gm.view()
    spellstrike(mina, 10, spell="Thunderstrike")
    assert gm.asked == "Ogre"
    gm.answer(False)
    gm.do("undo")
    assert gm.view() == before


def test_reach_spell_lengthens_only_the_next_action(gm, mina):
    fear = {"ability": "Fear", "targets": ["Archer"]}
    assert mina.refused("cast", "Magus", **fear) == "out_of_range"
    mina.do("cast", "Magus", ability="Reach Spell")
    mina.do("cast", "Magus", **fear)
    assert gm.effects("Magus") == {}
    gm.next(3)
    mina.do("cast", "Magus", ability="Reach Spell")
    assert mina.refused("cast", "Magus", ability="Demoralize", targets=["Archer"]) == "out_of_range"
    mina.do("strike", "Magus", strike="Sword", target="Ogre")
    assert gm.effects("Magus") == {}


@pytest.mark.parametrize(
    ("cast", "feet"),
    [
        ({"ability": "Breathe Fire", "direction": "w"}, 20),
        ({"ability": "Fireball", "origin": [20, 15]}, 25),
        ({"ability": "Web", "origin": [5, 10], "rank": 3, "actions": 2}, 10),
    ],
)
def test_widen_spell_grows_an_area_that_has_no_duration(gm, mina, cast, feet):
    mina.do("cast", "Magus", ability="Widen Spell")
    mina.do("cast", "Magus", **cast)
    assert gm.view()["areas"][0]["feet"] == feet
