import { element } from "./elements.js";

export const words = JSON.parse(document.body.dataset.words);
export const say = (name, value) => words[name].replace("{}", () => value);

const tray = document.getElementById("toasts");

/** A message that goes away by itself or at a tap, unless `seconds` is 0. It replaces the one before. */
export function toast(message, { kind = "", action, seconds = 7 } = {}) {
  const card = element("div", { className: `card toast ${kind}` }, element("span", {}, message));
  if (action) {
    card.append(element("button", { className: "primary", onclick: () => (card.remove(), action.run()) }, action.label));
  }
  card.firstChild.onclick = () => seconds && card.remove();
  // An open dialog makes the rest of the page inert, so the tray goes where the user is.
  (document.querySelector("dialog[open]") ?? document.body).append(tray);
  tray.replaceChildren(card);
  tray.showPopover();
  if (seconds) setTimeout(() => card.remove(), seconds * 1000);
  return card;
}

export const clearRefusal = () => tray.querySelector(".refusal")?.remove();
