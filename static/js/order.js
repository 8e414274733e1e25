// The turn order: pointing shows details, a click selects, and the GM drags to reorder.
import { element } from "./elements.js";
import { send } from "./net.js";
import { look, onUpdate } from "./socket.js";

const order = document.getElementById("order");
let dragged = null;
let active = null;
let place = -1;

const slots = () => [...order.querySelectorAll("[data-slot]")];
const details = document.body.appendChild(element("div", { id: "order-details", className: "card", hidden: true, ariaHidden: "true" }));
let [described, byTouch] = [null, false];

function describe(slot) {
  described = slot?.isConnected ? slot : null;
  details.hidden = !described;
  if (!described) return;
  details.replaceChildren(...slot.querySelector(".details").cloneNode(true).children);
  const { left, bottom } = slot.getBoundingClientRect();
  details.style.left = `${Math.max(8, Math.min(left, innerWidth - details.offsetWidth - 8))}px`;
  details.style.top = `${bottom + 8}px`;
}

order.addEventListener("click", ({ target }) => {
  const slot = target.closest("[data-slot]");
  if (slot) look({ selected: slot.dataset.slot });
  describe(slot);
});
order.addEventListener("pointerover", ({ target, pointerType }) => pointerType === "touch" || describe(target.closest("[data-slot]")));
order.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || describe(null));
order.addEventListener("scroll", () => describe(described));
order.addEventListener("blur", () => describe(null));
addEventListener("pointerdown", ({ pointerType }) => ((byTouch = pointerType === "touch"), describe(null)), true);
onUpdate(() => describe(described));

order.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && slots().length) {
    describe(slots().at((described ? slots().indexOf(described) + step : 0) % slots().length));
    described.scrollIntoView({ block: "nearest", inline: "center" });
  } else if (described && event.key === "Enter") described.click();
  else if (described && event.key === "Escape") describe(null);
  else return;
  event.preventDefault();
  event.stopPropagation();
});

const slotAfter = (x) => slots().find((slot) => x < slot.getBoundingClientRect().left + slot.offsetWidth / 2);

/** Before a slot, or with `undefined` after the last. */
function markGap(slot) {
  for (const each of slots()) each.classList.toggle("gap", each === slot);
  slots().at(-1)?.classList.toggle("gap-after", slot === undefined);
}

order.addEventListener("dragstart", (event) => {
  dragged = event.target.dataset.slot;
  event.dataTransfer.setData("text/plain", "");
});
order.addEventListener("dragover", (event) => {
  event.preventDefault();
  markGap(slotAfter(event.clientX));
});
order.addEventListener("dragend", () => markGap(null));
order.addEventListener("drop", (event) => {
  event.preventDefault();
  const before = slotAfter(event.clientX)?.dataset.slot;
  if (dragged && before !== dragged) send({ type: "reorder", creature: dragged, before });
  dragged = null;
});
order.addEventListener("wheel", (event) => (order.scrollLeft += event.deltaY), { passive: true });

const showActive = (behavior) => order.querySelector(".active")?.scrollIntoView({ block: "nearest", inline: "center", behavior });
new ResizeObserver(() => showActive("instant")).observe(order);

/** Calls back with the creature whose turn has just begun. */
export function onNewTurn(listener) {
  onUpdate(() => {
    const slot = order.querySelector(".active");
    if (slots().indexOf(slot) !== place || slot?.id !== active) showActive("smooth");
    place = slots().indexOf(slot);
    if (slot?.id === active) return;
    active = slot?.id;
    // A finger cannot leave, as a mouse does.
    if (!order.matches(":focus-visible") && (byTouch || !order.matches(":hover"))) describe(null);
    if (slot) listener(slot.dataset.slot);
  });
}
