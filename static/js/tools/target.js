// Choosing whom a Strike or an activity is aimed at.
import { dot, over, placeOf, squareAt, tell, tokenOf, under } from "../board.js";
import { isGm, preview, send } from "../net.js";
import { useTool } from "../pointer.js";

export function target({ given: { command, question, several }, form, options }) {
  const chosen = new Set();
  const middleOf = (token) => placeOf(token).map((value) => value + token.dataset.span / 2);
  let [judged, left] = [new Map(), false];
  form.reset();
  form.querySelector("[data-for=strike]").hidden = !command.strike;
  form.querySelector("[data-for=several]").hidden = !several;

  async function update() {
    const answer = await preview({ ...question, type: "targets", creature: command.creature });
    if (left) return;
    judged = new Map(answer.targets?.map((each) => [each.creature, each]));
    under.innerHTML = answer.svg ?? "";
  }

  async function fire(aim) {
    if (!form.reportValidity()) return;
    const { guess, ...dice } = options();
    const answer = await send({ ...command, ...(command.strike && dice), ...aim });
    if (answer.ok || (isGm && answer.overridable)) useTool("select");
  }

  function choose(point, id) {
    if (options().guess) return fire({ square: squareAt(point) });
    if (!id) return;
    if (!several) return fire(command.strike ? { target: id } : { targets: [id] });
    if (!chosen.delete(id)) chosen.add(id);
    over.replaceChildren(...[...chosen].map(tokenOf).filter(Boolean).map((token) => dot(middleOf(token), "caught", token.dataset.span * 0.55)));
  }

  update();
  return {
    update,
    hover(point, event) {
      const token = event.target.closest("[data-creature]");
      const verdict = judged.get(token?.dataset.creature);
      tell(token ? [middleOf(token)[0], placeOf(token)[1]] : point, verdict?.notes.join(" · "), verdict?.refusal);
    },
    press: (point, event) => ({ pans: true, release: () => choose(point, event.target.closest("[data-creature]")?.dataset.creature) }),
    submit: () => several && fire({ targets: [...chosen] }),
    leave: () => (left = true),
  };
}

/** From the activity form: sent at once, or after its targets are chosen. */
export function activity({ aim, lasts, effect, duration, actions, ...rest }) {
  const command = { ...rest, actions: +actions, ...(lasts && aim !== "none" && { effect: effect ?? {}, duration }) };
  if (aim === "none" || aim === "self") return send({ ...command, targets: aim === "self" ? [command.creature] : [] });
  const { range, only, needs_sight, with_traits, without_traits } = command;
  useTool("target", { command, question: { range, only, needs_sight, with_traits, without_traits }, several: aim === "several" });
}
