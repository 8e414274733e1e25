// Shortcuts, and the palette's search.
import { actor, middleOf, tokenOf } from "./board.js";
import { bringIntoView, zoom } from "./camera.js";
import { dialog } from "./editors.js";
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

/** True if the key meant something. */
function act(key, { ctrlKey, metaKey, shiftKey, target, repeat }) {
  const press = (selector) => {
    const button = selector && document.querySelector(selector);
    if (!repeat) button?.click();
    return Boolean(button);
  };
  if (ctrlKey || metaKey) return press({ z: shiftKey ? "#redo" : "#undo", y: "#redo", k: "#palette" }[key]);
  const onBoard = target === viewport || target === document.body;
  if (key in ARROWS && !target.matches("input, [tabindex]:not(#viewport)")) return viewport.focus(), steer(ARROWS[key], focus.selected ?? actor()), true;
  if (key === "enter") return onBoard && (clickAtCursor(), true);
  if (key === " ") return waypoint();
  if (key === "n") return selectNext(shiftKey ? -1 : 1), true;
  if ("+=-".includes(key)) return zoom(key === "-" ? 0.8 : 1.25), true;
  return press(key === "delete" ? "#sheet [data-remove]" : `[data-shortcut="${CSS.escape(key)}"]`);
}

document.addEventListener("keydown", (event) => {
  const [key, { target }] = [keyOf(event), event];
  if (event.isComposing || event.altKey) return;
  if (dialog.open) return dialog.querySelector(".palette") && inPalette(key, event);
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

dialog.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-filter]")) return;
  const wanted = target.value.toLowerCase().split(/\s+/);
  for (const item of dialog.querySelectorAll("[data-words]")) item.hidden = !wanted.every((word) => item.dataset.words.includes(word));
});
