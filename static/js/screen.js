// The table screen. The board arrives drawn, so this only frames it, and the rest is loaded after the first frame.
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

findMyPlace();

const script = (name) =>
  new Promise((onload) => {
    const src = new URL(`../vendor/htmx/${name}.min.js`, import.meta.url);
    document.head.append(Object.assign(document.createElement("script"), { src, async: false, onload }));
  });

async function loadTheRest() {
  const htmx = Promise.all([script("htmx"), script("hx-ws")]);
  document.head.append(document.getElementById("later").content);
  await htmx;
  import("./table.js");
}

// A hidden tab has no frames.
if (document.hidden) loadTheRest();
else requestAnimationFrame(() => setTimeout(loadTheRest));
