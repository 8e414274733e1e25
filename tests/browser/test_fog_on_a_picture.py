import io

import numpy as np
from PIL import Image

from tests.support.table import ok


def test_a_tile_stays_on_screen_with_no_seam_until_more_of_it_has_arrived(table, screens):
    Image.new("RGB", (400, 240), "white").save(data := io.BytesIO(), "PNG")
    ok(table.request("POST", f"{table.path}/picture", content=data.getvalue()))
    table.do("set_scene", gridless=True)
    table.do("reveal", region=[(0.9, 0.9), (7, 0.9), (7, 8), (0.9, 8)])
    player, held = screens().open(table.join().url).live(), []
    player.page.keyboard.press("Escape")  # the offer to import a character

    def darkest_and_lightest(far):
        (x, y), (right, bottom) = player.pixel((1.2, 1.2)), player.pixel((far, 4))
        shot = player.page.screenshot(clip={"x": x, "y": y, "width": right - x, "height": bottom - y})
        return Image.open(io.BytesIO(shot)).convert("L").getextrema()

    before = darkest_and_lightest(6.8)
    assert before[0] > 100 and np.ptp(before) < 8
    player.page.route("**/pictures/**", lambda route: held.append(route))
    with player.page.expect_request("**/pictures/*/2/1*"):
        table.do("reveal", region=[(0.9, 0.9), (8, 0.9), (8, 8), (0.9, 8)])
    assert darkest_and_lightest(6.8) == before
    with player.page.expect_request_finished(lambda request: "/2/1" in request.url):
        player.page.unroute("**/pictures/**")
    assert darkest_and_lightest(7.8)[0] > 100
