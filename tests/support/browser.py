"""Driving the table screen as a person would: by the mouse or a finger, on squares. Each interaction is counted."""

import math
import shutil
import time
from contextlib import contextmanager
from urllib.parse import unquote

from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True, "device_scale_factor": 2}
TABLET = {"viewport": {"width": 1180, "height": 820}, "has_touch": True, "is_mobile": True}
_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""The first has no windows to build, which halves the cost of a screen."""

_COUNT_REQUESTS = """{
    const real = window.fetch;
    Object.assign(window, {unanswered: 0, heldUp: 0});
    window.fetch = async (...given) => {
        unanswered++;
        if (heldUp) await new Promise((resolve) => setTimeout(resolve, heldUp));
        return real(...given).finally(() => unanswered--);
    };
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) {
        if (typeof data === "string") return send.call(this, data);
        if (this.owed === undefined) {
            const pay = (count) => { unanswered -= count; this.owed -= count; };
            this.addEventListener("message", ({data}) => data.startsWith('{"status"') && pay(Math.min(1, this.owed)));
            this.addEventListener("close", () => pay(this.owed));
        }
        this.owed = (this.owed ?? 0) + 1;
        unanswered++;
        heldUp ? setTimeout(() => send.call(this, data), heldUp) : send.call(this, data);
    };
}"""


def _middle_of(control):
    box = control.evaluate("control => control.getBoundingClientRect().toJSON()")
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def launch(playwright):
    """The Chromium on PATH, or else Playwright's own."""
    found = next(filter(None, map(shutil.which, _CHROMIUMS)), None)
    return playwright.chromium.launch(executable_path=found)


class Screen:
    def __init__(self, browser, device=DESKTOP, **options):
        self.page = browser.new_context(**device | {"reduced_motion": "reduce"} | options).new_page()
        self.page.set_default_timeout(15_000)
        self.page.add_init_script(_COUNT_REQUESTS)
        self.errors, self.interactions, self.touch = [], 0, device.get("has_touch", False)
        self._pressed = (0, 0), 0
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note)

    def _note(self, message):
        # Chromium logs each refusal, and each try at a server that is down.
        if message.type == "error" and not any(
            word in message.text for word in ("Failed to load", "WebSocket", "ws:error")
        ):
            self.errors.append(message.text)

    def open(self, url):
        self.interactions += 1
        self.page.goto(url)
        return self

    def live(self):
        self.page.wait_for_selector("body[data-live]", state="attached")
        return self

    def sign_in(self, link, then):
        """With the cookie that the link would give, and without loading the two pages on its way."""
        address, _hash, key = link.partition("#")
        assert self.page.request.post(address, data={"key": unquote(key)}).ok
        return self.open(then).live()

    def join(self, invitation, name):
        self.open(invitation).page.locator("#join input").fill(name)
        self.interactions += 1
        self.key("Enter")
        return self.live()

    def using(self, tool):
        self.page.wait_for_selector(f"body[data-using={tool}]", state="attached")
        return self

    @contextmanager
    def _single_press(self, pixel):
        """A person who means two presses on one spot leaves half a second between them."""
        spot, until = self._pressed
        if math.dist(spot, pixel) < 25:
            time.sleep(max(0, until - time.monotonic()))
        yield
        self._pressed = pixel, time.monotonic() + 0.5

    def _activate(self, control):
        self.interactions += 1
        control = control.locator("visible=true").first
        with self._single_press(_middle_of(control)):
            control.tap() if self.touch else control.click()

    def press(self, name, within="body"):
        self._activate(self.page.locator(within).get_by_role("button", name=name))

    def follow(self, name):
        self._activate(self.page.get_by_role("link", name=name))

    def key(self, *keys):
        self.interactions += len(keys)
        for key in keys:
            self.page.keyboard.press(key)

    def choose_file(self, control, name, data):
        with self.page.expect_file_chooser() as chooser:
            self._activate(self.page.locator(control))
        self.interactions += 1
        chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})

    def fill(self, label, value, within="dialog"):
        self.interactions += 1
        field = self.page.locator(within).get_by_label(label).locator("visible=true").first
        if field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(label=value)
        else:
            field.fill(str(value))

    def choose(self, label):
        self.interactions += 1
        self.page.get_by_label(label, exact=True).locator("visible=true").last.check()

    def roll_by_hand(self, within, die, damage):
        summary = self.page.locator(within).get_by_text("Real dice")
        if not summary.evaluate("summary => summary.parentElement.open"):
            summary.click()
        self.fill("d20", die, within)
        self.fill("Damage", damage, within)

    def pixel(self, point):
        script = "([x, y]) => new DOMPoint(x, y).matrixTransform(over.getScreenCTM()).toJSON()"
        found = self.page.evaluate(script, list(point))
        return found["x"], found["y"]

    def point_at(self, point):
        self.page.mouse.move(*self.pixel(point), steps=2)

    def click(self, point):
        self.interactions += 1
        with self._single_press(pixel := self.pixel(point)):
            (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*pixel)

    def press_twice(self, where, apart=0.12, between=None):
        """On a control or a point of the board. The presses are dated, so a slow machine does not part them."""
        x, y = self.pixel(where) if isinstance(where, tuple) else _middle_of(where)
        session = self.page.context.new_cdp_session(self.page)
        with self._single_press((x, y)):
            start = time.time()
            for count, timestamp in enumerate((start, start + apart), 1):
                if self.touch:
                    method = "Input.dispatchTouchEvent"
                    halves = [{"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}]
                    halves += [{"type": "touchEnd", "touchPoints": []}]
                else:
                    method, click = "Input.dispatchMouseEvent", {"x": x, "y": y, "button": "left", "clickCount": count}
                    halves = [click | {"type": "mousePressed"}, click | {"type": "mouseReleased"}]
                for half in halves:
                    session.send(method, half | {"timestamp": timestamp})
                if between and count == 1:
                    between()

    def delay(self, milliseconds):
        """Each request is held up on its way. `settled` waits for them all."""
        self.page.evaluate("milliseconds => { heldUp = milliseconds; }", milliseconds)

    def settled(self):
        self.page.wait_for_function("() => !window.unanswered")

    def fingers(self, *strokes, before_lifting=None):
        """Each finger goes from one pixel to another."""
        self.interactions += 1
        session = self.page.context.new_cdp_session(self.page)
        for step in range(7):
            points = [{"x": x + (i - x) * step / 6, "y": y + (j - y) * step / 6} for (x, y), (i, j) in strokes]
            session.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points}
            )
        if before_lifting:
            before_lifting()
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def swipe(self, start, end, before_lifting=None):
        self.fingers((self.pixel(start), self.pixel(end)), before_lifting=before_lifting)

    def drag_in(self, name, square):
        """From the library's panel, once it is the first that was found."""
        self.interactions += 1
        expect(self.page.locator("#found li").first).to_contain_text(name)
        self.page.locator("#found [data-place]").first.hover()
        self.page.mouse.down()
        self.point_at(middle(square))
        self.page.mouse.up()

    def sleep(self, meanwhile):
        """As a phone does: what is sent meanwhile is lost, and its socket is never told."""
        hide = """([hidden, now]) => {
            Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
            Date.now = () => now;
            window.lose ??= (event) => { event.detail.cancelled = true; window.lost = true; };
            window[hidden ? "addEventListener" : "removeEventListener"]("htmx:ws:before:message:incoming", lose);
            document.dispatchEvent(new Event("visibilitychange"));
        }"""
        self.page.evaluate(hide, [True, 0])
        meanwhile()
        while not self.page.evaluate("window.lost"):
            self.page.wait_for_timeout(20)
        self.page.wait_for_timeout(100)
        self.page.evaluate(hide, [False, 60_000])

    def hold(self, start, *points):
        self.interactions += 1
        self.point_at(start)
        self.page.mouse.down()
        for point in points:
            self.point_at(point)

    def drag(self, start, *points):
        self.hold(start, *points)
        self.page.mouse.up()

    def token(self, name):
        return self.page.locator(f"[data-creature]:has(> title:text-is('{name}'))")

    def square_of(self, name):
        return tuple(map(float, self.token(name).get_attribute("data-at").split(",")))

    def pick_up(self, name, *squares):
        self.hold(middle(self.square_of(name)), *map(middle, squares))

    def move(self, name, square):
        self.pick_up(name, square)
        self.page.mouse.up()

    def sees(self, name, square):
        expect(self.token(name)).to_have_attribute("data-at", f"{square[0]},{square[1]}")

    def shows(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def add_creature(self, name, square, **fields):
        self.press("Add a creature")
        for label, value in {"Name": name, **fields}.items():
            self.fill(label, value)
        self.press("Place on the board")
        self.using("put")
        self.click(middle(square))
        self.sees(name, square)
        self.shows("#sheet h2", name)


def middle(square):
    return square[0] + 0.5, square[1] + 0.5
