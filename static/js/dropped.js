// A dropped token stays where it was dropped, until the server has said where it is.
import { placeOf, same, tokenOf } from "./board.js";
import { onChange } from "./socket.js";

const RETURN_MILLISECONDS = 160;
/** By creature. An animation holds it there, because a morph would take back anything set on the token. */
const drops = new Map();
const landed = new Set();

export const shownAt = (token) => drops.get(token.dataset.creature)?.at ?? placeOf(token);

/** Its move is not played back to whoever has just made it by hand. */
export const wasDropped = (id) => drops.has(id) || landed.has(id);

const frame = ([x, y]) => ({ transform: `translate(${x}px, ${y}px)` });
const bodyOf = (id) => tokenOf(id)?.closest(".token");
const duration = () => (matchMedia("(prefers-reduced-motion)").matches ? 0 : RETURN_MILLISECONDS);
const announce = () => document.dispatchEvent(new Event("dropped"));

function hold(id, drop, at) {
  drop.holding?.cancel();
  drop.holding = bodyOf(id)?.animate([frame(drop.at), frame(at)], { duration: same(drop.at, at) ? 0 : duration(), fill: "forwards" });
  drop.at = at;
  announce();
}

function letGo(id) {
  const { at, holding } = drops.get(id);
  drops.delete(id);
  holding?.cancel();
  landed.add(id);
  setTimeout(() => landed.delete(id));
  const place = tokenOf(id) && placeOf(tokenOf(id));
  if (place && !same(at, place)) bodyOf(id).animate([frame(at), frame(place)], { duration: duration(), easing: "ease-out" });
  announce();
}

/** Where the events of a command leave a creature, if they move it. */
function endOf(id, events, to) {
  const last = events.findLast(({ type, who, path }) => who?.id === id && (path || type === "placed"));
  return last && (last.path?.at(-1) ?? to);
}

/** `sending` resolves to the answer to the command that takes it there. That and the push may come in either order. */
export async function drop(id, to, sending) {
  const token = tokenOf(id);
  if (!token) return;
  const mine = { from: shownAt(token), at: to, holding: drops.get(id)?.holding };
  drops.set(id, mine);
  hold(id, mine, to);
  const answer = await sending;
  if (drops.get(id) !== mine) return;
  const end = answer.ok && endOf(id, answer.events, to);
  if (!end || !tokenOf(id) || !same(placeOf(tokenOf(id)), mine.from) || same(end, mine.from)) return letGo(id);
  mine.answered = true;
  hold(id, mine, end);
}

onChange(() => {
  for (const [id, { at, answered }] of drops) if (answered || !tokenOf(id) || same(placeOf(tokenOf(id)), at)) letGo(id);
});
