// A network that drops packets closes no socket, so a quiet screen asks whether the server is still there.
import { onUpdate } from "./socket.js";

const QUIET_MILLISECONDS = 10_000;
const banner = document.getElementById("offline");
let timer;
let lost = false;

function listen() {
  clearTimeout(timer);
  timer = setTimeout(ask, QUIET_MILLISECONDS);
}

async function ask() {
  if (document.hidden) return listen();
  const answer = await fetch("/healthz", { cache: "no-store", signal: AbortSignal.timeout(QUIET_MILLISECONDS) }).catch(() => null);
  if (!answer) banner.hidden = false;
  else if (lost && !banner.hidden) dispatchEvent(new Event("online"));
  lost = !answer;
  listen();
}

listen();
onUpdate(listen);
addEventListener("offline", () => (banner.hidden = false));
