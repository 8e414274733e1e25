// Choosing where the movement of an ability ends, and answering a prompt on the board.
import { dot, middleOf, same, shape, spaceAt, tokenOf, under } from "../board.js";
import { isBusy, sendAndFinish, useTool } from "../pointer.js";
import { asker, consult } from "../previews.js";
import { onUpdate } from "../socket.js";
import { drawRoute } from "./move.js";

export const movesBy = (creature, movement) => ({ type: "moves", creature, ...movement });

/** Where `movement` can take a creature. `shade` calls back with the SVG of that, and `show` draws the way to a point. */
export function mover(creature, movement, via = []) {
  const question = { ...movesBy(creature, movement), ...(via.length && { via }) };
  const squareFor = (point) => spaceAt(point, +tokenOf(creature).dataset.span);
  let surveyed = [];
  // It is paid for, so it shows no cost in actions.
  const draw = (to, route, refusal) => drawRoute(tokenOf(creature), to, route ? { ...route, actions: 0 } : { refusal }, via);
  const ask = asker(({ routes, refusal, message }, { to }) => draw(to, routes?.[0], refusal ?? message));
  return {
    squareFor,
    shade(show) {
      const mine = (surveyed = []);
      consult(question, ({ routes = [], svg = "" }) => mine === surveyed && (mine.splice(0, Infinity, ...routes), show(svg)));
    },
    show(point) {
      const to = point && squareFor(point);
      const route = to && surveyed.find(({ path }) => same(path.at(-1), to));
      ask(to && !route ? { ...question, to } : null);
      if (route) draw(to, route);
    },
  };
}

/** For a creature that appears in a square, and does not walk there. */
function placer(creature) {
  const span = +tokenOf(creature).dataset.span;
  const squareFor = (point) => spaceAt(point, span);
  const outline = ([x, y]) => shape("rect", { class: "selection", x, y, width: span, height: span });
  return { squareFor, shade() {}, show: (point) => under.replaceChildren(...(point ? [outline(squareFor(point))] : [])) };
}

export function square({ given: { command, movement, label, creature = command.creature }, form }) {
  let [way, via, left] = [movement ? mover(creature, movement) : placer(creature), [], false];
  if (form) form.querySelector("[data-through]").hidden = !movement?.through;
  if (form) form.querySelector("h2").dataset.about = `${label}: `;
  const update = () => way.shade((svg) => left || (under.innerHTML = svg));
  function passThrough(point) {
    via = [...via, way.squareFor(point)];
    way = mover(creature, movement, via);
    update();
    way.show(point);
  }
  update();
  return {
    update,
    hover: (point) => way.show(point),
    press(point, event) {
      const other = event.target.closest("[data-creature]")?.dataset.creature;
      if (movement?.through && other && other !== creature) return { pans: true, release: () => passThrough(point) };
      return { pans: true, release: () => sendAndFinish({ ...command, to: way.squareFor(point), ...(via.length && { via }) }) };
    },
    leave: () => ((left = true), way.show(null)),
  };
}

function oneOf(among, command) {
  const ring = (token) => dot(middleOf(token), "valid", token.dataset.span * 0.55);
  under.replaceChildren(...among.map(tokenOf).filter(Boolean).map(ring));
  return {
    press(point, event) {
      const target = event.target.closest("[data-creature]")?.dataset.creature;
      return { pans: true, release: () => among.includes(target) && sendAndFinish({ ...command, target }) };
    },
  };
}

export function answer({ given: { prompt, creature, movement, among } }) {
  const command = { type: "answer", prompt, accept: true };
  const tool = movement || !among.length ? square({ given: { command, creature, movement } }) : oneOf(among, command);
  return { ...tool, update: () => (document.getElementById(`prompt-${prompt}`) ? tool.update?.() : (useTool("select"), takeUpPrompt())) };
}

let takenUp = null;

/** Once for each prompt, so that the tool can be put down. */
function takeUpPrompt() {
  const button = document.querySelector(".prompt:not([data-for-another]) [data-tool=answer]");
  if (!button || button.form.id === takenUp || isBusy()) return;
  takenUp = button.form.id;
  useTool("answer", JSON.parse(button.dataset.with));
}

onUpdate(takeUpPrompt);
// The prompt may arrive before the answer that puts down the tool whose command opened it.
document.addEventListener("sent", () => setTimeout(takeUpPrompt));
