// Turning the pages of a creature's sheet, from the sheet itself or from the hotbar.
import { tokenOf } from "./board.js";
import { element } from "./elements.js";
import "./glance.js";
import { giveUp, isBusy } from "./pointer.js";
import { focus, look, onLook, onUpdate } from "./socket.js";

const sheet = document.getElementById("sheet");
const coming = sheet.insertAdjacentElement("beforebegin", element("h2", { id: "sheet-coming", hidden: true }));
/** The id of the page that takes the focus when it arrives. */
let awaited = null;

/** Until what was asked for is here, its name is shown, and nothing of another creature or page can be pressed. */
function markWaiting() {
  const { selected, also, page } = focus;
  const token = !also.length && "live" in document.body.dataset && tokenOf(selected);
  coming.hidden = !token || Boolean(document.getElementById(`sheet-${selected}`));
  sheet.classList.toggle("coming", !coming.hidden);
  if (!coming.hidden) coming.textContent = token.firstChild.textContent;
  const turning = token && page?.creature === selected && sheet.querySelector(".pages") && !document.getElementById(`page-${selected}-${page.tab}`);
  sheet.classList.toggle("turning", Boolean(turning));
}

function enter() {
  const page = awaited && document.getElementById(awaited);
  if (!page) return;
  awaited = null;
  page.focus({ preventScroll: true });
  sheet.parentElement.scrollTop = 0;
}

function markTab(button) {
  for (const each of button.closest(".tabs")?.children ?? []) each.ariaPressed = each === button;
}

function turn(button) {
  const page = JSON.parse(button.dataset.page);
  if (page.creature !== focus.selected || JSON.stringify(focus.page) !== JSON.stringify(page) || focus.also.length) look({ selected: page.creature, page });
  markTab(button);
  return page;
}

/** Puts back the page that was open before this press. */
let turnBack = null;

// A finger takes about as long to lift as the page takes to come. These buttons stay where they are meanwhile.
document.addEventListener("pointerdown", ({ target, button }) => {
  const pressed = !button && target.closest(":is(#bar .lists, .tabs.pages) [data-page]");
  turnBack = null;
  if (!pressed) return;
  const { selected, also, page } = focus;
  const tab = pressed.closest(".tabs")?.querySelector("[aria-pressed=true]");
  turnBack = () => (look({ selected, also, page }), tab && markTab(tab));
  turn(pressed);
});
// The finger was only scrolling.
document.addEventListener("pointercancel", () => turnBack?.());

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-page]");
  if (!button) return;
  const page = turn(button);
  if (sheet.contains(button)) return;
  if (isBusy()) giveUp();
  document.dispatchEvent(new Event("show-sheet"));
  awaited = `page-${page.creature}-${page.tab}`;
  enter();
});

onLook(markWaiting);
onUpdate(() => (markWaiting(), enter()));
