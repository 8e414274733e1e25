// The table screen. The board arrives drawn, so this only frames it, and the rest is loaded after the first frame.
import { findMyPlace } from "./framing.js";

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
