import { controls, send } from "../net.js";
import { look } from "../socket.js";
import { dragArea } from "./area.js";
import { dragToken } from "./move.js";

export const select = () => ({
  press(point, { target }) {
    const token = target.closest("[data-creature]");
    const handle = target.closest("[data-area]");
    const door = target.closest("[data-door]");
    if (token || handle) look({ selected: token?.dataset.creature ?? handle.dataset.area });
    if (token) return controls(token) && dragToken(token, point);
    if (handle) return controls(handle) && handle.dataset.aim && dragArea(handle, point);
    const click = door
      ? () => send({ type: "set_door", door: door.dataset.door, open: !("open" in door.dataset) })
      : () => look({ selected: null });
    return { pans: true, release: click };
  },
});
