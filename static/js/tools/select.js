import "../ahead.js";
import { boxOf, clear, cornerAt, dot, middleOf, over, placeOf, same, shape, tokenOf } from "../board.js";
import { drop } from "../dropped.js";
import { opener } from "../landmarks.js";
import { controls, isGm, send, showDoor } from "../net.js";
import { tokensAt, useTool } from "../pointer.js";
import { pingAt } from "../signals.js";
import { focus, look, selection } from "../socket.js";
import { dragArea } from "./area.js";
import { dragToken } from "./move.js";

const HOLD_MILLISECONDS = 550;

const choose = ([selected = null, ...also]) => look({ selected, also });

function toggle(id) {
  const chosen = new Set(selection().filter(tokenOf));
  if (!chosen.delete(id)) chosen.add(id);
  choose(chosen);
}

const onClick = (click, drag) => ({ ...drag, release: (point, dragged, event) => (dragged || click(), drag.release?.(point, dragged, event)) });

/** With Shift a drag places the token, and a click adds it to the selection or takes it out. */
const addingToSelection = (token, drag) => onClick(() => toggle(token.dataset.creature), drag);

/** Each click goes one further down a pile of tokens, as to the trap on which a hero stands. */
function nextBelow(point) {
  const pile = tokensAt(point).map((each) => each.dataset.creature);
  return pile[pile.indexOf(focus.selected) - 1];
}

function dragSeveral(token, grabbed) {
  const [creature, start] = [token.dataset.creature, placeOf(token)];
  const tokens = selection().map(tokenOf).filter(Boolean);
  const placeAt = (point) => cornerAt(start.map((value, axis) => value + point[axis] - grabbed[axis]));
  const shifted = (place, point) => place.map((value, axis) => value + placeAt(point)[axis] - start[axis]);
  return {
    move(point) {
      over.replaceChildren(...tokens.map((each) => dot(shifted(middleOf(each), point), "ghost", each.dataset.span * 0.45)));
    },
    release(point, dragged) {
      clear();
      if (!dragged) return look({ selected: creature });
      if (same(placeAt(point), start)) return;
      const sending = send({ type: "place_creature", creature, at: placeAt(point), also: tokens.map((each) => each.dataset.creature) });
      for (const each of tokens) drop(each.dataset.creature, shifted(placeOf(each), point), sending);
    },
    cancel: clear,
  };
}

/** A click, or a ping if it is held still. */
function onGround(point, click) {
  const gesture = { pans: true, release: () => (clearTimeout(holding), click()), cancel: () => clearTimeout(holding) };
  const holding = setTimeout(() => gesture.dragged || ((click = () => {}), pingAt(point)), HOLD_MILLISECONDS);
  return gesture;
}

const tryDoor = ({ door, open }, editing) => (editing ? showDoor(door) : send({ type: "set_door", door, open: open === undefined }));

export const select = () => ({
  press(point, { target, shiftKey }) {
    const token = target.closest("[data-creature]");
    const handle = target.closest("[data-area]");
    const door = target.closest("[data-door]");
    if (token && shiftKey && isGm) return addingToSelection(token, dragToken(token, point));
    if (token && isGm && focus.also.length && selection().includes(token.dataset.creature)) return dragSeveral(token, point);
    const below = token && nextBelow(point);
    if (token || handle) look({ selected: token?.dataset.creature ?? handle.dataset.area });
    if (below) return onClick(() => look({ selected: below }), controls(token) ? dragToken(token, point) : { pans: true });
    if (token) return controls(token) && dragToken(token, point);
    if (handle) return controls(handle) && handle.dataset.aim && dragArea(handle, point);
    if (door) return { pans: true, release: () => tryDoor(door.dataset, shiftKey && isGm) };
    return onGround(point, opener(target) || (() => look({ selected: null })));
  },
});

export const several = () => ({
  press: (start, { target }) => ({
    move: (point) => over.replaceChildren(shape("rect", { class: "marquee", ...boxOf(start, point) })),
    release(point, dragged) {
      const [{ x, y, width, height }, token] = [boxOf(start, point), target.closest("[data-creature]")];
      const inside = ([i, j]) => i >= x && i <= x + width && j >= y && j <= y + height;
      if (!dragged) return token && toggle(token.dataset.creature);
      choose([...document.querySelectorAll("[data-creature]")].filter((each) => inside(middleOf(each))).map((each) => each.dataset.creature));
      useTool("select");
    },
    cancel: clear,
  }),
  submit: () => useTool("select"),
});
