// The table screen. The board arrives drawn, so this only frames it and folds the log. The rest is fetched meanwhile, and runs after the first frame.
import { pressWhatWaited } from "./early.js";
import { fold } from "./folding.js";
import { findMyPlace } from "./framing.js";

const LONGEST_WAIT_MILLISECONDS = 300;
const later = document.getElementById("later").content;
const [htmx, rest] = [...later.children].map((link) => link.getAttribute("href"));
document.head.append(later);

fold();
findMyPlace();

async function runTheRest() {
  await new Promise((onload) => document.head.append(Object.assign(document.createElement("script"), { src: htmx, onload })));
  await import(rest);
  history.replaceState(null, "", location.pathname + location.search.replace("?resume", ""));
  pressWhatWaited();
}

// Any sooner, it would take the processor from that frame. A hidden tab has no frames.
new Promise((painted) => {
  new PerformanceObserver(painted).observe({ type: "paint", buffered: true });
  setTimeout(painted, document.hidden ? 0 : LONGEST_WAIT_MILLISECONDS);
}).then(runTheRest);
