// Wires the tools and the controls of the table screen.
import { actor, middleOf, tokenOf } from "./board.js";
import { bringIntoView, makeRoom } from "./camera.js";
import "./controls.js";
import "./drafts.js";
import { dialog, isEdited, reopen, reopenAfter } from "./editors.js";
import { read } from "./forms.js";
import { findMyPlace, keepUp, showTheAction, showWholeMap } from "./framing.js";
import { select as selectCreature } from "./keys.js";
import { controls } from "./net.js";
import "./numbers.js";
import "./offline.js";
import { onNewTurn } from "./order.js";
import { openDrawer } from "./panels.js";
import { giveUp, isBusy, onGivingUp, submitOptions, tools, useTool } from "./pointer.js";
import "./sheet.js";
import { ping } from "./signals.js";
import { focus, look, onUpdate, selection } from "./socket.js";
import { area, spell } from "./tools/area.js";
import { moveInPlace } from "./tools/move.js";
import { ruler } from "./tools/ruler.js";
import { select, several } from "./tools/select.js";
import { raise } from "./tools/raise.js";
import { answer, square } from "./tools/square.js";
import { activity, cast, target } from "./tools/target.js";

Object.assign(tools, { select, several, area, spell, ruler, target, square, raise, answer, ping });
const byId = (id) => document.getElementById(id);

function pick(control, fields = {}) {
  const given = { ...JSON.parse(control.dataset.with ?? "{}"), ...fields };
  const name = control.dataset.tool;
  const casting = control.closest(".page, dialog")?.querySelector("[data-cast-options]");
  if (casting) Object.assign(given, read(casting)), casting.reset();
  const typed = dialog.contains(control) && isEdited();
  dialog.close();
  byId("viewport").focus();
  openDrawer();
  if (name === "cast") return cast(given);
  if (name === "select") return giveUp();
  if (name === "activity") activity(given)?.then(reopenAfter);
  else useTool(name, given);
  if (typed) onGivingUp(reopen);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  if (button.dataset.tool) pick(button);
  if (button.dataset.select) dialog.close(), selectCreature(button.dataset.select);
  if ("moveInPlace" in button.dataset) moveInPlace(button.form.dataset.way);
});
document.addEventListener("submit", ({ target: form }) => {
  if (form.dataset.tool) pick(form, read(form));
  if (form.dataset.options) submitOptions();
});
document.addEventListener("htmx:config:request", ({ target, detail }) => {
  if (target.matches("[data-about-selection]") && tokenOf(focus.selected)) detail.ctx.request.body.set("creature", focus.selected);
  if (target.matches("[data-with-selection]")) for (const id of selection().filter(tokenOf)) detail.ctx.request.body.append("selected", id);
  // The panel's oldest line is shown again, to join the two lists.
  if (target.id === "earlier-chat") detail.ctx.request.body.set("before", byId("chat").children[1].id.replace("message-", ""));
});

byId("find").onclick = showTheAction;
byId("fit").onclick = showWholeMap;
byId("threats-toggle").onclick = ({ currentTarget }) => {
  look({ threats: !focus.threats });
  currentTarget.ariaPressed = focus.threats;
};
// With nothing selected, a phone's sheet is that of the hotbar's creature.
document.querySelector("[data-opens=sheet]").addEventListener("click", () => !focus.selected && actor() && look({ selected: actor() }));
makeRoom(() => {
  const token = tokenOf(focus.selected) ?? tokenOf(actor());
  return token && middleOf(token);
});

new MutationObserver(() => htmx.trigger(document.body, "changed")).observe(byId("knocks"), { childList: true });
let here = byId("status-buttons").dataset.here;
onUpdate(() => {
  if (here !== (here = byId("status-buttons").dataset.here)) htmx.trigger(document.body, "changed");
});

/** The selection follows the turn, unless that would take away what the user is in the middle of. */
const isTyping = () => [...byId("sheet").querySelectorAll("input:not([type=checkbox])")].some((field) => field.matches(":focus") || field.value !== field.defaultValue);
onNewTurn((id) => {
  if (!tokenOf(id) || !controls(tokenOf(id)) || isBusy() || isTyping() || focus.also.length) return;
  look({ selected: id });
  bringIntoView(middleOf(tokenOf(id)));
});

onUpdate(findMyPlace);
onUpdate(keepUp);

useTool("select");
