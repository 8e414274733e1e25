// The dialog. What was typed into it is discarded only by a button that says so, or by its own Close.
import { read } from "./forms.js";
import { isEcho } from "./presses.js";
import { toast, words } from "./toasts.js";

export const dialog = document.getElementById("dialog");
/** What each form held when it was opened, or last saved. */
export const asOpened = new WeakMap();

const editors = () => [...dialog.querySelectorAll("form:is([data-send], [data-tool]):not([data-on-change])")];
export const isEdited = () => editors().some((form) => asOpened.has(form) && JSON.stringify(read(form)) !== JSON.stringify(asOpened.get(form)));

let warning = null;

function leave() {
  if (isEdited()) return (warning = toast(words.unsaved, { action: { label: words.discard, run: () => dialog.close() } }));
  // A field that saves itself does so as it is left.
  if (document.activeElement.matches("[data-on-change] *")) document.activeElement.blur();
  dialog.close();
}

dialog.addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
  const { left, top, right, bottom } = dialog.getBoundingClientRect();
  if (target === dialog && !isEcho() && (x < left || x > right || y < top || y > bottom)) leave();
});

// A browser lets `cancel` be refused only once in a row, so Esc is taken before it. `cancel` is also a phone's Back.
addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Escape" || !dialog.open) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.isComposing) leave()?.querySelector("button").focus();
  },
  { capture: true },
);
dialog.addEventListener("cancel", (event) => event.target === dialog && (event.preventDefault(), leave()));

/** A form that hands over to a tool is kept, so that it can come back as it was filled in. */
export function reopen() {
  if (!dialog.open && dialog.querySelector("form[data-tool]")) dialog.showModal();
}

export function reopenAfter(answer) {
  if (answer.ok || answer.offered) return;
  reopen();
  toast(answer.message, { kind: "refusal" });
}

document.addEventListener("htmx:after:settle", ({ target }) => {
  for (const time of dialog.querySelectorAll("time[data-at]")) {
    time.textContent = new Date(time.dataset.at * 1000).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  }
  for (const form of editors()) if (!asOpened.has(form)) asOpened.set(form, read(form));
  if (target !== dialog) return;
  if (!dialog.open) dialog.showModal();
  dialog.setAttribute("aria-label", dialog.querySelector("h2")?.textContent ?? dialog.querySelector("[aria-label]").ariaLabel);
  dialog.querySelector(`[data-filter]${matchMedia("(pointer: fine)").matches ? ", .field input:not([type=number])" : ""}`)?.focus();
});

dialog.addEventListener("close", () => {
  warning?.remove();
  const tray = dialog.querySelector("#toasts");
  if (tray) document.body.appendChild(tray).showPopover();
  if (!dialog.open && !dialog.querySelector("form[data-tool]")) dialog.replaceChildren();
});
