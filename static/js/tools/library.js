// The library's panel: choose a creature and click the board, or drag it there.
import { clear, dot, over, spaceAt, spanOf, tokenOf } from "../board.js";
import { toBoard } from "../camera.js";
import { send } from "../net.js";
import { useTool } from "../pointer.js";
import { focus, look } from "../socket.js";
import { say, toast, words } from "../toasts.js";

const DRAG_PIXELS = 8;

export function library({ given, form, options }) {
  let chosen = given.type ? { command: given, side: 1 } : null;
  const listening = new AbortController();
  const on = (target, type, listener) => target.addEventListener(type, listener, { signal: listening.signal });
  const hover = (point) => chosen && over.replaceChildren(dot(spaceAt(point, chosen.side).map((value) => value + chosen.side / 2), "ghost", chosen.side * 0.45));

  function choose(row) {
    for (const each of form.querySelectorAll("[data-place]")) each.ariaPressed = each === row || null;
    chosen = row && { command: JSON.parse(row.dataset.place), side: spanOf(row.dataset.size) };
    if (!row) clear();
  }

  async function place(point) {
    if (!chosen || !form.reportValidity()) return;
    const { copies: count, version, hidden } = options();
    const { command, side } = chosen;
    const answer = await send({ ...command, ...(command.entry && { count, version, hidden }), at: spaceAt(point, side) });
    if (!answer.ok) return;
    if (given.type) return useTool("select");
    [form.elements.copies.value, form.elements.version.value] = [1, ""];
    look({ selected: answer.created });
    choose(null);
    if (matchMedia("(pointer: fine)").matches) form.elements.q.select();
  }

  async function learn(name) {
    if (!tokenOf(focus.selected)) return toast(words.noLearner);
    if ((await send({ type: "learn", creature: focus.selected, spells: [name] })).ok) toast(say("learned", name), { seconds: 3 });
  }

  let pressed = null;
  const onBoard = ({ clientX, clientY }) => document.elementFromPoint(clientX, clientY)?.closest("#viewport");
  on(form, "pointerdown", (event) => (pressed = event.target.closest("[data-place]") && event));
  on(document, "pointercancel", () => (pressed = null));
  on(document, "pointermove", (event) => {
    if (!pressed || Math.abs(event.clientX - pressed.clientX) < DRAG_PIXELS) return;
    choose(pressed.target.closest("[data-place]"));
    hover(toBoard(event.clientX, event.clientY));
  });
  on(document, "pointerup", (event) => {
    if (pressed && onBoard(event)) place(toBoard(event.clientX, event.clientY));
    pressed = null;
  });
  on(form, "click", ({ target }) => {
    if (target.closest("[data-place]")) choose(target.closest("[data-place]"));
    if (target.closest("[data-learn]")) learn(target.closest("[data-learn]").dataset.learn);
  });
  // Enter takes the first result, once the results are those of what has been typed.
  let entered = false;
  function takeFirst() {
    const first = form.querySelector("#found [data-query]");
    if (!entered || first?.dataset.query !== form.elements.q.value) return;
    entered = false;
    first.firstElementChild.click();
    first.firstElementChild.focus();
  }
  on(form.elements.q, "keydown", (event) => {
    if ((entered = event.key === "Enter" && !event.isComposing)) event.preventDefault(), takeFirst();
  });
  on(document, "htmx:after:settle", takeFirst);

  const update = () => htmx.trigger(form.querySelector("#party-and-threat"), "stale");
  htmx.trigger(form.querySelector("#found"), "stale");
  update();
  if (!given.type && matchMedia("(pointer: fine)").matches) form.elements.q.select();
  return {
    update,
    hover,
    press(point, { target }) {
      const token = target.closest("[data-creature]");
      return { pans: true, release: () => (chosen ? place(point) : look({ selected: token?.dataset.creature ?? null })) };
    },
    leave: () => (listening.abort(), choose(null)),
  };
}
