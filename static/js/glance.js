// While the sheet is out of sight, as on a phone, a tap on a creature gives its AC and why until the next tap.
import { element, isShown } from "./elements.js";
import { onUpdate } from "./socket.js";

const sheet = document.getElementById("sheet");
const viewport = document.getElementById("viewport");
const glance = viewport.appendChild(element("p", { id: "glance", className: "card", hidden: true }));
let tapped = null;

function show() {
  const head = tapped && document.getElementById(`sheet-${tapped}`);
  const why = head?.querySelector(".why");
  glance.hidden = !why || isShown(sheet);
  if (glance.hidden) return;
  const { left, bottom, width } = viewport.getBoundingClientRect();
  Object.assign(glance.style, { left: `${left + width / 2}px`, top: `${bottom - 6}px`, maxWidth: `${width - 12}px` });
  glance.replaceChildren(element("span", { textContent: head.querySelector("h2").textContent }), ...why.cloneNode(true).childNodes);
}

let [pressed, from] = [null, null];
addEventListener("pointerdown", ({ target, clientX, clientY }) => {
  const { creature, slot } = target.closest("[data-creature], [data-slot]")?.dataset ?? {};
  [pressed, from, tapped] = [document.body.dataset.using === "select" && (creature ?? slot), [clientX, clientY], null];
  show();
}, true);
addEventListener("pointerup", ({ clientX, clientY }) => {
  if (pressed && Math.hypot(clientX - from[0], clientY - from[1]) < 10) tapped = pressed;
  show();
}, true);
onUpdate(show);
