"""The example adventure, from the cellar door to the hoard. Each step checks its own budget of presses."""

from playwright.sync_api import expect

from app.library.example_notes import START
from tests.support.browser import PHONE
from tests.support.chores import (
    end_the_fight,
    move_the_party,
    patch_everyone_up,
    roll_in_secret_for_all,
    spring_the_trap,
    start_the_fight,
    take_the_loot,
    take_the_stairs,
    take_up,
)
from tests.support.evening import KOREAN, korean
from tests.support.server import HOST_KEY
from tests.support.table import Table, bearer, ok

HEROES = ["Brenna", "Wick", "Odo", "Selise"]
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
"""Fewer pixels, for three screens that draw a whole evening."""


class Example(Table):
    """Its GM over REST, on whichever level the players see."""

    def __init__(self, client):
        super().__init__(client, width=None, made=ok(client.post("/api/example", headers=bearer(HOST_KEY))))
        self.follow()

    def follow(self):
        self.path = f"/api/encounters/{ok(self.request('GET', self.table_path))['shown']}"
        self.ids = {each["name"]: each["id"] for each in self.view()["creatures"]}

    def group(self, name):
        return [each["name"] for each in self.view()["creatures"] if each["group"] == name]

    def fell(self, group):
        first, *others = self.group(group)
        self.do("damage", first, also=[self.ids[name] for name in others], amount=99)

    def door(self, start):
        return next(each["id"] for each in self.map()["walls"] if each["from"] == list(start))

    def journal(self):
        return ok(self.request("GET", f"{self.table_path}/journal"))


class Adventure:
    """Mina plays Brenna, who leads, on a phone. Joon plays Wick in Korean. Fights are finished over REST."""

    def __init__(self, server, screens):
        self.server, self.rest = server, Example(server.client)
        self.gm = screens(LAPTOP).sign_in(self.rest.made["gm_url"], self.rest.made["url"])
        self.mina, self.joon = (
            screens(device).sign_in(self.rest.join(name).url, self.rest.made["url"])
            for name, device in (("Mina", PHONE | {"device_scale_factor": 1}), ("Joon", KOREAN | LAPTOP))
        )

    def play(self):
        for act in (self.set_out, self.storeroom, self.dock, self.passage, self.ossuary, self.still, self.vault):
            act()

    def _read(self, note):
        self.gm.page.locator("#notes text", has_text=note).click()
        self.gm.shows("dialog h2", note)

    def _march(self, square, *, stops_at=None):
        move_the_party(self.gm, "Brenna", square)
        self.gm.sees("Brenna", stops_at or square)

    def _start_the_fight(self, group):
        start_the_fight(self.gm)
        expect(self.gm.page.locator(".slot")).to_have_count(len(fighters := HEROES + self.rest.group(group)))
        assert sorted(self.rest.order) == sorted(fighters)

    def _win(self, group):
        self.rest.fell(group)
        end_the_fight(self.gm)

    def set_out(self):
        gm, mina, joon = self.gm, self.mina, self.joon
        mina.press("Brenna", ".choose")
        joon.press(korean("Wick"), ".choose")
        self._read("Start here")
        gm.press("Show to players", "dialog")
        mina.shows("#at-hand", "Forty gold pieces")
        joon.shows("#at-hand", korean(START.handout))
        mina.press("Close", "#at-hand")
        expect(mina.page.locator(".landmark")).to_have_count(0)

    def storeroom(self):
        gm, mina, rest = self.gm, self.mina, self.rest
        move_the_party(mina, "Brenna", (10, 4))
        gm.sees("Selise", (7, 4))
        self._start_the_fight("Storeroom")
        self._win("Storeroom")
        self._march((16, 4))
        expect(gm.page.locator("#log .entry").last).to_contain_text("and 3 more")
        mina.shows("#at-hand", "Cellar Ogre")
        expect(mina.token("Brenna")).to_be_in_viewport()
        take_the_loot(mina)
        assert rest["Brenna"]["inventory"]["Healing Potion (Minor)"] == 3

    def dock(self):
        gm, joon, rest = self.gm, self.joon, self.rest
        self._march((16, 8))
        joon.move(korean("Wick"), (17, 8))
        gm.sees("Wick", (17, 8))
        rest.do("edit_door", door=rest.door((17, 9)), pick_dc=0, picks=1)  # so that no roll fails
        joon.click((17.5, 9))
        joon.shows("dialog", korean("Pick a Lock"))
        joon.press(korean("Pick a Lock"), "dialog")
        gm.shows("#log", "Wick unlocks the door.")
        gm.click((17.5, 9))
        self.mina.shows("#log", "opens")
        self._march((16, 13))
        take_the_stairs(gm, "The Drowned Shrine")
        rest.follow()
        joon.sees(korean("Brenna"), (4, 3))
        self.mina.sees("Brenna", (4, 3))

    def passage(self):
        gm, mina, joon, rest = self.gm, self.mina, self.joon, self.rest
        told = joon.live().page.locator("#log").text_content()
        roll_in_secret_for_all(gm)
        assert joon.page.locator("#log").text_content() == told
        self._march((13, 3), stops_at=(9, 3))
        mina.shows("#prompts", "Waiting for the GM")
        expect(mina.token("Dart Plate")).to_have_count(0)

        before = rest.view()
        self.server.kill()
        self.server.start()
        assert rest.view() == before
        gm.open(gm.page.url).live()
        spring_the_trap(gm)
        mina.sees("Dart Plate", (9, 3))
        joon.sees(korean("Dart Plate"), (9, 3))
        assert rest.journal()["awards"][-1]["names"] == ["Dart Plate"]

    def ossuary(self):
        gm, rest = self.gm, self.rest
        self._march((13, 3))
        gm.click((14, 3.5))
        self.mina.sees("Rattling Skeleton 3", (21, 3))
        self._start_the_fight("Ossuary")
        rest.do("damage", "Odo", amount=12)
        self._win("Ossuary")
        patch_everyone_up(gm)
        gm.shows("#log", "Treat Wounds")

    def still(self):
        gm, rest = self.gm, self.rest
        self._march((19, 8))
        gm.click((19.5, 9))
        self.mina.sees("Smuggler Captain", (20, 11))
        self._start_the_fight("Nettle's still")
        rest.do("place_creature", "Mother Nettle", at=(19, 9))
        rest.do("set_pools", "Brenna", temporary_hp=99)  # so that no roll of the poison fells her
        rest.do("strike", "Mother Nettle", target="Brenna", strike="Dagger", die=12, override=True)
        self.mina.fill("d20", 5, ".prompt")
        self.mina.key("Enter")
        self.joon.shows("#log", korean("Nettle Venom"))
        rest.fell("Nettle's still")
        gm.shows("#prompts", "Brenna: Nettle Venom")
        end_the_fight(gm)
        assert "Nettle Venom" not in rest.effects("Brenna")

    def vault(self):
        gm, mina, rest = self.gm, self.mina, self.rest
        rest.do("edit_door", door=rest.door((11, 12)), find_dc=0)  # so that no roll fails
        take_up(gm, "Odo", "Search")
        self._march((12, 12), stops_at=(17, 11))
        mina.shows("#log", "Odo finds")
        self._march((11, 12))
        gm.click((11, 12.5))
        mina.shows("#landmarks", "The smugglers' hoard")
        self._march((7, 11))
        mina.shows("#at-hand", "The smugglers' hoard")
        take_the_loot(mina)
        self.joon.shows("#log", korean("The town's silver bell"))
        assert rest["Brenna"]["inventory"]["The town's silver bell"] == 1
        assert rest.journal()["xp"] == 80 + 3 + 60 + 85
