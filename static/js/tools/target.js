// Choosing whom a Strike, a spell or an activity is aimed at.
import { dot, middleOf, over, placeOf, spaceAt, squareAt, tell, tokenOf, under } from "../board.js";
import { bringIntoView } from "../camera.js";
import { preview, send } from "../net.js";
import { sendAndFinish, useTool } from "../pointer.js";
import { signal } from "../socket.js";
import { element, toast, words } from "../toasts.js";

const tokenAt = (event) => event.target.closest("[data-creature]");

/** `most` is how many targets it may have. With `thenSquare`, a second click says where the target goes. */
export function target({ given: { command, question, label, attack, rolls = command.type !== "act", most = 1, thenSquare }, form, options }) {
  const chosen = new Set();
  const dropped = new Set();
  let [judged, left, explained] = [new Map(), false, null];
  form.reset();
  const parts = form.querySelector(".parts");
  parts.replaceChildren();
  form.querySelector("h2").dataset.about = label ? `${label}: ` : "";
  form.querySelector("[data-for=rolls]").hidden = !rolls;
  form.querySelector(".covers").hidden = !attack;
  form.querySelector("[data-for=strike]").hidden = command.type !== "strike";
  form.querySelector("[data-for=several]").hidden = most === 1;

  /** List what goes into the roll against this target, each part a button that drops it. */
  function explain(id) {
    explained = id;
    for (const lines of under.querySelectorAll("[data-lines]")) lines.classList.toggle("shown", lines.dataset.lines === id);
    const chip = ({ name, label, value }) =>
      element("button", {
        type: "button",
        textContent: `${label} ${value > 0 ? "+" : ""}${value}`,
        ariaPressed: !dropped.has(name),
        onclick: () => (dropped.delete(name) || dropped.add(name), explain(id)),
      });
    parts.replaceChildren(...(judged.get(id)?.parts.map(chip) ?? []));
  }

  async function update() {
    const answer = await preview({ ...question, type: "targets", creature: command.creature });
    if (left) return;
    judged = new Map(answer.targets?.map((each) => [each.creature, each]));
    under.innerHTML = answer.svg ?? "";
    const side = (id) => Boolean(tokenOf(id)?.closest(".party"));
    explain(explained ?? answer.targets?.find((each) => !each.refusal && side(each.creature) !== side(command.creature))?.creature);
  }

  async function fire(aim) {
    if (!form.reportValidity()) return;
    const { guess, ...rolling } = options();
    await sendAndFinish({ ...command, ...(command.type !== "act" && { ...rolling, drop: [...dropped] }), ...aim });
  }

  function choose(point, id) {
    if (options().guess && point) return fire({ square: squareAt(point) });
    if (thenSquare && chosen.size && point) return fire({ targets: [...chosen], toward: spaceAt(point, +tokenOf([...chosen][0]).dataset.span) });
    if (!id) return;
    if (command.strike) return fire({ target: id });
    if (!chosen.delete(id)) chosen.add(id);
    if (thenSquare) toast(words.whereTo, { seconds: 3 }), (tool.steer = null);
    else if (chosen.size === most) return fire({ targets: [...chosen] }).then(() => chosen.delete(id));
    over.replaceChildren(...[...chosen].map(tokenOf).filter(Boolean).map((token) => dot(middleOf(token), "caught", token.dataset.span * 0.55)));
  }

  function pointAt(token, point, named = false) {
    const verdict = judged.get(token?.dataset.creature);
    const valid = verdict && !verdict.refusal;
    if (valid && verdict.creature !== explained) explain(verdict.creature);
    const notes = [...(named ? [token.firstChild.textContent] : []), ...(verdict?.notes ?? [])];
    tell(token ? [middleOf(token)[0], placeOf(token)[1]] : point, notes.join(" · "), verdict?.refusal);
    signal(valid && { signal: "aim", creature: command.creature, target: verdict.creature });
  }

  let steered = null;
  const asked = update();
  const tool = {
    update,
    hover: (point, event) => pointAt(tokenAt(event), point),
    async steer([dx, dy]) {
      await asked;
      const valid = [...judged.values()].filter((each) => !each.refusal).map((each) => each.creature);
      steered = steered ? valid.at((valid.indexOf(steered) + dx + dy) % valid.length) : (explained ?? valid[0]);
      if (!steered) return toast(words.noTarget);
      bringIntoView(middleOf(tokenOf(steered)));
      pointAt(tokenOf(steered), null, true);
    },
    confirm: () => asked.then(() => choose(null, steered ?? explained)),
    press: (point, event) => ({ pans: true, release: () => choose(point, tokenAt(event)?.dataset.creature) }),
    submit: () => most > 1 && fire({ targets: [...chosen] }),
    leave: () => (left = true),
  };
  return tool;
}

/** From the activity form: sent at once, or after its targets are chosen. */
export function activity({ aim, lasts, effect, duration, actions, ...rest }) {
  const command = { ...rest, actions: +actions, ...(lasts && aim !== "none" && { effect: effect ?? {}, duration }) };
  if (aim === "none" || aim === "self") return send({ ...command, targets: aim === "self" ? [command.creature] : [] });
  const { range, only, needs_sight, with_traits, without_traits } = command;
  useTool("target", { command, question: { range, only, needs_sight, with_traits, without_traits }, most: aim === "several" ? 100 : 1 });
}

/** A spell or a basic action from a list: sent at once if there is nothing to aim. */
export function cast({ creature, ability, button, rank, actions, aim, aimAtMost, area, range, ...panel }) {
  const command = { type: "cast", creature, ability, button, rank, actions };
  if (area && area.shape !== "emanation") return useTool("spell", { command, area: { ...area, range } });
  if (area || typeof aim !== "number") return send(command);
  useTool("target", { command, question: { ability, button }, most: rank ? aimAtMost : aim, ...panel });
}
