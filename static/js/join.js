// The page behind an invitation.
import "./language.js";
import { request } from "./net.js";

const secret = decodeURIComponent(location.hash.slice(1));
const form = document.getElementById("join");

async function post(url, body) {
  const answer = await request("POST", url, body);
  if (!answer.ok) document.getElementById("message").textContent = answer.message;
  return answer;
}

/** Replacing the page takes the key out of the browser's history. */
async function signIn(key) {
  const answer = await post("/enter", { key });
  if (answer.ok) location.replace(answer.url);
}

async function offerSeat() {
  const table = await post("/join", { invite: secret });
  if (table.url) return location.replace(table.url);
  if (!table.ok) return;
  document.getElementById("table-name").textContent = table.name;
  form.hidden = false;
  form.elements.name.focus();
  form.onsubmit = async (event) => {
    event.preventDefault();
    event.submitter.disabled = true;
    const seat = await post("/api/join", { invite: secret, name: form.elements.name.value });
    if (seat.ok) await signIn(seat.key);
    else event.submitter.disabled = false;
  };
}

addEventListener("hashchange", () => location.reload());
offerSeat();
