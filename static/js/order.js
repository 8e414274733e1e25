// The turn order: a click selects, and the GM drags to reorder.
import { send } from "./net.js";
import { look, onUpdate } from "./socket.js";

const order = document.getElementById("order");
let dragged = null;
let active = null;

order.addEventListener("click", ({ target }) => {
  const slot = target.closest("[data-slot]");
  if (slot) look({ selected: slot.dataset.slot });
});

const slotAfter = (x) =>
  [...order.querySelectorAll("[data-slot]")].find((slot) => x < slot.getBoundingClientRect().left + slot.offsetWidth / 2);

function markGap(slot) {
  order.querySelector(".gap")?.classList.remove("gap");
  slot?.classList.add("gap");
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

/** Calls back with the creature whose turn has just begun. */
export function onNewTurn(listener) {
  onUpdate(() => {
    const slot = order.querySelector(".active");
    if (slot?.id === active) return;
    active = slot?.id;
    slot?.scrollIntoView({ block: "nearest", inline: "center", behavior: "smooth" });
    if (slot) listener(slot.dataset.slot);
  });
}
