// The page behind an invitation.
import { element } from "./elements.js";
import "./language.js";
import { change, request } from "./net.js";

const ASK_MILLISECONDS = 1000;
const invite = decodeURIComponent(location.hash.slice(1));
const byId = (id) => document.getElementById(id);
const form = byId("join");
const tell = (message) => (byId("message").textContent = message ?? "");

/** Replacing the page takes the invitation out of the browser's history. */
async function signIn(key) {
  const answer = await request("POST", "/enter", { key }, { attempts: 4 });
  if (answer.ok) location.replace(answer.url);
  return answer;
}

// The request is kept, since a phone reloads the page while its owner is telling the GM the code.
const asked = () => JSON.parse(sessionStorage.getItem(invite));
function setAsked(seat) {
  sessionStorage.setItem(invite, JSON.stringify(seat));
  byId("asking").hidden = !seat;
  byId("code").textContent = seat?.code;
}

async function awaitApproval(seat) {
  setAsked(seat);
  while (asked()?.key === seat.key) {
    const answer = await signIn(seat.key);
    if (answer.ok) return setAsked(null);
    if (answer.code === "no_key") return setAsked(null), tell(byId("asking").dataset.refused);
    await new Promise((resolve) => setTimeout(resolve, ASK_MILLISECONDS));
  }
}

async function askFor(name) {
  const seat = await change("POST", "/api/rejoin", { invite, name });
  tell(seat.message);
  if (seat.ok) awaitApproval(seat);
}

async function showTable() {
  const table = await request("POST", "/join", { invite });
  if (table.url) return location.replace(table.url);
  if (!table.ok) return tell(table.message);
  byId("table-name").textContent = table.name;
  byId("seats").replaceChildren(...table.seats.map((name) => element("button", { onclick: () => askFor(name) }, name)));
  byId("way-back").hidden = !table.seats.length;
  form.hidden = false;
  form.elements.name.focus();
}

let joined = null;
form.onsubmit = async (event) => {
  event.preventDefault();
  const button = form.querySelector("button");
  button.disabled = true;
  if (!joined?.ok) joined = await change("POST", "/api/join", { invite, name: form.elements.name.value });
  const answer = joined.ok ? await signIn(joined.key) : joined;
  tell(answer.message);
  button.disabled = answer.ok;
  if (answer.code === "name_taken") showTable();
};
byId("give-up").onclick = () => setAsked(null);

addEventListener("hashchange", () => location.reload());
showTable();
if (asked()) awaitApproval(asked());
