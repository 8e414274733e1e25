// A run of moves and bookkeeping in the log shows its first and its last, and folds those between.
import { element } from "./elements.js";

const log = document.getElementById("log");
const FEWEST_FOLDED = 2;
/** The ids of the entries whose runs the user has unfolded. */
const unfolded = new Set();

function runs() {
  const found = [[]];
  for (const entry of log.children) "minor" in entry.dataset ? found.at(-1).push(entry) : found.push([]);
  return found;
}

export function fold() {
  const [folded, heads] = [new Set(), new Set()];
  for (const [first, ...rest] of runs().filter((run) => run.length >= FEWEST_FOLDED + 2)) {
    const [between, isOpen] = [rest.slice(0, -1), unfolded.has(first.id)];
    const button = first.querySelector(".unfold") ?? first.appendChild(element("button", { className: "quiet unfold" }));
    const words = first.dataset.minor.replace("{}", between.length);
    if (button.textContent !== words) button.textContent = words;
    button.ariaExpanded = isOpen;
    heads.add(first);
    if (!isOpen) for (const entry of between) folded.add(entry);
  }
  for (const entry of log.children) entry.toggleAttribute("hidden", folded.has(entry));
  for (const button of log.querySelectorAll(".unfold")) if (!heads.has(button.parentElement)) button.remove();
}

// On the document, so that it follows the log's own handler, which flips any `aria-expanded`.
document.addEventListener("click", ({ target }) => {
  const id = target.closest("#log .unfold")?.parentElement.id;
  if (!id) return;
  if (!unfolded.delete(id)) unfolded.add(id);
  fold();
});
