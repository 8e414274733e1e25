// The table screen: wires the tools, the keys and what follows an update.
import { placeOf, tokenOf, wholeMap } from "./board.js";
import { show } from "./camera.js";
import { dialog, reopenAfter } from "./controls.js";
import { read } from "./forms.js";
import { controls, isGm } from "./net.js";
import { onNewTurn } from "./order.js";
import { cancel, submitOptions, tools, useTool, waypoint } from "./pointer.js";
import { focus, look, onUpdate } from "./socket.js";
import { area, spell } from "./tools/area.js";
import { moveInPlace } from "./tools/move.js";
import { ruler } from "./tools/ruler.js";
import { select } from "./tools/select.js";
import { activity, cast, target } from "./tools/target.js";

Object.assign(tools, { select, area, spell, ruler, target });
const gmTools = isGm && Promise.all([import("./tools/map.js"), import("./tools/walls.js"), import("./tools/library.js")]).then((all) => Object.assign(tools, ...all));
const byId = (id) => document.getElementById(id);

async function pick(control, fields = {}) {
  const given = { ...JSON.parse(control.dataset.with ?? "{}"), ...fields };
  const name = control.dataset.tool;
  const rank = dialog.querySelector("[data-cast-options]");
  if (rank) Object.assign(given, read(rank));
  dialog.close();
  if (name === "activity") return activity(given)?.then((answer) => reopenAfter(isGm ? answer : { ...answer, overridable: false }));
  if (name === "cast") return cast(given);
  if (!tools[name]) await gmTools;
  useTool(name, given);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.tool) pick(button);
  if (button && "moveInPlace" in button.dataset) moveInPlace(button.form.dataset.way);
});

document.addEventListener("submit", ({ target: form }) => {
  if (form.dataset.tool) pick(form, read(form));
  if (form.dataset.options) submitOptions();
});

byId("fit").onclick = () => show(wholeMap());
byId("threats-toggle").onclick = ({ currentTarget }) => {
  look({ threats: !focus.threats });
  currentTarget.ariaPressed = focus.threats;
};
byId("panel-toggle").onclick = ({ currentTarget }) => (currentTarget.ariaExpanded = currentTarget.ariaExpanded !== "true");

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (dialog.open) return;
  if (key === "escape") return cancel() || (document.body.dataset.using === "select" ? look({ selected: null }) : useTool("select"));
  const typing = event.target.matches(`input:not([type=radio], [type=checkbox])${event.ctrlKey || event.metaKey ? "" : ", select"}`);
  if (typing || event.altKey) return;
  if (key === " " && waypoint()) return event.preventDefault();
  const history = { z: event.shiftKey ? "#redo" : "#undo", y: "#redo" };
  const plain = key === "delete" ? "#sheet [data-remove]" : `[data-shortcut="${CSS.escape(key)}"]`;
  const selector = event.ctrlKey || event.metaKey ? history[key] : plain;
  const button = selector && document.querySelector(selector);
  if (button) {
    event.preventDefault();
    button.click();
  }
});

/** Slide each token that has just moved along the path that it took. */
const played = new Set([...byId("log").children].map((entry) => entry.id));
function playMotion() {
  for (const entry of byId("log").children) {
    if (played.has(entry.id)) continue;
    played.add(entry.id);
    byId("recap")?.remove();
    for (const event of entry.querySelectorAll("[data-motion]")) {
      const [id, path] = JSON.parse(event.dataset.motion);
      const token = tokenOf(id);
      if (!token || matchMedia("(prefers-reduced-motion)").matches) continue;
      const [x, y] = placeOf(token);
      const frames = [...path, [x, y]].map(([a, b]) => ({ transform: `translate(${a - x}px, ${b - y}px)` }));
      token.closest(".motion").animate(frames, { duration: Math.min(45 * path.length, 400), easing: "ease-out" });
    }
  }
}

let here = byId("status-buttons").dataset.here;
onUpdate(() => {
  playMotion();
  if (here !== (here = byId("status-buttons").dataset.here)) htmx.trigger(document.body, "changed");
});

onNewTurn((id) => tokenOf(id) && controls(tokenOf(id)) && look({ selected: id }));

/** The GM starts with the whole map. A player starts near their character, and goes there on taking one. */
const myToken = () => [...document.querySelectorAll("[data-creature]")].find(controls);
let hadToken = Boolean(myToken());

function firstLook() {
  const near = myToken() ?? document.querySelector(".party [data-creature]");
  if (isGm || !near || (innerWidth > 900 && wholeMap().width < 32)) return show(wholeMap());
  const [x, y] = placeOf(near);
  show({ x: x - 8, y: y - 7, width: 17, height: 15 }, 0.62);
}

onUpdate(() => {
  if (!isGm && !hadToken && (hadToken = Boolean(myToken()))) firstLook();
});
useTool("select");
firstLook();
if (location.hash === "#align" && gmTools) gmTools.then(() => useTool("align"));
history.replaceState(null, "", location.pathname + location.search.replace("?resume", ""));
