from itertools import count

from playwright.sync_api import expect


def test_doors_open_through_shared_and_slanted_walls_and_move_with_them(gm, table):
    changes = count(1)

    def draw(start, end):
        gm.drag(start, end)
        expect(gm.page.locator("#log").get_by_text("The walls change.")).to_have_count(next(changes))

    def point_out(on_a_wall):
        """The tool marks a wall once it has fetched it."""
        assert any(gm.point_at(on_a_wall) or gm.page.locator(".picked").count() for _ in range(500))

    def doors():
        return sorted((wall for wall in table.map()["walls"] if wall["kind"] == "door"), key=lambda door: door["from"])

    def reaches(origin, square):
        return square in table.preview("area", shape="burst", feet=20, origin=origin)["squares"]

    gm.press("Map tools")
    gm.press("Walls and doors")
    gm.choose("Door")
    draw((10, 3), (10, 4))
    gm.choose("Wall")
    gm.choose("Room")
    draw((7, 1), (10, 6))
    draw((10, 2), (14, 7))
    gm.choose("Line")
    draw((16, 0), (19, 11))
    gm.choose("Door")
    point_out((17.5, 5.5))
    draw((17.3, 4.9), (17.7, 6.2))
    expect(gm.page.locator(".door")).to_have_count(2)
    assert not reaches([8, 3], [11, 3]) and not reaches([16, 6], [18, 5])
    for door in doors():
        table.do("set_door", door=door["id"], open=True)
    assert reaches([8, 3], [11, 3]) and reaches([16, 6], [18, 5])

    gm.choose("Move a corner")
    draw((19, 11), (16, 11))
    assert doors()[1]["from"][0] == doors()[1]["to"][0] == 16
