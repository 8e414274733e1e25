// Hands pointer input to the tool in use, and what the tool does not want to the camera.
//
// A tool is a function of its settings that returns {hover?, press?, steer?, submit?, update?, changed?, leave?}.
// `press` returns a gesture {move?, waypoint?, update?, release?, cancel?}, or one with `pans` to let the board be dragged.
import { clear, middleOf, spaceAt, tokenOf } from "./board.js";
import { bringIntoView, middleOfView, pan, toBoard, zoom } from "./camera.js";
import { read } from "./forms.js";
import { controls, send } from "./net.js";
import { isEcho } from "./presses.js";
import { onChange, onUpdate } from "./socket.js";

const DRAG_PIXELS = 5;
/** A second finger that lands this soon is pinching, even if the first has slid. A later one adds a waypoint. */
const PINCH_MILLISECONDS = 250;
const viewport = document.getElementById("viewport");
const fingers = new Map();
export const tools = {};
let tool = {};
let gesture = null;
/** What happens if the tool is put down before it has done anything. */
let givingUp = null;
/** Where the arrow keys are pointing. */
let cursor = null;
const cursorMark = document.getElementById("cursor");

export function useTool(name, given = {}) {
  cancel();
  givingUp = null;
  tool.leave?.();
  clear();
  const form = document.querySelector(`[data-options="${name}"]`);
  for (const options of document.querySelectorAll("[data-options]")) options.hidden = options !== form;
  for (const button of document.querySelectorAll("#rail [data-tool]")) button.ariaPressed = button.dataset.tool === name;
  document.body.dataset.using = name;
  tool = tools[name]({ given, form, options: () => read(form) });
}

export const onGivingUp = (action) => (givingUp = action);
document.addEventListener("sent", () => (givingUp = null));

export function giveUp() {
  const action = givingUp;
  useTool("select");
  action?.();
}

/** The one command of the tool in use, which is then put down, unless another has been picked up meanwhile. */
export async function sendAndFinish(command) {
  const sender = tool;
  if (sender.sending) return {};
  const form = document.querySelector("[data-options]:not([hidden])");
  sender.sending = true;
  form?.setAttribute("aria-busy", true);
  const answer = await send(command);
  sender.sending = false;
  form?.removeAttribute("aria-busy");
  if (tool === sender && (answer.ok || answer.offered)) useTool("select");
  return answer;
}

export function cancel() {
  const was = gesture;
  gesture = null;
  setCursor(null);
  was?.cancel?.();
  return Boolean(was);
}

export const waypoint = () => gesture?.waypoint && (gesture.waypoint(), true);
export const submitOptions = () => tool.submit?.();
export const isBusy = () => Boolean(gesture) || document.body.dataset.using !== "select";

function setCursor(point) {
  cursor = point;
  cursorMark.setAttribute("transform", point ? `translate(${spaceAt(point)})` : "scale(0)");
}

/** From the bottom of the pile. */
export function tokensAt(point) {
  const holds = (token) => middleOf(token).every((value, axis) => Math.abs(value - point[axis]) <= token.dataset.span / 2);
  return [...document.querySelectorAll("[data-creature]")].filter(holds);
}

/** What a pointer's event would say, if it were at the cursor. */
const atCursor = () => ({ target: tokensAt(cursor).at(-1) ?? viewport });

/** An arrow key drags the creature if it is the user's, and otherwise moves the tool's pointer from there. */
export function steer(step, creature) {
  if (tool.steer) return tool.steer(step);
  const token = tokenOf(creature);
  if (!cursor) {
    cursor = token ? middleOf(token) : toBoard(...middleOfView()).map((value) => Math.floor(value) + 0.5);
    const drags = document.body.dataset.using === "select" && token && controls(token);
    if (drags) gesture = Object.assign(tool.press(cursor, { target: token }), { dragged: true });
  }
  setCursor(cursor.map((value, axis) => value + step[axis]));
  bringIntoView(cursor);
  (gesture?.move ?? tool.hover)?.(cursor, atCursor());
}

export function clickAtCursor() {
  if (!cursor || tool.steer) return tool.confirm?.();
  const [done, point, event] = [gesture ?? tool.press?.(cursor, atCursor()), cursor, atCursor()];
  if (gesture) setCursor(null);
  gesture = null;
  done?.release?.(point, Boolean(done.dragged), event);
}

const pointOf = (event) => toBoard(event.clientX, event.clientY);

/** Its last move over the board. When the board scrolls under a resting mouse, what it aims or drags goes along. */
let mouse = null;
viewport.addEventListener("wheel", () => {
  if (mouse && !gesture) tool.hover?.(pointOf(mouse), mouse);
  else if (mouse && gesture.dragged) gesture.move?.(pointOf(mouse), mouse);
});

let began = 0;
viewport.addEventListener("pointerdown", (event) => {
  if (!event.isPrimary && gesture?.dragged && event.timeStamp - began > PINCH_MILLISECONDS && waypoint()) return;
  began = event.timeStamp;
  fingers.set(event.pointerId, [event.clientX, event.clientY]);
  document.activeElement?.blur();
  cancel();
  const [from, point] = [[event.clientX, event.clientY], pointOf(event)];
  const press = () => (event.button === 0 && fingers.size === 1 && tool.press?.(point, event)) || { pans: true };
  // The second half of a double click reaches the tool only if it becomes a drag.
  gesture = Object.assign(isEcho() ? { begin: press } : press(), { from, dragged: fingers.size > 1 });
  viewport.setPointerCapture(event.pointerId);
});

viewport.addEventListener("pointermove", (event) => {
  const [before, now] = [fingers.get(event.pointerId), [event.clientX, event.clientY]];
  mouse = event.pointerType === "mouse" ? event : null;
  if (!before) return gesture || tool.hover?.(pointOf(event), event);
  fingers.set(event.pointerId, now);
  if (!gesture) return;
  // A second mouse button arrives as a move.
  if (event.button === 2 && event.buttons & 2) waypoint();
  gesture.dragged ||= Math.hypot(now[0] - gesture.from[0], now[1] - gesture.from[1]) > DRAG_PIXELS;
  if (gesture.dragged && gesture.begin) gesture = Object.assign(gesture.begin(), { dragged: true });
  const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
  if (other) {
    const apart = (point) => Math.hypot(point[0] - other[0], point[1] - other[1]) || 1;
    pan((now[0] - before[0]) / 2, (now[1] - before[1]) / 2);
    zoom(apart(now) / apart(before), (now[0] + other[0]) / 2, (now[1] + other[1]) / 2);
  } else if (gesture.dragged && gesture.pans) {
    pan(now[0] - before[0], now[1] - before[1]);
  } else if (gesture.dragged) {
    gesture.move?.(pointOf(event), event);
  }
});

viewport.addEventListener("pointerup", (event) => {
  if (!fingers.delete(event.pointerId) || fingers.size) return;
  const done = gesture;
  gesture = null;
  if (done?.pans && done.dragged) done.cancel?.();
  else done?.release?.(pointOf(event), done.dragged, event);
});

viewport.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId) && cancel());
// Or the browser would take the next tap, on any button, as stopping a fling.
viewport.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
viewport.addEventListener("contextmenu", (event) => event.preventDefault());
onUpdate(() => tool.update?.());
onChange(() => gesture?.update?.());
document.addEventListener("input", ({ target }) => target.closest("[data-options]") && tool.changed?.());
