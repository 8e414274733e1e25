"""Random features in random play, by the GM and two players: nothing breaks, sticks, runs on for ever or leaks."""

from contextlib import closing

import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from app.api.views import view_of
from app.encounter.board.view import GM, ONLOOKER, Viewer, view
from app.errors import Problem
from tests.support.features import Features
from tests.support.game import Game
from tests.support.table import strike

SECRET = "Sshh"
MOST_PROMPTS = 600


class Play(Game):
    def __init__(self, seed):
        super().__init__(seed)
        self.open, self.secret = Features(self.rng), Features(self.rng, SECRET)
        seats = [self.run(self.hall.directory.add_seat(self.table.id, name))[0].id for name in ("Mina", "Joon")]
        sides = [{"seat": seat, "hero_points": 3} for seat in seats] + [{}, {}, {"hidden": True, "name": SECRET}]
        for place, side in enumerate(sides):
            sheet = {"name": f"C{place}", "ac": 12, "hp": 60, "spell_dc": 15, "focus": 2, "shield": {}} | side
            sword = strike(rules=self.open.rules(1))
            strikes = [sword, strike("Bow", range_increment=30)]
            self.do(type="add_creature", at=[2 + place % 3, 2 + place // 3], strikes=strikes, **sheet)
        self.lurker = next(id for id, each in self.state.creatures.items() if each.hidden)
        for id in [*self.state.creatures] * 3:
            self.attempt(self.player_of(id), self.lesson(id))
        self.attempt(GM, {"type": "start_combat"})

    def player_of(self, id):
        return Viewer(self.state.creatures[id].seat) if id in self.state.creatures else GM

    def who(self):
        return self.rng.choice(sorted(self.state.creatures))

    def square(self):
        return [self.rng.randrange(1, 7), self.rng.randrange(1, 6)]

    def lesson(self, id):
        return {"type": "learn", "creature": id, "ability": self.open.ability()}

    def choices(self):
        faces = {20: [self.rng.randint(1, 20)], 4: [1, 4]}
        return self.open.few(0.5, to=self.square, faces=lambda: faces) | self.open.few(
            0.1, option=lambda: "B", strikes=lambda: ["Bow"], hero=lambda: True, tick=lambda: [self.open.name()]
        )

    def amendment(self):
        rolls = self.room.newest_card.tray.amendables if self.room.newest_card else ()
        id = self.rng.choice(rolls).creature if rolls else self.who()
        change = self.open.any({"hero_point": True}, {"bonus": 5}, {"degree": "critical_success"},
                               {"degree": "failure"}, {"share": 0.5}, {"reduce": 99}, {"spared": True})  # fmt: skip
        return self.open.any(GM, self.player_of(id)), {"type": "amend", "creature": id, **change}

    def any_command(self):
        """With its sender."""
        state, pick, other = self.state, self.open.any, self.who()
        if self.rng.random() < 0.12:
            return self.amendment()
        if (prompt := state.pending.prompt) and self.rng.random() < 0.75:
            answer = {"type": "answer", "prompt": prompt.id, "accept": self.rng.random() < 0.75, **self.choices()}
            return pick(GM, self.player_of(prompt.creature)), answer
        id = state.combat.active if state.combat.active in state.creatures and self.rng.random() < 0.9 else self.who()
        names = [each.name for each in state.abilities_of(state.creatures[id])] or ["Trip"]
        aim = {"creature": id, "targets": [other], "origin": self.square(), "toward": self.square(), **self.choices()}
        own = pick(
            *[{"type": "cast", "ability": pick(*names), **aim}] * 4,
            *[{"type": "strike", "creature": id, "target": other, "strike": pick("Sword", "Bow")}] * 3,
            *[{"type": "move", "creature": id, "to": self.square()}] * 2,
            *[{"type": "end_turn", "creature": id}] * 2,
            {"type": pick("delay", "stand", "return_from_delay"), "creature": id},
            {"type": "ready", "creature": id, "trigger": "Anything", "action": pick(*names)},
            {"type": "react", **aim},
            {"type": "set_reaction", "creature": id, "reaction": pick(*names), "mode": "always"},
            {"type": "add_effect", "name": self.open.name(), "source": id, "target": other, **self.open.effect()},
            self.lesson(id),
        )
        effect = pick(*sorted(state.effects), "nothing")
        gms = pick(
            {
                "type": "add_effect",
                "name": self.secret.name(),
                "target": other,
                "private": True,
                **self.secret.effect(),
            },
            {"type": pick("damage", "heal", "heal"), "creature": other, "amount": 40},
            {"type": "set_actions", "creature": other, "actions_left": 3, "reaction_ready": True},
            {"type": "remove_effect", "effect": effect},
            {"type": "forget", "creature": id, "ability": pick(*names)},
            {"type": pick("leave_combat", "set_initiative", "remove_creature"), "creature": other},
            {"type": "place_creature", "creature": other, "at": self.square()},
            {"type": pick("start_combat", "start_combat", "end_combat", "undo")},
        )
        if prompt or self.rng.random() < 0.25:
            return GM, gms if len(state.creatures) > 3 or gms["type"] != "remove_creature" else own
        return (self.player_of(id), own) if self.rng.random() < 0.7 else (GM, own | {"override": True})

    def attempt(self, sender, command):
        before, standing = self.state.entities(), self.room.standing
        try:
            told = self.do(sender, **command)
        except ValidationError as error:
            assert "in all" in str(error) and error.title.startswith("tagged-union"), error  # it drew too many rules
        except Problem as refusal:
            assert self.state.entities() == before
            assert sender.is_gm or SECRET not in refusal.message
        else:
            assert sender.is_gm or SECRET not in str(told)
            if self.room.standing > standing:
                self.assert_the_newest_entry_undoes(before)

    def assert_that_nothing_leaks(self):
        log = [entry.events for entry in self.room.log(ONLOOKER)]
        public = [event.public for events in log for event in events]
        for seen in map(str, (public, view_of(view(self.state, ONLOOKER)))):
            assert SECRET not in seen, seen[max(0, seen.find(SECRET) - 300) :][:400]
            assert self.lurker not in seen, seen[max(0, seen.find(self.lurker) - 300) :][:400]

    def settle_every_prompt(self, *, accept):
        """Saying yes to everything comes to an end too. Only a square has no default."""
        for _ in range(MOST_PROMPTS):
            if not (prompt := self.state.pending.prompt):
                break
            sender = GM if prompt.private else self.player_of(prompt.creature)
            self.do(sender, type="answer", prompt=prompt.id, accept=accept and prompt.choose != "square")
        assert not self.state.pending.frames

    def assert_that_play_can_go_on(self):
        standing, accept = self.room.standing, self.open.flag()
        self.settle_every_prompt(accept=accept)
        combat = self.state.combat
        if combat.round and any(not each.dead for each in self.state.fighters):
            self.do(self.player_of(combat.active), type="end_turn", creature=combat.active)
            self.settle_every_prompt(accept=accept)
            assert self.state.combat != combat
        self.assert_that_nothing_leaks()
        if self.room.standing > standing:
            self.do(type="go_back", entry=self.room.journal.entry(standing + 1).id)


def play(seed, rounds=5):
    with closing(Play(seed)) as game:
        for _ in range(rounds):
            for _ in range(10):
                game.attempt(*game.any_command())
                game.assert_that_nothing_leaks()
            game.assert_that_it_loads_as_it_is()
            game.assert_that_play_can_go_on()


@pytest.mark.usefixtures("recomputing")
@settings(max_examples=settings.default.max_examples // 33)
@given(st.integers(0, 10**9))
def test_random_features_never_break_stick_run_on_or_leak(seed):
    note(f"play({seed})")
    play(seed)
