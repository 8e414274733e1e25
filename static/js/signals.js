// Pings, and others' drags and aims.
import { rounded, shape } from "./board.js";
import { centreOn } from "./camera.js";
import { isGm } from "./net.js";
import { useTool } from "./pointer.js";
import { onSignal, signal } from "./socket.js";

const layer = document.getElementById("signals");

onSignal(({ id, svg, look, ping }) => {
  const shown = (!ping && layer.querySelector(`[data-from="${id}"]`)) || layer.appendChild(shape("g", ping ? {} : { "data-from": id }));
  shown.innerHTML = svg;
  if (!svg) shown.remove();
  if (ping) setTimeout(() => shown.remove(), 2400);
  if (look) centreOn(look);
});
document.addEventListener("htmx:ws:close", () => layer.replaceChildren());

export const pingAt = (point, kind = "ping") => signal({ signal: kind, at: rounded(point, 0.01) });

export const ping = ({ options }) => ({
  press: () => ({ pans: true, release: (point) => (pingAt(point, isGm && options().look ? "look" : "ping"), useTool("select")) }),
});
