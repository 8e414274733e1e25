// Asks ahead, in a quiet moment, what the creature whose turn it is will want: its moves, its reach and its targets.
// Only what this screen was sent sets it off, so what it asks tells nothing of what is unseen.
import { actor } from "./board.js";
import { isBusy } from "./pointer.js";
import { isSettled, known, preview } from "./previews.js";
import { reachOf } from "./selecting.js";
import { onUpdate } from "./socket.js";
import { movesOf } from "./tools/move.js";
import { firstQuestions } from "./tools/target.js";

const QUIET_MILLISECONDS = 200;
const MOST_BUTTONS = 8;
const AIMS = ":is([data-tool=target], [data-tool=cast])[data-with]:not([data-unusable])";

const questionsOf = ({ dataset }) => firstQuestions(dataset.tool, JSON.parse(dataset.with));

function wanted() {
  const creature = actor();
  if (!creature || !document.querySelector(`#tokens .active [data-creature="${creature}"]`)) return [];
  const buttons = [...document.querySelectorAll(`#bar ${AIMS}`)].filter((button) => button.offsetParent);
  const aims = buttons.map(questionsOf).filter((questions) => questions.length);
  return [movesOf(creature), reachOf(creature), ...aims.slice(0, MOST_BUTTONS).flat()].filter(Boolean);
}

let timer = null;

/** One at a time, and none once anything happens, so that a command never finds more than one before it. */
async function askAhead() {
  const mine = timer;
  for (const question of wanted()) {
    if (timer !== mine || document.hidden || !isSettled() || isBusy()) return;
    if (!known(question)) await preview(question);
  }
}

function whenQuiet() {
  clearTimeout(timer);
  timer = setTimeout(askAhead, QUIET_MILLISECONDS);
}

onUpdate(whenQuiet);
for (const type of ["answered", "change", "pointerup", "keyup"]) document.addEventListener(type, whenQuiet);

// Any other button is asked about under a finger or a mouse button, which takes about as long to lift.
document.addEventListener("pointerdown", ({ target }) => {
  const button = target.closest(AIMS);
  for (const question of button ? questionsOf(button) : []) if (!known(question)) preview(question);
});
