// Which panels are open: the dock on a desktop, and one drawer at a time on a phone.
import { isShown } from "./elements.js";
import { onUpdate } from "./socket.js";

const { body } = document;
const byId = (id) => document.getElementById(id);
const [chat, whisper, mapTools] = ["chat", "whisper", "map-tools"].map(byId);
const logTab = document.querySelector("[data-opens=log]");

export function openDrawer(name = "") {
  body.dataset.drawer = name;
  for (const tab of document.querySelectorAll("[data-opens]")) tab.ariaExpanded = tab.dataset.opens === name;
  if (name === "log") (whisper.hidden = true), logTab.classList.remove("unread");
}

const fold = (folded) => (byId("dock-toggle").ariaExpanded = !body.classList.toggle("folded", folded));

byId("dock-toggle").onclick = () => fold();
byId("drawers").onclick = ({ target }) => {
  const name = target.closest("[data-opens]")?.dataset.opens;
  if (name) openDrawer(name === body.dataset.drawer ? "" : name);
};
byId("rail").addEventListener("click", () => openDrawer());
whisper.querySelector("button").onclick = () => (whisper.hidden = true);
document.addEventListener("show-sheet", () => (fold(false), openDrawer("sheet")));

// The rail's one button for the map's tools goes back to the last of them.
function markMapTool() {
  const [buttons, { using }] = [[...mapTools.children], body.dataset];
  for (const button of buttons) button.ariaPressed = button.dataset.tool === using;
  mapTools.hidden = !buttons.some((button) => button.dataset.tool === using);
  if (!mapTools.hidden) byId("edit-map").dataset.tool = using;
  byId("edit-map").ariaPressed = !mapTools.hidden;
}

new MutationObserver(() => {
  body.classList.toggle("with-options", Boolean(document.querySelector(".options:not([hidden])")));
  if (mapTools) markMapTool();
}).observe(body, { attributeFilter: ["data-using"] });

// What is said while the log is shut marks its tab, and a whisper is shown until it is put away.
let heard = new Set([...chat.children].map((line) => line.id));
onUpdate(() => {
  const fresh = [...chat.children].filter((line) => !heard.has(line.id));
  if (!fresh.length) return;
  heard = new Set([...chat.children].map((line) => line.id));
  if (isShown(chat)) return;
  logTab.classList.add("unread");
  const line = fresh.findLast((each) => each.matches(".whisper"));
  if (line) whisper.firstElementChild.replaceChildren(...line.cloneNode(true).childNodes), (whisper.hidden = false);
});
