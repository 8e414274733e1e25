import pytest

from tests.support.table import strike


@pytest.fixture
def mina(gm):
    return gm.join()


@pytest.fixture
def fight(gm, mina):
    gm.add("Wizard", [0, 0], side="party", initiative=30, strikes=[strike()])
    gm.add("Rogue", [4, 0], seat=mina.seat, initiative=20)
    gm.add("Ghoul", [1, 1], traits=["Undead"], initiative=10)
    gm.do("start_combat")
    return gm


def verdicts(gm, **rules):
    return {
        gm.name_of(each["creature"]): each["refusal"] for each in gm.preview("targets", "Wizard", **rules)["targets"]
    }


def valid(gm, **rules):
    return {name for name, refusal in verdicts(gm, **rules).items() if not refusal}


def test_an_activity_costs_all_of_its_actions(fight):
    fight.do("act", "Wizard", name="Cast", actions=2)
    fight.do("act", "Wizard", name="Release", actions=0)
    assert fight.refused("act", "Wizard", name="Cast", actions=2) == "no_actions"
    fight.do("set_actions", "Wizard", actions_left=2)
    assert fight.do("act", "Wizard", name="Cast", actions=2) == ["Wizard uses Cast."]


def test_a_long_activity_needs_leave_and_takes_turn_after_turn(fight):
    ritual = {"name": "Ritual", "rounds": 3, "targets": ["Wizard"], "effect": {}}
    assert fight.refused("act", "Wizard", **ritual) == "too_long"
    fight.do("act", "Wizard", **ritual, override=True)
    fight.next(3)
    assert (fight["Wizard"]["activity"], fight["Wizard"]["actions_left"]) == (
        {"name": "Ritual", "spent": 6, "needed": 9},
        0,
    )
    fight.next(3)
    assert list(fight.effects("Wizard")) == ["Ritual"] and "activity" not in fight["Wizard"]


@pytest.mark.parametrize("blow", [{"type": "disrupt"}, {"type": "set_condition", "name": "unconscious"}])
def test_a_disrupted_long_activity_loses_everything(fight, blow):
    fight.do("act", "Wizard", name="Ritual", rounds=2, targets=["Wizard"], effect={}, override=True)
    assert "Wizard's Ritual is disrupted." in fight.do(creature="Wizard", **blow)
    fight.next(3)
    assert fight.effects("Wizard") == {}


def test_a_target_must_be_in_range(fight):
    assert verdicts(fight, range=15)["Rogue"] == "Rogue is 20 ft away; the range is 15 ft."
    assert (valid(fight, range=20), valid(fight, range=0)) == ({"Wizard", "Rogue", "Ghoul"}, {"Wizard", "Ghoul"})
    assert fight.refused("act", "Wizard", name="Touch", range=0, targets=["Rogue"]) == "out_of_reach"


def test_a_target_must_fit_the_restrictions_and_not_be_barred(fight):
    assert (valid(fight, with_traits=["undead"]), valid(fight, without_traits=["undead"])) == (
        {"Ghoul"},
        {"Wizard", "Rogue"},
    )
    fight.do("add_effect", name="Sanctuary", target="Ghoul", bars="attacks")
    assert fight.refused("strike", "Wizard", target="Ghoul", strike="Sword") == "barred"
    assert "Ghoul" in valid(fight)
    fight.do("add_effect", name="Ethereal", target="Ghoul", bars="targeting")
    assert verdicts(fight)["Ghoul"] == "Ethereal bars targeting Ghoul."


@pytest.mark.parametrize("accept", [True, False])
def test_a_players_character_is_asked_even_while_unconscious(fight, mina, accept):
    fight.do("set_condition", "Rogue", name="unconscious")
    fight.do("act", "Wizard", name="Fly", willing=True, targets=["Wizard", "Rogue", "Ghoul"], effect={})
    assert fight.asked == "Rogue"
    mina.answer(accept)
    assert (fight.asked, mina.view()["prompts"]) == ("Ghoul", [])
    fight.answer(False)
    assert [name for name in fight.ids if fight.effects(name)] == ["Wizard", "Rogue"][: 1 + accept]


def test_allies_are_your_side_and_whoever_is_added_but_never_you(fight):
    assert (valid(fight, only="allies"), valid(fight, only="enemies")) == ({"Rogue"}, {"Ghoul"})
    fight.do("edit_creature", "Ghoul", ally_of="party")
    assert valid(fight, only="allies") == {"Rogue", "Ghoul"}


@pytest.mark.parametrize(
    ("kind", "blocks"), [("wall", True), ("door", True), ("window", True), ("bars", False), ("arrow-slit", False)]
)
def test_solid_barriers_block_line_of_effect_and_the_gm_can_overrule(fight, kind, blocks):
    fight.wall([3, 0], [3, 20], kind)
    assert ("Rogue" not in valid(fight)) == blocks
    assert "Hex reaches Rogue." in fight.do("act", "Wizard", name="Hex", targets=["Rogue"], override=True)


def test_a_gap_one_foot_wide_does_not_block(fight):
    fight.wall([3, -1], [3, 0.4])
    fight.wall([3, 0.6], [3, 20])
    assert "Rogue" in valid(fight)
    assert fight.route("Wizard", [5, 0]) is None
