// Which part of the board a screen starts with.
import { show } from "./camera.js";

const { role, seat } = document.body.dataset;
const tokens = () => [...document.querySelectorAll("[data-creature]")];
const myToken = () => tokens().find((token) => token.dataset.seat === seat);
const nearest = () => myToken() ?? document.querySelector(".party [data-creature]");

export function showWholeMap() {
  const { width, height } = document.getElementById("floor").dataset;
  show({ x: 0, y: 0, width: +width, height: +height });
}

let known = -1;

/** The GM starts with the whole map. A player starts near the party, and goes to their character on getting one. */
export function findMyPlace() {
  const now = role === "gm" ? 0 : Boolean(myToken()) + Boolean(nearest());
  if (now <= known) return;
  known = now;
  if (!now || (innerWidth > 900 && document.getElementById("floor").dataset.width < 32)) return showWholeMap();
  const [x, y] = nearest().dataset.at.split(",").map(Number);
  show({ x: x - 8, y: y - 7, width: 17, height: 15 }, 0.7);
}
