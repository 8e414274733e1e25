// Asks ahead, in a quiet moment, what the creature whose turn it is will want: its moves, reach, targets and areas.
// Only what this screen was sent sets it off, so what it asks tells nothing of what is unseen.
import { actor } from "./board.js";
import { isShown } from "./elements.js";
import { read } from "./forms.js";
import { isBusy } from "./pointer.js";
import { isSettled, known, preview } from "./previews.js";
import { reachOf } from "./selecting.js";
import { onUpdate } from "./socket.js";
import { fetchStencils } from "./stencils.js";
import { movesOf } from "./tools/move.js";
import { firstQuestions } from "./tools/target.js";

const QUIET_MILLISECONDS = 200;
const MOST_BUTTONS = 8;
const AIMS = ":is([data-tool=target], [data-tool=cast])[data-with]:not([data-unusable])";

const questionsOf = ({ dataset }) => firstQuestions(dataset.tool, JSON.parse(dataset.with));

function wanted() {
  const creature = actor();
  if (!creature || !document.querySelector(`#tokens .active [data-creature="${creature}"]`)) return [];
  return [movesOf(creature), reachOf(creature), ...aimsIn("#dock"), ...aimsIn("#bar")].filter(Boolean);
}

/** Those of a panel's first buttons that are in sight. */
function aimsIn(panel) {
  const { top, bottom } = document.querySelector(panel).getBoundingClientRect();
  const inSight = (box) => box.bottom > top && box.top < bottom;
  const buttons = [...document.querySelectorAll(`${panel} ${AIMS}`)].filter((button) => isShown(button) && inSight(button.getBoundingClientRect()));
  return buttons.map(questionsOf).filter((questions) => questions.length).slice(0, MOST_BUTTONS).flat();
}

/** Those of the buttons on the hotbar and the sheet, and of the area tool as it was left. */
function areas() {
  const given = [...document.querySelectorAll(":is(#bar, #sheet) [data-tool=cast]")].map(({ dataset }) => JSON.parse(dataset.with));
  const aimed = given.filter(({ area }) => area && !["emanation", "wall"].includes(area.shape)).map(({ area, command }) => ({ ...area, creature: command.creature }));
  const tool = document.querySelector("[data-options=area]");
  return actor() && tool.checkValidity() ? [...aimed, { ...read(tool).area, creature: actor() }] : aimed;
}

let timer = null;

/** One at a time, and none once anything happens, so that a command never finds more than one before it. */
async function askAhead() {
  const mine = timer;
  const asking = [...wanted().map((question) => () => known(question) || preview(question)), ...areas().map((area) => () => fetchStencils(area))];
  for (const ask of asking) {
    if (timer !== mine || document.hidden || !isSettled() || isBusy()) return;
    await ask();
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
