// The server pushes fragments down this socket. Only what the screen looks and points at goes up it.
const RELOAD = 4000;
/** Leads a message that only follows the selection, the chat or who is here. */
const NO_CHANGE = "<!--no change-->";
const ASLEEP_MILLISECONDS = 5000;
const banner = document.getElementById("offline");
export const focus = { selected: null, also: [], threats: false };
let socket = null;

export function look(changes) {
  Object.assign(focus, "selected" in changes && { also: [] }, changes);
  up(JSON.stringify(focus));
  document.dispatchEvent(new Event("looked"));
}

export const onLook = (listener) => document.addEventListener("looked", listener);

const up = (text) => socket?.readyState === WebSocket.OPEN && socket.send(text);
export const selection = () => [focus.selected, ...focus.also].filter(Boolean);

const NO_SIGNAL = JSON.stringify({ signal: "none" });
let signalled = NO_SIGNAL;

/** Shows a ping, a drag or an aim on the other screens. With nothing, takes the last one back. */
export function signal(message) {
  const text = message ? JSON.stringify(message) : NO_SIGNAL;
  if (["ping", "look"].includes(message?.signal)) up(text);
  else if (text !== signalled) up((signalled = text));
}

export function onSignal(listener) {
  document.addEventListener("htmx:ws:before:message:incoming", ({ detail }) => {
    if ((detail.cancelled = detail.message.data.startsWith("{"))) listener(JSON.parse(detail.message.data));
  });
}

export const onUpdate = (listener) => document.addEventListener("htmx:ws:after:message:incoming", listener);

/** An update that may tell of a change to the encounter. Its listeners are called before those of `onUpdate`. */
export function onChange(listener) {
  const heard = ({ detail }) => detail.message.data.startsWith(NO_CHANGE) || listener();
  addEventListener("htmx:ws:after:message:incoming", heard, { capture: true });
}

onUpdate(({ detail }) => {
  if (socket === detail.connection.socket) return;
  socket = detail.connection.socket;
  detail.connection.url = detail.connection.url.replace(/&has=\w+/, "");
  document.body.dataset.live = "";
  if (focus.selected || focus.threats) look({});
});

document.addEventListener("htmx:ws:after:connection", () => (banner.hidden = true));

document.addEventListener("htmx:ws:close", async ({ detail }) => {
  delete document.body.dataset.live;
  document.getElementById("knocks").replaceChildren();
  if (detail.code === RELOAD) return location.reload();
  if (detail.code === 1000) return;
  banner.hidden = false;
  // A refused socket looks like a lost one. The page says which it is.
  const page = await fetch(location.href).catch(() => null);
  if (page?.status >= 400 && page.status < 500) location.reload();
});

// A phone that slept may hold a socket that is dead and does not know it. A new one brings the whole view.
let hiddenAt = Infinity;
const reconnect = () => socket?.dispatchEvent(new CloseEvent("close", { code: 1006 }));
document.addEventListener("visibilitychange", () => {
  if (document.hidden) hiddenAt = Date.now();
  else if (Date.now() - hiddenAt > ASLEEP_MILLISECONDS) reconnect();
});
addEventListener("online", reconnect);

// A page that the Back button restores has had its socket closed.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// Connected from here, so that the first message cannot come before its listeners.
const holder = document.getElementById("socket");
holder.setAttribute("hx-ws:connect", holder.dataset.url);
htmx.process(holder);
