"""One evening at the table, from an empty server, with each step's interactions counted against its budget.

A click, a tap, a drag, a key, a filled field, a chosen file and an opened link each count as one.
"""

import json
import re
from contextlib import contextmanager

from playwright.sync_api import expect

from app.i18n import gettext, speaking
from tests.support.boards import picture_file, three_rooms
from tests.support.browser import DESKTOP, PHONE, middle
from tests.support.chores import start_the_fight
from tests.support.files import caster, character, weapon
from tests.support.server import HOST_KEY
from tests.support.table import Table, bearer, ok

KOREAN = DESKTOP | {"locale": "ko-KR"}
SHIELD = {"name": "Steel Shield", "prof": "shield", "worn": True}
CHARACTERS = {
    "Mina": character("Tamsin"),
    "Joon": character("Pell", weapons=[weapon("Shortsword", "d6")], specials=["Sneak Attack"], **{"class": "Rogue"}),
    "Ari": character(
        "Ilse",
        weapons=[weapon("Mace", "d6")],
        specials=[],
        armor=[SHIELD],
        spellCasters=[caster("Bless")],
        **{"class": "Cleric"},
    ),
    "Sol": character("Orrin", weapons=[], specials=[], spellCasters=[caster("Breathe Fire")], **{"class": "Wizard"}),
}
GOBLINS = [f"Goblin Lookout {number}" for number in range(1, 5)]


class Evening:
    def __init__(self, server, screens, look=lambda name, screen: None):
        """`look` is called at the moments that are worth a picture, or a check of the page."""
        self.server, self.screens, self.look = server, screens, look
        self.everyone, self.spent = [], {}

    def screen(self, device=DESKTOP):
        self.everyone.append(self.screens(device))
        return self.everyone[-1]

    @contextmanager
    def step(self, name, budget):
        before = sum(screen.interactions for screen in self.everyone)
        yield
        self.spent[name] = sum(screen.interactions for screen in self.everyone) - before
        assert self.spent[name] <= budget, (name, self.spent[name])

    def play(self):
        for act in (
            self.prepare,
            self.gather,
            self.first_round,
            self.second_round,
            self.second_thoughts,
            self.break_off,
        ):
            act()

    def _follow_over_rest(self):
        """To set the scene between steps, and to check what they did."""
        [table] = ok(self.server.client.get("/api/tables", headers=bearer(HOST_KEY)))
        self.rest = Table(self.server.client, width=None, made=table | {"gm_key": HOST_KEY})
        self.rest.path = f"/api/encounters/{table['shown']}"

    def _learn_names(self):
        self.rest.ids |= {each["name"]: each["id"] for each in self.rest.view()["creatures"]}

    def prepare(self):
        self.gm = gm = self.screen().open(f"{self.server.url}/enter#{HOST_KEY}")
        gm.fill("Table name", "Thursdays", "#new-table")
        gm.press("New table")
        with self.step("Import a Universal VTT map", 2):
            gm.choose_file(".table .drop", "The Old Granary.dd2vtt", three_rooms())
            board = gm.live().page.url
        gm.open(self.server.url)
        with self.step("Align a plain picture", 4):
            gm.choose_file(".table .drop", "Yard.png", picture_file(30, 20, 50))
            gm.live().using("align").drag((6, 4), (7.5, 5.5))
            expect(gm.page.locator("#floor")).to_have_attribute("data-width", "30")
        self.look("home", gm.open(self.server.url))
        gm.open(board).live()
        self._follow_over_rest()
        with self.step("Mark rubble as difficult", 2):
            gm.press("Map tools", "#rail")
            gm.using("terrain").drag(middle((10, 10)), middle((13, 10)))
            expect(gm.page.locator("#terrain-difficult")).to_be_attached()
        with self.step("Find and place six creatures; hide one", 12):
            gm.press("Library", "#rail")
            for words, name, square, count in (
                ("ogre", "Cellar Ogre", (16, 8), 1),
                ("sold", "Watch Soldier", (12, 3), 1),
                ("goblin 0", "Goblin Lookout", (15, 5), 4),
            ):
                gm.fill("Search the library", words, "body")
                if count > 1:
                    gm.fill("How many", count, "[data-options=library]")
                gm.drag_in(name, square)
                gm.shows("#sheet h2", name)
            gm.key("Escape")
            gm.press("Hide", "#sheet")
            expect(gm.page.locator("#tokens .unnoticed")).to_have_count(1)
        with self.step("See what the players see; copy the invitation", 2):
            gm.follow("See what the players see")
            expect(gm.page.locator("[data-role=onlooker] [data-creature]")).to_have_count(0)
            gm.press("Copy the invitation")
            gm.shows("[data-role=gm] #toasts", "Copied")
        gm.page.context.grant_permissions(["clipboard-read"])
        self.invitation = gm.live().page.evaluate("navigator.clipboard.readText()")

    def gather(self):
        gm, rest, self.players = self.gm, self.rest, {}
        for name, device in (("Mina", DESKTOP), ("Joon", PHONE), ("Ari", DESKTOP), ("Sol", KOREAN)):
            self.players[name] = player = self.screen(device)
            with self.step("A player joins", 3):
                player.join(self.invitation, name)
            if name == "Joon":
                self.look("joining", player)
            with self.step("A player imports and takes a character", 3):
                player.choose_file("#choose .drop", "export.json", json.dumps(CHARACTERS[name]).encode())
                if name == "Mina":
                    player.shows("#offstage", "Tamsin is ready")
            if name == "Mina":
                gm.press("Place the party")
                gm.using("library").click(middle((6, 5)))
            player.shows(".who", CHARACTERS[name]["build"]["name"])
        gm.press("Library", "#rail")
        gm.shows("#threat", "XP")
        self.look("library", gm)
        gm.key("Escape")
        self._learn_names()
        places = {"Tamsin": (8, 6), "Pell": (7, 6), "Ilse": (6, 6), "Orrin": (7, 5), "Watch Soldier": (12, 3)}
        places |= dict(zip(GOBLINS, ((14, 5), (14, 6), (14, 4), (18, 2)), strict=True))
        for name, square in places.items():
            rest.do("place_creature", name, at=square)
        with self.step("Open a door", 1):
            gm.click((9, 6.5))
            self.players["Mina"].sees(GOBLINS[1], (14, 6))
        # Perception so far apart that no roll can change the order.
        order = ["Tamsin", "Watch Soldier", "Pell", "Orrin", "Ilse", "Cellar Ogre", *GOBLINS]
        for place, name in enumerate(order):
            rest.do("edit_creature", name, perception=100 - 21 * place)
        for name in GOBLINS:  # one is out of sight, and comes with the others
            rest.do("edit_creature", name, group="Goblins")
        with self.step("Roll everyone's initiative and begin", 2):
            start_the_fight(gm)
            expect(gm.page.locator(".slot")).to_have_count(10)
        assert rest.order == order
        rest.do("undo")
        for place, name in enumerate(order):
            rest.do("edit_creature", name, perception=7)
            rest.do("set_initiative", name, initiative=28 - 2 * place)
        rest.do("start_combat")
        assert (rest.active, rest.order) == ("Tamsin", order)

    def first_round(self):
        gm, rest, (mina, joon, _ari, sol) = self.gm, self.rest, self.players.values()
        expect(mina.page).to_have_title("▶ Your turn · The Old Granary · Fivefoot")
        with self.step("Stride, with its cost shown first", 1):
            mina.pick_up("Tamsin", (10, 6), (11, 6))
            mina.shows("#callout", "15 ft · ◆")
            expect(gm.page.locator("#signals .token")).to_be_attached()
            self.look("stride", mina)
            mina.page.mouse.up()
            gm.sees("Tamsin", (11, 6))
        with self.step("Demoralize", 3):
            mina.press("Actions", "#bar")
            mina.press("Demoralize", "#sheet")
            mina.using("target").click(middle((12, 3)))
            gm.shows("#log", "Tamsin rolls Intimidation")
        rest.do("set_condition", "Watch Soldier", name="frightened", value=2)
        with self.step("End a turn", 1):
            mina.press("End Turn")
            gm.shows("#sheet h2", "Watch Soldier")

        rest.do("edit_creature", "Watch Soldier", hp=90, max_hp=90, reactions=[])
        gm.move("Watch Soldier", (12, 5))
        with self.step("Answer a reaction prompt, Strike included", 2):
            mina.shows(".prompt", "Reactive Strike")
            self.look("reaction", mina)
            mina.press("Glaive", ".prompt")
            gm.sees("Watch Soldier", (12, 5))
            gm.shows("#log", "Tamsin Strikes Watch Soldier")
        with self.step("Strike: target, roll, damage applied", 3):
            gm.press("Longsword", "#bar")
            gm.using("target").point_at(middle((11, 6)))
            gm.shows("#callout", "Frightened")
            self.look("strike", gm)
            gm.click(middle((11, 6)))
            mina.shows("#log", "Watch Soldier Strikes Tamsin")
        with self.step("A Strike with its cover overruled", self.spent["Strike: target, roll, damage applied"] + 1):
            gm.press("Longsword", "#bar")
            gm.using("target").choose("Greater")
            gm.click(middle((11, 6)))
            gm.shows("#log", "greater cover")
        gm.press("End Turn")

        joon.shows("#turn", "End Turn")
        assert rest["Watch Soldier"]["conditions"] == {"frightened": 1}
        rest.do("place_creature", "Pell", at=(12, 4))
        joon.sees("Pell", (12, 4))
        with self.step("On a phone: move to flank, Strike, end the turn", 6):
            joon.swipe((6.5, 6.5), (2.5, 7.5))
            joon.swipe(
                middle((12, 4)),
                middle((13, 4)),
                lambda: (joon.shows("#callout", "5 ft"), self.look("phone-move", joon)),
            )
            joon.sees("Pell", (13, 4))
            joon.press("Shortsword", "#bar")
            joon.using("target").shows(".parts", "Flanked")
            self.look("phone-strike", joon)
            joon.click(middle((12, 5)))
            gm.shows("#log", "Pell Strikes Watch Soldier")
            joon.press("End Turn")
            sol.shows("#turn", korean("End Turn"))

    def second_round(self):
        gm, rest, (mina, _joon, ari, sol) = self.gm, self.rest, self.players.values()
        for name, square in (
            ("Orrin", (12, 8)),
            *zip(GOBLINS, ((13, 8), (14, 8), (14, 9)), strict=False),
            ("Cellar Ogre", (10, 7)),
        ):
            rest.do("place_creature", name, at=square)
        sol.sees(korean("Cellar Ogre"), (10, 7))
        spells = [each["name"] for each in ok(self.server.client.get("/api/rules/spells"))]
        rest.do("learn", "Orrin", spells=[*spells[-39:], "Thunderstrike"])
        with self.step("Choose any spell of a caster who has 40", 3):
            sol.press(korean("Spells"), "#bar")
            sol.press(korean("Thunderstrike"), "#sheet")
            sol.using("target")
        sol.key("Escape")
        with self.step("A cone on three goblins, saves and damage applied", 4):
            sol.press(korean("Spells"), "#bar")
            sol.press(korean("Breathe Fire"), "#sheet")
            sol.using("spell").point_at(middle((15, 8)))
            sol.shows("#callout", "3")
            self.look("korean", sol)
            sol.click(middle((15, 8)))
            expect(gm.page.locator("#log .entry").last.get_by_text("rolls Reflex")).to_have_count(3)
        with self.step("Delay, then return", 2):
            rest.next()
            ari.press("Delay", "#bar")
            ari.press("Act next", "#bar")
            gm.shows("#log", "Ilse will act after this turn")
        rest.do("place_creature", "Ilse", at=(9, 7))
        rest.do("strike", "Cellar Ogre", target="Ilse", strike="Barrel Hook", die=15, damage=50)
        ari.shows("#order", "Dying")
        with self.step("Take back the blow that dropped the cleric", 1):
            gm.press("Undo", "#status")
            expect(ari.page.locator("#order")).not_to_contain_text("Dying")
        rest.next()
        with self.step("Bless, following the cleric", 2):
            ari.press("Spells", "#bar")
            ari.press("Bless", "#sheet")
            mina.shows("#order", "Bless")
        with self.step("Raise a Shield", 1):
            ari.press("Raise a Shield", "#bar")
            gm.shows("#log", "Ilse gains Raise a Shield")
        while rest.active != "Tamsin":
            rest.next()
        rest.do("edit_creature", "Tamsin", skills={"athletics": 14})
        rest.do("place_creature", "Orrin", at=(13, 7))
        with self.step("Shove the ogre", 4):
            mina.press("Actions", "#bar")
            mina.press("Shove", "#sheet")
            mina.using("target").click(middle((10, 7)))
            gm.shows("#log", "Tamsin rolls Athletics")

    def second_thoughts(self):
        gm, rest, mina = self.gm, self.rest, self.players["Mina"]
        rest.do("place_creature", "Cellar Ogre", at=(10, 7))
        rest.do("edit_creature", "Cellar Ogre", hp=150, max_hp=150)
        rest.do("set_condition", "Cellar Ogre", name="frightened", value=1)
        rest.do("learn", "Tamsin", abilities=["Vicious Swing"])
        gm.shows("#log .entry >> nth=-1", "Vicious Swing")
        with self.step("A creature's current AC, and why", 1):
            gm.click((11, 8))
            gm.shows("#sheet .why:visible", f"AC {rest['Cellar Ogre']['current']['ac']} =")
            gm.shows("#sheet .why", re.compile("frightened", re.IGNORECASE))
        with self.step("A class action on a target", 3):
            mina.press("Vicious Swing", "#bar")
            mina.using("target").click(middle((10, 7)))
            mina.shows("#log .entry >> nth=-1", "Tamsin Strikes Cellar Ogre")
        with self.step("A Hero Point after the roll", 1):
            mina.press("Hero Point", "#log")
            expect(mina.page.locator("#log .hero-point")).to_have_count(0)
        assert rest["Tamsin"]["hero_points"] == 0
        hp = rest["Cellar Ogre"]["hp"]
        rest.do("strike", "Tamsin", target="Cellar Ogre", strike="Glaive", die=19, damage=9, override=True)
        taken = hp - rest["Cellar Ogre"]["hp"]
        gm.shows("[data-hp]", f"{hp - taken}/")
        with self.step("Reduce damage just dealt", 3):
            gm.press("Amend", "#log")
            gm.fill("Reduce by", 4, ".rolls")
            gm.press("Reduce", ".rolls")
            gm.shows("[data-hp]", f"{hp - taken + 4}/")
        self.look("fight", gm)

    def break_off(self):
        gm, rest, joon = self.gm, self.rest, self.players["Joon"]
        with self.step("The phone sleeps and wakes", 0):
            joon.sleep(lambda: rest.do("place_creature", "Pell", at=(13, 3)))
            joon.sees("Pell", (13, 3))
        before = rest.view()
        gm.open(self.server.url)
        with self.step("Stop mid-turn", 0):
            self.server.kill()
            self.server.start()
            assert rest.view() == before
        with self.step("Resume a week later, with a recap", 1):
            gm.follow("Resume")
            gm.live().shows("#recap", "Round 2 · Tamsin's turn")
        self.look("recap", gm)
        rest.do("end_combat")
        gm.shows(".card.report", "The fight lasted 2 rounds")
        self.look("summary", gm)


def korean(message):
    with speaking("ko"):
        return gettext(message)
