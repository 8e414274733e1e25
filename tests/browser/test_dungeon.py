from playwright.sync_api import expect

from tests.support.boards import picture_file, two_rooms
from tests.support.browser import middle
from tests.support.table import Table, strike


def test_a_dark_dungeon_is_explored_by_torchlight_and_no_secret_is_received(server, screens):
    table = Table(server.client, width=None)
    table.use(table.upload(two_rooms()))
    table.do("set_scene", light="dark")
    table.do("erase", ids=[light["id"] for light in table.map()["lights"]])
    seat = table.join()
    table.add("Scout", [4, 6], seat=seat.seat)
    secrets = [
        table.add("Stalker", [6, 2], hidden=True),
        table.add("Sleeper", [21, 2]),
        table.wall([3, 4], [3, 5], "secret-door"),
        table.wall([22, 2], [22, 3], "door"),
        *("Stalker", "Sleeper", "Vampire", "Fangs", "Thirst", "Treasure", ">7331", "/7/0"),
    ]
    table.add("Vampire", [15, 6], mask="Butler", hp=7331, strikes=[strike("Fangs")])
    table.do("add_effect", name="Thirst", target="Vampire", private=True)
    table.do("draw", points=[[21, 10]], text="Treasure")

    mina, frames, responses = screens(), [], []
    mina.open(seat.url).live()
    mina.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    mina.page.on("response", lambda response: responses.append(response))
    mina.page.reload()
    mina.live().click(middle((4, 6)))
    mina.press("Items", "#sheet")
    mina.press("Torch")
    mina.shows("#log", "Scout lights a light.")
    mina.move("Scout", (11, 6))
    mina.sees("Scout", (11, 6))
    expect(mina.token("Butler")).to_have_count(0)
    mina.click((12, 6))
    mina.sees("Butler", (15, 6))
    table.do("move", "Stalker", to=[10, 3])
    mina.move("Scout", (12, 6))
    mina.sees("Scout", (12, 6))
    mina.click(middle((15, 6)))
    mina.shows("#sheet", "Unhurt")

    texts = [
        response.url + (response.text() if "image" not in response.headers["content-type"] else "")
        for response in responses
        if "/static/" not in response.url
    ]
    received = "\n".join(frames + texts)
    assert "Butler" in received and "/5/2" in received
    assert [secret for secret in secrets if secret in received] == []


def test_the_gm_draws_a_map_with_the_tools(table, gm):
    def count(selector, number):
        expect(gm.page.locator(selector)).to_have_count(number)

    gm.press("Map tools")
    gm.press("Walls and doors")
    gm.choose("Room")
    gm.drag((8.1, 1.9), (14.1, 8.1))
    gm.shows("#log", "The walls change.")
    gm.choose("Line")
    gm.choose("Door")
    gm.drag((14, 4), (14, 5))
    count(".door", 1)
    gm.choose("Window")
    gm.click((11, 8))
    count(".door.window", 1)
    assert sorted(wall["kind"] for wall in table.map()["walls"]) == ["door", "wall", "wall", "wall", "wall", "window"]

    gm.press("Terrain")
    gm.drag(middle((9, 3)), middle((12, 3)))
    expect(gm.page.locator(".terrain.difficult")).to_have_attribute("d", "M9 3H13V4H9V3Z")
    gm.press("Lights")
    gm.click((10, 6))
    count(".light", 1)
    gm.shows("#light-levels [aria-pressed=true]", "Bright")
    gm.press("Dim", "#light-levels")
    gm.shows("#light-levels [aria-pressed=true]", "Dim")
    gm.press("Draw and label")
    gm.drag((16, 2), (17, 3), (18, 2))
    count(".drawing", 1)
    gm.fill("Label", "Shrine", "[data-options=draw]")
    gm.click((11, 5))
    gm.shows("#drawings", "Shrine")
    gm.press("Erase")
    gm.drag((15.5, 1), (19, 4))
    gm.click((10, 6))
    count(".drawing, .light", 1)
    gm.press("Fog")
    gm.drag((8, 2), (14, 8))
    gm.shows("#log", "The fog changes.")

    gm.page.get_by_role("link", name="See what the players see").click()
    gm.live().shows("#drawings", "Shrine")
    gm.page.get_by_role("link", name="Back to the GM's view").click()
    gm.live().press("Scene settings")
    gm.page.set_input_files(
        "[data-upload]", {"name": "a.png", "mimeType": "image/png", "buffer": picture_file(20, 12, 40)}
    )
    count("#picture", 1)
    gm.press("Scene settings")
    gm.press("Or mark a few squares")
    gm.drag((10, 2), (16, 8))
    expect(gm.page.locator("#floor")).to_have_attribute("data-width", "10")
