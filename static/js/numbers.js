// Numbers as they would be used now.
import { request } from "./net.js";
import { toast } from "./toasts.js";

// A finger cannot hover, so a tap on a modified number gives its parts.
document.addEventListener("click", ({ target }) => {
  if (target.matches(".modified:not(button *, summary *)")) toast(`${target.textContent}: ${target.title}`);
});

// A save's button follows what is ticked, left out or added. Only the newest answer is shown.
let asked = 0;
document.addEventListener("input", async ({ target: { form } }) => {
  const shown = form?.querySelector("[data-bonus]");
  if (!shown) return;
  const [given, turn] = [new FormData(form), ++asked];
  const changes = { tick: given.getAll("tick"), drop: given.getAll("drop"), bonus: Number(given.get("bonus")), cover: given.get("cover") || null };
  const { html = "" } = await request("POST", `/dialogs/${document.body.dataset.encounter}/save-bonus?prompt=${shown.dataset.bonus}`, changes);
  if (turn === asked) shown.innerHTML = html;
});
