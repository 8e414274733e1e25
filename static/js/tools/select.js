import { controls, isGm, send } from "../net.js";
import { focus, look } from "../socket.js";
import { dragArea } from "./area.js";
import { dragToken } from "./move.js";

/** With Shift a drag places the token, and a click adds it to the selection or takes it out. */
function addingToSelection(token, drag) {
  const chosen = new Set([focus.selected, ...focus.also].filter(Boolean));
  if (!chosen.delete(token.dataset.creature)) chosen.add(token.dataset.creature);
  const [selected = null, ...also] = chosen;
  return { ...drag, release: (point, dragged, event) => (dragged || look({ selected, also }), drag.release(point, dragged, event)) };
}

export const select = () => ({
  press(point, { target, shiftKey }) {
    const token = target.closest("[data-creature]");
    const handle = target.closest("[data-area]");
    const door = target.closest("[data-door]");
    if (token && shiftKey && isGm) return addingToSelection(token, dragToken(token, point));
    if (token || handle) look({ selected: token?.dataset.creature ?? handle.dataset.area });
    if (token) return controls(token) && dragToken(token, point);
    if (handle) return controls(handle) && handle.dataset.aim && dragArea(handle, point);
    const click = door
      ? () => send({ type: "set_door", door: door.dataset.door, open: !("open" in door.dataset) })
      : () => look({ selected: null });
    return { pans: true, release: click };
  },
});
