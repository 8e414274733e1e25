// Aiming an area, and dragging one that is placed.
import { actor, clear, cornerAt, isFighting, over, selectedOwn, shape, spaceAt, squareAt, tell, tokenOf, under } from "../board.js";
import { asker, controls, isGm, send } from "../net.js";
import { useTool } from "../pointer.js";
import { look, signal } from "../socket.js";
import { element, say, toast, words } from "../toasts.js";

function aimer(onAnswer) {
  let pointer = [0, 0];
  const ask = asker((answer) => {
    over.innerHTML = answer.svg ?? "";
    onAnswer?.(answer);
    tell([pointer[0], pointer[1] - 0.4], answer.ok && say("caught", answer.creatures.length) || null, answer.refusal ?? answer.message);
  });
  return (question, point, secret = false) => {
    pointer = point ?? pointer;
    ask(question && { ...question, type: "area" });
    signal(question && !secret && { signal: "aim", area: { ...question, type: "area" } });
  };
}

/** A mouse has seen its aim before it clicks. A finger has not, so lifting it only aims, and a button confirms. */
function confirming(form) {
  const button = form.querySelector("[data-confirm-aim]");
  let aimed = null;
  button.hidden = true;
  return {
    release: (fire) => (point, dragged, event) => {
      aimed = () => fire(point);
      if (event.pointerType === "touch") button.hidden = false;
      else aimed();
    },
    submit: () => button.hidden || aimed(),
  };
}

function forgetAllButTheShape(form) {
  const kept = ["area.shape", "area.feet"].map((name) => [form.elements[name], form.elements[name].value]);
  form.reset();
  for (const [field, value] of kept) field.value = value;
}

/** Aiming a spell from a creature's list. */
export function spell({ given: { command, area: plan }, form, options }) {
  const saves = form.querySelector("[data-saves]");
  saves?.replaceChildren();
  // A field for each creature that the aim has caught so far, since the pointer must leave the board to type.
  const show = aimer(({ creatures = [] }) => {
    for (const id of creatures.filter((id) => saves && !form.elements[`saves.${id}`])) {
      const die = element("input", { type: "number", name: `saves.${id}`, min: 1, max: 20 });
      saves.append(element("label", { className: "field number" }, element("span", {}, tokenOf(id).firstChild.textContent), die));
    }
  });
  const aimAt = (point) => (plan.shape === "burst" ? { origin: cornerAt(point) } : { toward: spaceAt(point) });
  const hover = (point) => show({ ...plan, creature: command.creature, elevation: options().elevation, ...aimAt(point) }, point);
  form.reset();
  const { release, submit } = confirming(form);
  async function fire(point) {
    const answer = form.reportValidity() && (await send({ ...command, ...options(), ...aimAt(point) }));
    if (answer.ok || (isGm && answer.overridable)) useTool("select");
  }
  return { hover, submit, press: (start) => (hover(start), { move: hover, release: release(fire) }), leave: () => show(null) };
}

export function area({ options, form }) {
  const show = aimer();
  let marked = null;

  /** Null while a shape that needs a source has none. */
  function aimAt(point, target) {
    const { area: plan, range, hazard, marks, actions } = options();
    if (plan.terrain?.kind === "hazardous") plan.terrain.damage = hazard;
    if (marks) plan.effect ??= {};
    const pointedAt = target?.closest("[data-creature]");
    const creature = (isGm && !isFighting() ? selectedOwn() : actor()) ?? undefined;
    const source = marked && { at: marked };
    // The GM's burst goes anywhere, unless a creature is casting it.
    if (plan.shape === "burst") {
      const caster = !isGm || actions || range || options().duration;
      return { ...plan, creature: caster ? creature : undefined, range, origin: cornerAt(point) };
    }
    if (plan.shape !== "emanation") return creature || source ? { ...plan, creature, source, toward: spaceAt(point) } : null;
    if (pointedAt && controls(pointedAt)) return { ...plan, creature: pointedAt.dataset.creature };
    return creature ? { ...plan, creature } : { ...plan, source: { at: squareAt(point) } };
  }

  async function place(point, aim) {
    if (!form.reportValidity()) return;
    if (!isGm && !actor()) return toast(words.noCharacter);
    if (!aim) {
      marked = squareAt(point);
      return under.replaceChildren(shape("rect", { class: "selection", x: marked[0], y: marked[1], width: 1, height: 1 }));
    }
    const { name, duration, actions, private: secret } = options();
    const { creature, range, source, ...plan } = aim;
    if ((actions || range) && !creature) return toast(words.noCaster, { kind: "refusal" });
    const label = form.querySelector("[name='area.shape']:checked").labels[0].textContent;
    const casting = { type: "act", creature, name: name ?? label, actions, traits: ["concentrate", "manipulate"], range, area: plan, duration, private: secret };
    const answer = await send(actions && creature ? casting : { type: "place_area", ...aim, name, duration, private: secret });
    if (answer.ok || (isGm && answer.overridable)) useTool("select");
    if (answer.ok) forgetAllButTheShape(form);
    if (answer.created) look({ selected: answer.created });
  }

  const { release, submit } = confirming(form);
  const hover = (point, { target }) => show(aimAt(point, target), point, options().private);
  return {
    hover,
    submit,
    press(start, { target }) {
      const fire = (point) => place(point, aimAt(point, target));
      hover(start, { target });
      return { move: (point) => hover(point, { target }), release: aimAt(start, target) ? release(fire) : fire };
    },
    leave: () => show(null),
  };
}

export function dragArea(handle, grabbed) {
  const aim = JSON.parse(handle.dataset.aim);
  const show = aimer();
  function changeAt(point) {
    if (aim.shape === "burst") return { origin: cornerAt(aim.origin.map((value, axis) => value + point[axis] - grabbed[axis])) };
    return aim.shape === "emanation" ? { source: { ...aim.source, at: squareAt(point) } } : { toward: spaceAt(point) };
  }
  const finish = () => (show(null), clear());
  return {
    move: (point) => show({ ...aim, ...changeAt(point) }, point),
    release(point, dragged) {
      finish();
      if (dragged) send({ type: "move_area", area: handle.dataset.area, ...changeAt(point) });
    },
    cancel: finish,
  };
}
