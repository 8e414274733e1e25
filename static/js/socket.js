// The server pushes fragments down this socket. Only what the screen is looking at goes up it.
const RELOAD = 4000;
const banner = document.getElementById("offline");
export const focus = { selected: null, also: [], threats: false };
let socket = null;

export function look(changes) {
  Object.assign(focus, "selected" in changes && { also: [] }, changes);
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(focus));
}

export const onUpdate = (listener) => document.addEventListener("htmx:ws:after:message:incoming", listener);

onUpdate(({ detail }) => {
  if (socket === detail.connection.socket) return;
  socket = detail.connection.socket;
  document.body.dataset.live = "";
  if (focus.selected || focus.threats) look({});
});

document.addEventListener("htmx:ws:after:connection", () => (banner.hidden = true));

document.addEventListener("htmx:ws:close", async ({ detail }) => {
  delete document.body.dataset.live;
  if (detail.code === RELOAD) return location.reload();
  if (detail.code === 1000) return;
  banner.hidden = false;
  // A refused socket looks like a lost one. The page says which it is.
  const page = await fetch(location.href).catch(() => null);
  if (page?.status >= 400 && page.status < 500) location.reload();
});

// A page that the Back button restores has had its socket closed.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// Connected from here, so that the first message cannot come before its listeners.
const holder = document.getElementById("socket");
holder.setAttribute("hx-ws:connect", holder.dataset.url);
htmx.process(holder);
