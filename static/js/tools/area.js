// Aiming an area, and dragging one that is placed.
import { actor, clear, cornerAt, dot, isFighting, over, selectedOwn, shape, spaceAt, squareAt, tokenOf, under } from "../board.js";
import { tell } from "../callout.js";
import { element } from "../elements.js";
import { controls, isGm, send } from "../net.js";
import { sendAndFinish } from "../pointer.js";
import { asker, preview } from "../previews.js";
import { look, signal } from "../socket.js";
import { fetchStencils, stencilFor } from "../stencils.js";
import { say, toast, words } from "../toasts.js";

/** Until its own answer comes, the last burst slides along under the pointer, and any other shape is drawn as on open ground. */
function aimer(onAnswer) {
  let [pointer, wanted, drawn, lagging] = [[0, 0], null, null, false];
  const template = shape("g", {});

  function draw() {
    const from = drawn?.question.origin;
    let slid = wanted.origin && from ? wanted.origin.map((value, axis) => value - from[axis]) : [0, 0];
    const stencil = lagging && stencilFor(wanted);
    if (stencil && !(drawn?.answer.svg && stencil.path === stencilFor(drawn.question)?.path)) {
      template.innerHTML = `<g class="area aimed"><path class="covered" d="${stencil.path}"/></g>`;
      slid = stencil.at;
    } else template.innerHTML = drawn?.answer.svg ?? "";
    const aimedAt = lagging && (wanted.origin ?? wanted.toward?.map((value) => value + 0.5));
    template.setAttribute("transform", `translate(${slid})`);
    template.classList.toggle("lagging", lagging);
    over.replaceChildren(template, ...(aimedAt ? [dot(aimedAt, "waypoint", 0.14)] : []));
  }

  function label() {
    const { ok, creatures, refusal, message } = drawn?.answer ?? {};
    tell([pointer[0], pointer[1] - 0.4], ok ? say("caught", creatures.length) : null, refusal ?? message);
  }

  const ask = asker((answer, question, isNewest) => {
    [drawn, lagging] = [{ question, answer }, !isNewest];
    if (isNewest) onAnswer?.(answer);
    draw();
    label();
  });

  return (question, point, secret = false) => {
    [pointer, wanted] = [point ?? pointer, question && { ...question, type: "area" }];
    signal(wanted && !secret && { signal: "aim", area: wanted });
    const catchingUp = ask(wanted);
    lagging = Boolean(catchingUp);
    if (wanted) fetchStencils(wanted);
    if (!wanted) (drawn = null), template.replaceChildren(), over.replaceChildren();
    else if (lagging) draw();
    label();
    return catchingUp;
  };
}

/**
 * A tool that holds one aim, which is both drawn and fired. A mouse has seen its aim before it clicks. A finger has not,
 * so lifting it only aims, and a button confirms. `draw` resolves once the aim is drawn.
 */
function aiming(form, draw, fire) {
  const button = form.querySelector("[data-confirm-aim]");
  let [aim, fired] = [null, false];
  button.hidden = true;
  async function fireOnce() {
    if (fired) return;
    fired = true;
    await fire(aim);
    fired = false;
  }
  async function aimAt(next) {
    // What is being cast stays drawn.
    if (fired) return;
    aim = next;
    button.disabled = true;
    await draw(aim);
    button.disabled = false;
  }
  return {
    hover: (point, { target }) => aimAt({ point, target }),
    press(start, { target }) {
      const before = aim;
      aimAt({ point: start, target });
      return {
        move: (point) => aimAt({ point, target }),
        release: (point, dragged, event) => (event.pointerType === "touch" ? (button.hidden = false) : fireOnce()),
        // The first finger of a pinch was not aiming.
        cancel: () => aimAt(before),
      };
    },
    changed: () => aimAt(aim),
    update: () => aimAt(aim),
    submit: () => button.hidden || button.disabled || fireOnce(),
    leave: () => draw(null),
  };
}

function forgetAllButTheShape(form) {
  const kept = ["area.shape", "area.feet"].map((name) => [form.elements[name], form.elements[name].value]);
  form.reset();
  for (const [field, value] of kept) field.value = value;
}

/** Aiming a spell from a creature's list. */
export function spell({ given: { command, question, label, area: plan }, form, options }) {
  form.querySelector("h2").dataset.about = label ? `${label}: ` : "";
  const saves = form.querySelector("[data-saves]");
  saves?.replaceChildren();
  const formula = form.querySelector(".formulas");
  formula.textContent = "";
  if (question) preview({ ...question, type: "formula", creature: command.creature }).then((answer) => (formula.textContent = answer.words ?? ""));
  // A field for each creature that the aim has caught so far, since the pointer must leave the board to type.
  const show = aimer(({ creatures = [] }) => {
    for (const id of creatures.filter((id) => saves && !form.elements[`saves.${id}`])) {
      const die = element("input", { type: "number", name: `saves.${id}`, min: 1, max: 20 });
      saves.append(element("label", { className: "field number" }, element("span", {}, tokenOf(id).firstChild.textContent), die));
    }
  });
  const aimAt = (point) => (plan.shape === "burst" ? { origin: cornerAt(point) } : { toward: spaceAt(point) });
  form.reset();
  fetchStencils({ ...plan, creature: command.creature });
  return aiming(
    form,
    (aim) => show(aim && { ...plan, creature: command.creature, elevation: options().elevation, ...aimAt(aim.point) }, aim?.point),
    ({ point }) => form.reportValidity() && sendAndFinish({ ...command, ...options(), ...aimAt(point) }),
  );
}

export function area({ options, form }) {
  const show = aimer();
  let marked = null;
  const prepare = () => form.checkValidity() && fetchStencils({ ...options().area, creature: actor() });
  prepare();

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
    const answer = await sendAndFinish(actions && creature ? casting : { type: "place_area", ...aim, name, duration, private: secret });
    if (answer.ok) forgetAllButTheShape(form);
    if (answer.created) look({ selected: answer.created });
  }

  const tool = aiming(
    form,
    (aim) => show(aim && aimAt(aim.point, aim.target), aim?.point, options().private),
    ({ point, target }) => place(point, aimAt(point, target)),
  );
  // Marking the square that a shape starts from needs no confirming.
  return { ...tool, changed: () => (prepare(), tool.changed()), press: (start, event) => (aimAt(start, event.target) ? tool.press(start, event) : { release: (point) => place(point, null) }) };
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
    async release(point, dragged) {
      const template = dragged && over.firstChild?.cloneNode(true);
      finish();
      if (template) over.append(template);
      if (dragged) await send({ type: "move_area", area: handle.dataset.area, ...changeAt(point) });
      if (template) template.remove();
    },
    cancel: finish,
  };
}
