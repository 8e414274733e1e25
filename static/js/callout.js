// The label that follows an aim or a drag. It keeps clear of the tokens, of what is drawn, and of the finger.
import { onCameraMove, toScreen } from "./camera.js";
import { element } from "./elements.js";

const [callout, viewport, over] = ["callout", "viewport", "over"].map((id) => document.getElementById(id));
const GAP = 6;
const FINGER = 40;
let told = null;

function boxOn(x, y, width, height) {
  const [[left, top], [right, bottom]] = [toScreen([x, y]), toScreen([x + width, y + height])];
  return { left, top, right, bottom };
}

const shared = (a, b) => Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) * Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));

function place() {
  if (callout.hidden) return;
  const [[x, y], { offsetWidth: width, offsetHeight: height }, free] = [toScreen(told), callout, viewport.getBoundingClientRect()];
  const reach = matchMedia("(pointer: coarse)").matches ? FINGER : GAP;
  const hand = { left: x - reach, right: x + reach, top: y - reach, bottom: y + 4 * reach };
  const marks = over.getBBox();
  const drawn = marks.width ? boxOn(marks.x, marks.y, marks.width, marks.height) : hand;
  const tokens = [...document.querySelectorAll("#tokens [data-creature]")].map(({ dataset: { at, span } }) => boxOn(...at.split(",").map(Number), +span, +span)).filter((each) => shared(each, free));

  // It tries rows and columns round the point, round what is drawn, and along the edges.
  const within = (values, least, most) => new Set(values.map((value) => Math.max(least + GAP, Math.min(value, most - GAP))));
  const steps = [0, 1, 2, 3, 4, 5].map((count) => count * 28 + GAP);
  const lefts = [x - width / 2, drawn.left - width - GAP, drawn.right + GAP, -Infinity, Infinity, ...steps.flatMap((step) => [hand.left - width - step, hand.right + step])];
  const tops = [drawn.top - height - GAP, drawn.bottom + GAP, y - height / 2, -Infinity, Infinity, ...steps.flatMap((step) => [hand.top - height - step, hand.bottom + step])];
  let best = { cost: Infinity };
  for (const left of within(lefts, free.left, free.right - width)) {
    for (const top of within(tops, free.top, free.bottom - height)) {
      const box = { left, top, right: left + width, bottom: top + height };
      const covered = tokens.reduce((sum, each) => sum + 10 * shared(box, each), shared(box, drawn) + 5 * shared(box, hand));
      const cost = 10 * covered + Math.hypot(left + width / 2 - x, box.bottom - y);
      if (cost < best.cost) best = { cost, left, top };
    }
  }
  callout.style.translate = `${best.left}px ${best.top}px`;
}

onCameraMove(place);

/** It is placed once its tool has finished drawing. */
export function tell(point, text, problem) {
  callout.hidden = !text && !problem;
  callout.replaceChildren(element("b", {}, text ?? ""), element("small", {}, problem ?? ""));
  told = point;
  queueMicrotask(place);
}
