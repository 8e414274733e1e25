// The page shows before its scripts are here. A press in that time waits for them, and no form is sent as a new address.
import "./presses.js";

const waiting = new AbortController();
/** Only the newest counts, since whoever saw nothing happen may have tried again. */
let held = null;

function hold(event, control, again) {
  event.preventDefault();
  event.stopImmediatePropagation();
  if (held) held.control.ariaBusy = null;
  held = { control, again };
  control.ariaBusy = "true";
}

function holdClick(event) {
  const control = event.target.closest("button, [type=checkbox]");
  if (control) hold(event, control, () => control.click());
}

const first = { capture: true, signal: waiting.signal };
addEventListener("click", holdClick, first);
addEventListener("submit", (event) => hold(event, event.target, () => event.target.requestSubmit()), first);

export function pressWhatWaited() {
  waiting.abort();
  if (!held) return;
  held.control.ariaBusy = null;
  held.again();
}
