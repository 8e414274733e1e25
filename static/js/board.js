// Reading the board, and drawing a tool's marks on it. All lengths are in squares.
import { controls } from "./net.js";
import { focus, onUpdate, signal } from "./socket.js";

export const under = document.getElementById("under");
export const over = document.getElementById("over");
const callout = document.getElementById("callout");
const bar = document.getElementById("bar");
const floor = () => document.getElementById("floor").dataset;

export const isGridless = () => "gridless" in floor();
export const isFighting = () => "fighting" in document.getElementById("turn").dataset;
export const tokenOf = (id) => document.getElementById(`token-${id}`)?.querySelector("[data-creature]") ?? null;
export const spanOf = (size) => ({ large: 2, huge: 3, gargantuan: 4 })[size] ?? 1;
export const placeOf = (token) => token.dataset.at.split(",").map(Number);

export const middleOf = (token) => placeOf(token).map((value) => value + token.dataset.span / 2);
/** The creature whose actions the bar offers. */
export const actor = () => bar.querySelector("[data-actor]")?.dataset.actor;
export const selectedOwn = () => (tokenOf(focus.selected) && controls(tokenOf(focus.selected)) ? focus.selected : null);

export const same = (a, b) => String(a) === String(b);
export const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const rounded = (point, step) => point.map((value) => +(Math.round(value / step) * step).toFixed(2));
export const squareAt = (point) => point.map(Math.floor);
export const cornerAt = (point) => rounded(point, isGridless() ? 0.1 : 1);

/** Where a space of that side goes when its middle is at a point. */
export const spaceAt = ([x, y], side = 1) => cornerAt([x - side / 2, y - side / 2]);

export function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

export const line = (points, kind) => shape("polyline", { class: kind, points: points.join(" ") });
export const dot = ([cx, cy], kind, r = 0.09) => shape("circle", { class: kind, cx, cy, r });

export function boxOf(a, b) {
  return { x: Math.min(a[0], b[0]), y: Math.min(a[1], b[1]), width: Math.abs(a[0] - b[0]), height: Math.abs(a[1] - b[1]) };
}

export function clear() {
  under.replaceChildren();
  over.replaceChildren();
  callout.hidden = true;
  signal();
}

let pointedAt = null;

/** What is pointed at stands out, and so does an area while it is selected, or its bearer is pointed at. */
function lightUp() {
  const chosen = [pointedAt, focus.selected].filter(Boolean);
  for (const area of document.querySelectorAll("#areas [data-area-shape]")) {
    area.classList.toggle("lit", chosen.includes(area.dataset.areaShape) || area.dataset.bearer === pointedAt);
  }
  for (const handle of document.querySelectorAll("#handles [data-area]")) handle.classList.toggle("lit", chosen.includes(handle.dataset.area));
  document.querySelector("#tokens .lit")?.classList.remove("lit");
  tokenOf(pointedAt)?.classList.add("lit");
}

onUpdate(lightUp);
addEventListener("pointerover", ({ target }) => {
  const { creature, area, slot } = target.closest("[data-creature], [data-area], [data-slot]")?.dataset ?? {};
  pointedAt = creature ?? area ?? slot;
  lightUp();
});
