import pytest

from tests.support.table import strike


@pytest.fixture
def fight(gm):
    gm.add("Ogre", [0, 0], initiative=20, hp=20, strikes=[strike()])
    gm.add("Fighter", [1, 0], initiative=10, side="party", hp=30, ac=15)
    gm.add("Cleric", [2, 0], initiative=10, side="party")
    gm.do("start_combat")
    return gm


def give(gm, source, target, name="Spell", **duration):
    gm.do("add_effect", name=name, source=source, target=target, duration=duration)
    return gm.created


def ends_as(gm, target, name="Spell"):
    """The round and the turn in which the effect is first gone."""
    for _ in range(40):
        gm.next()
        if name not in gm.effects(target):
            return gm.view()["round"], gm.active
    return None


def test_an_effect_is_instant_or_lasts(fight):
    fight.do("act", "Ogre", name="Roar", targets=["Fighter"])
    fight.do("act", "Ogre", name="Glare", targets=["Fighter"], effect={}, duration={"rounds": 2})
    assert fight.effects("Fighter") == {"Glare": "2 rounds"}


def test_rounds_drop_as_the_creators_turn_starts(fight):
    give(fight, "Ogre", "Fighter", rounds=3)
    fight.next(3)
    assert fight.effects("Fighter") == {"Spell": "2 rounds"}
    assert "Spell ends on Fighter: its time ran out." in fight.next(6)
    assert (fight.view()["round"], fight.active) == (4, "Ogre")


def test_a_tie_in_initiative_does_not_confuse_two_creators(fight):
    fight.next(2)
    give(fight, "Cleric", "Ogre", rounds=1)
    assert ends_as(fight, "Ogre") == (2, "Cleric")


@pytest.mark.parametrize(
    "fate", [{"type": "remove_creature"}, {"type": "damage", "amount": 99}, {"type": "leave_combat"}]
)
def test_it_runs_on_when_its_creator_is_gone(fight, fate):
    give(fight, "Ogre", "Cleric", rounds=2)
    fight.next()
    fight.do(creature="Ogre", **fate)
    assert ends_as(fight, "Cleric") == (3, "Fighter")


def test_delay_ticks_once_a_round_and_then_at_the_new_slot(fight):
    give(fight, "Ogre", "Cleric", rounds=2)
    fight.next(3)
    fight.do("delay", "Ogre")
    fight.do("return_from_delay", "Ogre")
    fight.next()
    assert (fight.active, fight.effects("Cleric")) == ("Ogre", {"Spell": "1 round"})
    assert ends_as(fight, "Cleric") == (3, "Ogre")
    assert fight.order == ["Fighter", "Ogre", "Cleric"]


def test_it_follows_its_creator_through_a_reordering(fight):
    give(fight, "Ogre", "Cleric", rounds=1)
    fight.next()
    fight.do("reorder", "Ogre")
    assert ends_as(fight, "Cleric") == (2, "Ogre")


def test_the_targets_turns_count_as_they_end(fight):
    give(fight, "Ogre", "Fighter", target_turns=2)
    assert fight.effects("Fighter") == {"Spell": "ends after 2 of Fighter's turns"}
    assert ends_as(fight, "Fighter") == (2, "Cleric")


def test_an_effect_can_last_to_the_start_or_the_end_of_a_next_turn(fight):
    give(fight, "Ogre", "Fighter", "Start", until_start_of=fight.ids["Fighter"])
    give(fight, "Ogre", "Fighter", "Round", rounds=1)
    give(fight, "Ogre", "Fighter", "End", until_end_of=fight.ids["Ogre"])
    give(fight, "Ogre", "Ogre", "Own", target_turns=1)
    assert fight.effects("Fighter")["End"] == "ends after Ogre's next turn"
    assert ends_as(fight, "Fighter", "Start") == (1, "Fighter")
    assert ends_as(fight, "Fighter", "Round") == (2, "Ogre")
    assert (fight.effects("Fighter"), fight.effects("Ogre")) == (
        {"End": "ends after Ogre's turn"},
        {"Own": "ends after Ogre's turn"},
    )
    fight.next()
    assert fight.effects("Fighter") == fight.effects("Ogre") == {}


def test_delay_ends_a_helpful_effect_and_keeps_a_harmful_one(fight):
    give(fight, "Cleric", "Fighter", "Boon", target_turns=1)
    give(fight, "Cleric", "Fighter", "Long boon", target_turns=2)
    give(fight, "Ogre", "Fighter", "Curse", target_turns=1)
    fight.next()
    fight.do("delay", "Fighter")
    assert set(fight.effects("Fighter")) == {"Long boon", "Curse"}
    fight.do("return_from_delay", "Fighter")
    fight.next(2)
    assert set(fight.effects("Fighter")) == {"Long boon"}


def test_ready_ends_the_turn_and_its_timers(fight):
    give(fight, "Ogre", "Fighter", target_turns=1)
    fight.next()
    fight.do("ready", "Fighter", trigger="It comes near", action="Shove")
    assert (fight.active, fight.effects("Fighter")) == ("Cleric", {})


def test_a_sustained_effect_lasts_while_it_is_sustained(fight):
    spell = give(fight, "Ogre", "Fighter", sustained=True)
    fight.next(3)
    assert fight.effects("Fighter")["Spell"].startswith("Sustain it this turn")
    fight.do("sustain", effect=spell)
    fight.do("sustain", effect=spell)
    assert fight["Ogre"]["actions_left"] == 1
    assert ends_as(fight, "Fighter") == (3, "Fighter")


def test_a_sustained_effect_ends_when_its_creator_delays(fight):
    give(fight, "Ogre", "Fighter", sustained=True)
    fight.next(3)
    assert "Spell ends on Fighter: it was not Sustained." in fight.do("delay", "Ogre")


def test_minutes_are_ten_rounds_and_pass_between_fights(fight):
    give(fight, "Ogre", "Fighter", "Short", minutes=1)
    give(fight, "Ogre", "Fighter", "Long", minutes=10)
    assert fight.effects("Fighter") == {"Short": "10 rounds", "Long": "10 minutes"}
    fight.do("end_combat", run_on=False)
    fight.do("pass_time", minutes=2)
    assert fight.effects("Fighter") == {"Long": "8 minutes"}


def test_an_effect_with_no_creator_counts_from_the_top_of_the_round(fight):
    fight.next()
    fight.do("add_effect", name="Spell", target="Cleric", duration={"rounds": 1})
    assert ends_as(fight, "Cleric") == (2, "Ogre")


@pytest.mark.parametrize(
    ("duration", "happening", "why"),
    [
        ({"until": ["moves"]}, {"type": "move", "creature": "Ogre", "to": [0, 1]}, "it moved"),
        ({"until": ["damaged"]}, {"type": "damage", "creature": "Ogre", "amount": 1}, "it was damaged"),
        (
            {"until": ["attacks"]},
            {"type": "strike", "creature": "Ogre", "target": "Fighter", "strike": "Sword", "die": 2},
            "it attacked",
        ),
        ({"within_feet": 10}, {"type": "move", "creature": "Ogre", "to": [0, 3]}, "it is too far from the source"),
        (
            {"source_conscious": True},
            {"type": "damage", "creature": "Fighter", "amount": 30},
            "its source is no longer conscious",
        ),
    ],
)
def test_a_conditional_duration_ends_at_once(fight, duration, happening, why):
    give(fight, "Fighter", "Ogre", **duration)
    fight.next(3)
    assert f"Spell ends on Ogre: {why}." in fight.do(**happening)
    assert fight.effects("Ogre") == {}


def test_while_in_an_area_and_free_text(fight):
    fight.do("place_area", shape="burst", feet=5, origin=[1, 1])
    give(fight, "Fighter", "Ogre", in_area=fight.created)
    oath = give(fight, "Fighter", "Ogre", "Oath", text="until it lies")
    fight.do("move", "Ogre", to=[0, 2])
    assert fight.effects("Ogre") == {"Oath": "until it lies"}
    fight.do("remove_effect", effect=oath)
    assert fight.effects("Ogre") == {}


def test_each_instance_of_a_condition_keeps_its_own_timer(fight):
    for value, rounds in ((2, 1), (1, 6)):
        fight.do(
            "add_effect", source="Ogre", target="Fighter", conditions={"slowed": value}, duration={"rounds": rounds}
        )
    assert [(fight["Fighter"]["conditions"].get("slowed", 0), fight.next(3))[0] for _ in range(7)] == [
        2,
        1,
        1,
        1,
        1,
        1,
        0,
    ]
