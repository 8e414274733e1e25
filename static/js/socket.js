// The server pushes fragments down this socket. What the screen looks and points at goes up it, and so do its commands.
import { outcome, sendCommandsBy } from "./net.js";

const RELOAD = 4000;
/** Leads a message that only follows the selection, the chat or who is here. */
const NO_CHANGE = "<!--no change-->";
const ANSWER = '{"status"';
const ASLEEP_MILLISECONDS = 5000;
const PATIENCE_MILLISECONDS = 1500;
const MOST_BYTES = 60_000;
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

/** Those who wait for answers, which come in the order of the commands. */
const waiting = [];
const giveUp = () => waiting.splice(0).forEach((resolve) => resolve());
/** The newest of them to have been posted instead. */
let overdue = null;

// It comes to nothing if the socket is down or silent, and the command is then posted under the same id.
sendCommandsBy((command) => {
  const bytes = new TextEncoder().encode(JSON.stringify(command));
  if (socket?.readyState !== WebSocket.OPEN || !("live" in document.body.dataset) || bytes.length > MOST_BYTES) return null;
  socket.send(bytes);
  return new Promise((resolve) => {
    waiting.push(resolve);
    setTimeout(() => waiting.includes(resolve) && ((overdue = resolve), resolve()), PATIENCE_MILLISECONDS);
  });
});

const onlookers = [];
export const onSignal = (listener) => onlookers.push(listener);

document.addEventListener("htmx:ws:before:message:incoming", ({ detail }) => {
  const { data } = detail.message;
  if (detail.cancelled || !(detail.cancelled = data.startsWith("{"))) return;
  const message = JSON.parse(data);
  if (data.startsWith(ANSWER)) waiting.shift()?.(outcome(message.status === 200, message.answer));
  else for (const listener of onlookers) listener(message);
});

export const onUpdate = (listener) => document.addEventListener("htmx:ws:after:message:incoming", listener);

/** An update that may tell of a change to the encounter. Its listeners are called before those of `onUpdate`. */
export function onChange(listener) {
  const heard = ({ detail }) => detail.message.data.startsWith(NO_CHANGE) || listener();
  addEventListener("htmx:ws:after:message:incoming", heard, { capture: true });
}

onUpdate(({ detail }) => {
  if (socket === detail.connection.socket) return;
  giveUp();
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
  giveUp();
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
// So may a screen whose command was answered by post and not here. It would never be shown what it did.
document.addEventListener("answered", () => {
  const owed = overdue;
  if (waiting.includes(owed)) setTimeout(() => waiting.includes(owed) && reconnect(), PATIENCE_MILLISECONDS);
});

// A page that the Back button restores has had its socket closed.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// Connected from here, so that the first message cannot come before its listeners.
const holder = document.getElementById("socket");
holder.setAttribute("hx-ws:connect", holder.dataset.url);
htmx.process(holder);
