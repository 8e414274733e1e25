// The table screen. The board arrives drawn, so this only frames it and folds the log. The rest is fetched meanwhile, and runs after the first frame.
import { fold } from "./folding.js";
import { findMyPlace } from "./framing.js";

const later = document.getElementById("later").content;
const [htmx, rest] = [...later.children].map((link) => link.getAttribute("href"));
document.head.append(later);

fold();
findMyPlace();

async function runTheRest() {
  await new Promise((onload) => document.head.append(Object.assign(document.createElement("script"), { src: htmx, onload })));
  await import(rest);
  history.replaceState(null, "", location.pathname + location.search.replace("?resume", ""));
}

// A hidden tab has no frames.
if (document.hidden) runTheRest();
else requestAnimationFrame(() => setTimeout(runTheRest));
