"""Random commands against a real database: undo is exact, loading changes nothing, and play never sticks."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from app.encounter.rulebook.entries import BASIC_ACTIONS
from app.errors import Problem
from app.library.builtin import SPELLS
from tests.support.adventuring import adventure_commands, furnish
from tests.support.game import Game
from tests.support.table import strike

pytestmark = pytest.mark.usefixtures("recomputing")

FUMES = {
    "name": "Fumes",
    "traits": ["aura"],
    "area": {"shape": "emanation", "feet": 10},
    "again": ["entering", "turn-start", "turn-end"],
    "check": {"save": "fortitude"},
    "damage": "1d4 poison",
}
ABILITIES = [ability.name for ability in (*SPELLS, *BASIC_ACTIONS.values(), *BASIC_ACTIONS.values())]


def any_command(rng, state):
    def who():
        return rng.choice(sorted(state.creatures) or ["nobody"])

    def one_of(entities):
        return rng.choice(sorted(entities) or ["nothing"])

    def square():
        return [rng.randrange(7), rng.randrange(7)]

    actor = state.combat.active if state.combat.active and rng.random() < 0.85 else who()
    duration = rng.choice(
        [
            {"rounds": 1},
            {"target_turns": 1},
            {"sustained": True},
            {"until_start_of": who()},
            {"within_feet": 10},
            {"until": ["damaged"]},
        ]
    )
    condition = rng.choice(["prone", "stunned", "slowed", "unconscious", "grabbed", "invisible", "frightened"])
    area = {
        "shape": rng.choice(["burst", "cone", "emanation", "line"]),
        "feet": 10,
        "origin": square(),
        "toward": square(),
        "effect": {"conditions": {condition: 1}},
    }
    prompt = state.pending.prompt
    if prompt and rng.random() < 0.6:
        return {"type": "answer", "prompt": prompt.id, "accept": rng.random() < 0.6, "later": rng.random() < 0.5}
    if rng.random() < (0.25 if state.combat.round else 0.6):
        return rng.choice([*adventure_commands(rng, state).values()]) | {"override": rng.random() < 0.3}
    move = {"type": "move", "creature": actor, "to": square()}
    choices = [
        move,
        move,
        move,
        move
        | {
            "action": rng.choice(["step", "fly", "climb", "swim", "burrow", "crawl", "sneak", "leap"]),
            "elevation": rng.choice([None, 0, 10]),
        },
        *(
            {"type": type, "creature": actor}
            for type in ("end_turn", "end_turn", "delay", "stand", "drop_prone", "disrupt")
        ),
        {
            "type": rng.choice(
                ["return_from_delay", "leave_combat", "remove_creature", "copy_creature", "set_initiative", "fall"]
            ),
            "creature": who(),
        },
        {"type": "strike", "creature": actor, "target": who(), "strike": rng.choice(["Sword", "Bow"])},
        {
            "type": "act",
            "creature": actor,
            "name": "Spell",
            "traits": ["manipulate"],
            "targets": [who()],
            "effect": {},
            "duration": duration,
            "willing": rng.random() < 0.5,
            "rounds": rng.choice([None, None, 2]),
            "area": rng.choice([None, area]),
        },
        {"type": "ready", "creature": actor, "trigger": "Anything", "action": "Bow"},
        *(
            {
                "type": "cast",
                "creature": actor,
                "ability": rng.choice(ABILITIES),
                "targets": [who()],
                "origin": square(),
                "toward": square(),
            }
            for _ in range(2)
        ),
        {"type": "react", "creature": who(), "target": who()},
        {"type": "reorder", "creature": who(), "before": who()},
        {"type": "place_creature", "creature": who(), "at": square()},
        {
            "type": "edit_creature",
            "creature": who(),
            "hidden": rng.random() < 0.3,
            "size": rng.choice(["tiny", "medium", "large"]),
        },
        {"type": "force_move", "creature": who(), "path": [square()], "feet": 15},
        {"type": rng.choice(["damage", "heal"]), "creature": who(), "amount": 15},
        {"type": "set_condition", "creature": who(), "name": condition, "value": rng.randrange(3)},
        {"type": "add_effect", "name": "Spell", "source": who(), "target": who(), "duration": duration},
        {"type": "place_area", "creature": who(), "duration": duration, **area},
        rng.choice(
            [
                {"type": "sustain", "effect": one_of(state.effects)},
                {"type": "remove_effect", "effect": one_of(state.effects)},
                {"type": "remove_area", "area": one_of(state.areas)},
            ]
        ),
        {
            "type": "paint_terrain",
            "squares": [square(), square()],
            "kind": rng.choice(["difficult", "pit", "water", "solid", "ledge", "hazardous"]),
            "damage": "1d6",
        },
        rng.choice(
            [
                {"type": "add_walls", "walls": [{"from": square(), "to": square(), "kind": "door"}]},
                {"type": "set_door", "door": one_of(state.walls), "open": True},
            ]
        ),
        rng.choice(
            [
                {"type": "start_combat"},
                {"type": "start_combat"},
                {"type": "end_combat"},
                {"type": "rest", "night": True},
                {"type": "add_from_library", "entry": "weeping-ghost", "at": square(), "version": "elite"},
                {"type": "set_scene", "gridless": rng.random() < 0.5, "light": rng.choice(["bright", "dark"])},
            ]
        ),
    ]
    return rng.choice(choices) | {"override": rng.random() < 0.2}


class RandomPlay(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 10**9))
    def set_the_table(self, seed):
        self.gather(seed)
        if self.rng.random() < 0.7:
            self.do(type="start_combat")

    def gather(self, seed):
        self.game = Game(seed)
        self.rng, self.room, self.do = self.game.rng, self.game.room, self.game.do
        for place in range(4):
            self.do(
                type="add_creature",
                name=f"C{place}",
                at=[2 + place % 2, 2 + place // 2],
                side=["party", "foes"][place % 2],
                ac=12,
                hp=30,
                speeds={"fly": 30, "burrow": 10},
                reactions=["reactive-strike", "Shield Block"],
                shield={},
                spell_dc=15,
                regeneration=5 * (place > 1),
                deactivated_by=["poison"],
                abilities=(*[*SPELLS][place::4][:20], FUMES),
                strikes=[strike(traits=["versatile-p"]), strike("Bow", range_increment=30)],
            )
        self.do(type="cast", creature=self.rng.choice(sorted(self.room.state.creatures)), ability="Fumes")
        furnish(self.game)

    def teardown(self):
        if hasattr(self, "game"):
            self.game.close()

    @rule(seed=st.integers(0, 10**9))
    def play(self, seed):
        self.rng.seed(f"{seed} {self.room.standing}")
        for _ in range(8):
            self.attempt(any_command(self.rng, self.room.state))

    def attempt(self, command):
        """Whether it was carried out."""
        before = self.room.state.entities()
        try:
            self.do(**command)
        except Problem:
            assert self.room.state.entities() == before
            return False
        self.game.assert_the_newest_entry_undoes(before)
        return True

    def after_declining_all(self):
        for _ in range(50):
            if prompt := self.room.state.pending.prompt:
                self.do(type="answer", prompt=prompt.id, accept=False)
        assert not self.room.state.pending.frames
        return self.room.state

    @invariant()
    def saving_and_loading_changes_nothing(self):
        self.game.assert_that_it_loads_as_it_is()

    @invariant()
    def the_table_is_never_stuck(self):
        """Saying no to every prompt and ending the turn always moves the fight on."""
        standing, state = self.room.standing, self.after_declining_all()
        if state.combat.round and any(not creature.dead for creature in state.fighters):
            self.do(type="end_turn", creature=state.combat.active)
            assert self.after_declining_all().combat != state.combat
        if self.room.standing > standing:
            self.do(type="go_back", entry=self.room.journal.entry(standing + 1).id)


TestRandomPlay = RandomPlay.TestCase
TestRandomPlay.settings = settings(max_examples=settings.default.max_examples // 16, stateful_step_count=12)


def test_each_command_of_an_adventure_is_carried_out_undoes_and_loads_again():
    """Random play alone could pass with one that is always refused."""
    play = RandomPlay()
    play.gather(seed=1)
    try:
        standing, idle = play.room.standing, []
        for type in adventure_commands(play.rng, play.room.state):
            drawn = (adventure_commands(play.rng, play.room.state)[type] | {"override": True} for _ in range(30))
            idle += [] if any(map(play.attempt, drawn)) else [type]
            assert play.room.journal.load().entities() == play.room.state.entities(), type
            if play.room.standing > standing:
                play.do(type="go_back", entry=play.room.journal.entry(standing + 1).id)
        assert not idle
    finally:
        play.teardown()


def test_a_copy_made_without_a_grid_is_saved_exactly_where_it_stands():
    """In floating point, 0.14 + 1 is not 1.14."""
    game = RandomPlay()
    game.set_the_table(seed=1)
    try:
        game.do(type="set_scene", gridless=True)
        game.do(type="add_creature", name="Rat", at=[0.14, 6])
        rat = next(each for each in game.room.state.creatures.values() if each.name == "Rat")
        game.do(type="copy_creature", creature=rat.id)
        game.saving_and_loading_changes_nothing()
    finally:
        game.teardown()
