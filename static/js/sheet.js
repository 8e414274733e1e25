// Turning the pages of a creature's sheet, from the sheet itself or from the hotbar.
import "./glance.js";
import { giveUp, isBusy } from "./pointer.js";
import { look, onUpdate } from "./socket.js";

const sheet = document.getElementById("sheet");
/** The id of the page that takes the focus when it arrives. */
let awaited = null;

function enter() {
  const page = awaited && document.getElementById(awaited);
  if (!page) return;
  awaited = null;
  page.focus({ preventScroll: true });
  sheet.parentElement.scrollTop = 0;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-page]");
  if (!button) return;
  const page = JSON.parse(button.dataset.page);
  look({ selected: page.creature, page });
  for (const each of button.closest(".tabs")?.children ?? []) each.ariaPressed = each === button;
  if (sheet.contains(button)) return;
  if (isBusy()) giveUp();
  document.dispatchEvent(new Event("show-sheet"));
  awaited = `page-${page.creature}-${page.tab}`;
  enter();
});

onUpdate(enter);
