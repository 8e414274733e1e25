// Shortcuts, and the palette's search.
import { actor, middleOf, tokenOf } from "./board.js";
import { bringIntoView, zoom } from "./camera.js";
import { dialog } from "./editors.js";
import { isShown } from "./elements.js";
import { announce } from "./news.js";
import { cancel, clickAtCursor, giveUp, steer, waypoint } from "./pointer.js";
import { focus, look } from "./socket.js";

const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };
const viewport = document.getElementById("viewport");

export function select(id) {
  look({ selected: id });
  bringIntoView(middleOf(tokenOf(id)));
  announce(tokenOf(id).firstChild.textContent);
  viewport.focus();
}

function selectNext(way) {
  const ids = [...document.querySelectorAll("[data-creature]")].map((token) => token.dataset.creature);
  if (ids.length) select(ids.at((Math.max(ids.indexOf(focus.selected), -(way > 0)) + way) % ids.length));
}

/** With a Hangul or other layout, the key's place on the keyboard stands for its letter. */
const keyOf = ({ key, code }) => (/^[ -~]+$/.test(key) && key !== "Process" ? key : code.replace("Key", "")).toLowerCase();

/** What is typed between asking for the palette and its arrival, or null. */
let early = null;
const PALETTE_MILLISECONDS = 5000;

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#palette")) return;
  const typed = (early = []);
  setTimeout(() => early === typed && (early = null), PALETTE_MILLISECONDS);
});

function keep(event) {
  if (event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (event.key === "Backspace") early.pop();
  else if (event.key.length === 1 || ["Enter", "Escape"].includes(event.key)) early.push(event.key);
}

document.addEventListener("htmx:after:settle", ({ target }) => {
  const [field, typed] = [dialog.querySelector(".palette [data-filter]"), early];
  if (target !== dialog || !field || !typed) return;
  early = null;
  if (typed.includes("Escape")) return dialog.close();
  field.value = typed.filter((key) => key.length === 1).join("");
  filter(field);
  if (typed.includes("Enter")) dialog.querySelector("li:not([hidden]) button")?.click();
});

let visited = null;

/** A prompt is one Tab from the board, and from anywhere when it is new. It never takes the focus unasked. */
function toPrompt(onBoard) {
  const prompt = document.querySelector("#prompts .prompt");
  if (!prompt || prompt.contains(document.activeElement) || (visited === prompt.id && !onBoard)) return false;
  const first = [...prompt.querySelectorAll(".primary"), ...prompt.querySelectorAll("button, input")].find(isShown);
  visited = prompt.id;
  first?.focus();
  return Boolean(first);
}

const isOnBoard = (target) => target === viewport || target === document.body;

/** True if the key meant something. */
function act(key, { ctrlKey, metaKey, shiftKey, target, repeat }) {
  const press = (selector) => {
    const button = selector && document.querySelector(selector);
    if (!repeat) button?.click();
    return Boolean(button);
  };
  if (ctrlKey || metaKey) return press({ z: shiftKey ? "#redo" : "#undo", y: "#redo", k: "#palette" }[key]);
  if (key in ARROWS && !target.matches("input, [tabindex]:not(#viewport, .page)")) return viewport.focus(), steer(ARROWS[key], focus.selected ?? actor()), true;
  if (key === "enter") return isOnBoard(target) && (clickAtCursor(), true);
  if (key === " ") return waypoint();
  if (key === "n") return selectNext(shiftKey ? -1 : 1), true;
  if ("+=-".includes(key)) return zoom(key === "-" ? 0.8 : 1.25), true;
  return press(key === "delete" ? "#sheet [data-remove]" : `[data-shortcut="${CSS.escape(key)}"]`);
}

document.addEventListener("keydown", (event) => {
  const [key, { target }] = [keyOf(event), event];
  if (event.isComposing || event.altKey) return;
  if (dialog.open) return dialog.querySelector(".palette") && inPalette(key, event);
  if (early) return keep(event);
  if (key === "tab") return !event.shiftKey && toPrompt(isOnBoard(target)) && event.preventDefault();
  if (key === "escape" && target.closest("#say")) return viewport.focus();
  if (key === "escape" && document.querySelector(".sheet-menu:popover-open")) return;
  if (key === "escape") return cancel() || (document.body.dataset.using === "select" ? look({ selected: null }) : giveUp());
  const typing = target.matches(`input:not([type=radio], [type=checkbox])${event.ctrlKey || event.metaKey ? "" : ", select"}`);
  if (!typing && act(key, event)) event.preventDefault();
});

function inPalette(key, event) {
  const [field, ...found] = dialog.querySelectorAll("[data-filter], li:not([hidden]) button");
  const all = [field, ...found];
  if (key === "enter" && event.target === field) found[0]?.click();
  else if (key === "arrowdown" || key === "arrowup") all.at((all.indexOf(event.target) + ARROWS[key][1]) % all.length).focus();
  else return;
  event.preventDefault();
}

/** Names that begin with what is typed come first, so that "step" does not find Guarded Step before Step. */
function filter(field) {
  const text = field.value.toLowerCase().trim();
  const items = [...dialog.querySelectorAll("[data-words]")];
  const rank = ({ dataset }) => (text && dataset.words.startsWith(text) ? 0 : items.length) + +dataset.place;
  items.forEach((item, place) => {
    item.dataset.place ??= place;
    item.hidden = !text.split(/\s+/).every((word) => item.dataset.words.includes(word));
  });
  items[0]?.parentElement.append(...items.sort((a, b) => rank(a) - rank(b)));
}

dialog.addEventListener("input", ({ target }) => target.matches("[data-filter]") && filter(target));
