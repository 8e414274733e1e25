"""Makes the README's picture. Run it after scripts/test:  .venv/bin/python -m scripts.screenshot"""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browser import Screen, launch
from tests.support.server import HOST_KEY, Server
from tests.support.table import Table, bearer, ok


def stage_a_fight(server):
    table = Table(server.client, width=None)
    table.made = example = ok(server.client.post("/api/example", headers=bearer(HOST_KEY)))
    table.key, table.path = example["gm_key"], f"/api/encounters/{example['shown']}"
    table.ids = {creature["name"]: creature["id"] for creature in table.view()["creatures"]}
    order = ["Brenna", "Odo", "Selise", "Wick", "Smuggler Captain", "Cellar Ogre", "Goblin Lookout"]
    for name in table.ids:
        table.do("set_initiative", name, initiative=24 - 2 * order.index(name) if name in order else 7)
    table.do("start_combat")
    table.do("move", "Brenna", to=[13, 3])
    table.do("strike", "Brenna", target="Smuggler Captain", strike="Glaive", die=14, damage=11)
    table.next()
    table.do("move", "Odo", to=[11, 3])
    table.next()
    table.do("place_area", name="Fireball", shape="burst", feet=20, origin=[20, 6])
    table.do("add_effect", name="Haste", source="Selise", target="Brenna", duration={"minutes": 1})
    table.next()
    return example


with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    server = Server(Path(folder, "data")).start()
    try:
        example = stage_a_fight(server)
        gm = Screen(launch(playwright)).sign_in(example["gm_url"], example["url"])
        gm.page.mouse.move(*gm.pixel((17, 3)))
        gm.page.mouse.wheel(0, -100)
        gm.pick_up("Wick", (16, 3))
        gm.shows("#callout", "provokes")
        gm.page.wait_for_timeout(500)
        gm.page.screenshot(path="docs/table.png")
    finally:
        server.kill()
