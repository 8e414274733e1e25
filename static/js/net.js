import { awaiting, mayRepeatQuickly } from "./presses.js";
import { clearRefusal, toast, words } from "./toasts.js";

const RETRY_MILLISECONDS = 600_000;
const { role, encounter, seat } = document.body.dataset;
export const isGm = role === "gm";
export const encounterUrl = `/api/encounters/${encounter}`;
export const controls = (token) => isGm || token.dataset.seat === seat;

/** A browser may hold a GM's key and a seat's, so each request says which it is using. */
export const asMe = (url) => (role ? `${url}${url.includes("?") ? "&" : "?"}as=${role}` : url);

export const outcome = (ok, answer) => ({ ok, ...answer, ...(answer.in_words && { message: answer.in_words }) });

/** Resolves to {ok, ...answer}, with `lost` if there was no answer; it never throws. */
export async function request(method, url, body, { attempts = 1, headers = {} } = {}) {
  try {
    const response = await fetch(asMe(url), { method, headers: { "content-type": "application/json", ...headers }, body: body && JSON.stringify(body) });
    return outcome(response.ok, await response.json());
  } catch {
    if (attempts <= 1) return { ok: false, lost: true, message: words.offline };
    await new Promise((resolve) => setTimeout(resolve, 700));
    return request(method, url, body, { attempts: attempts - 1, headers });
  }
}

/** The change before, if it was never answered. Asking for just that again is a retry, and not a second change. */
let lost = null;

/**
 * Every change goes through here. Its id makes it safe to send again when an answer is lost.
 * Commands and lines of chat have the id `inBody`. Those that `repeat` are pressed several times in a row on purpose.
 * `first` is a quicker way to send it, which may come to nothing.
 */
export async function change(method, url, body, { inBody = false, repeat = false, first = null } = {}) {
  const what = JSON.stringify([method, url, body]);
  const isRetry = lost?.what === what && Date.now() - lost.at < RETRY_MILLISECONDS;
  const id = isRetry ? lost.id : crypto.getRandomValues(new Uint32Array(4)).join("-");
  lost = null;
  const headers = inBody ? {} : { "idempotency-key": id };
  const whole = inBody ? { ...body, request_id: id } : body;
  const sent = (async () => (first && (await first(whole))) ?? request(method, url, whole, { attempts: 4, headers }))();
  if (repeat) mayRepeatQuickly();
  const answer = await (repeat ? sent : awaiting(sent));
  if (answer.lost) lost = { what, id, at: Date.now() };
  return answer;
}

export async function call(method, url, body, options) {
  const answer = await change(method, url, body, options);
  if (!answer.ok) toast(answer.message, { kind: "refusal" });
  return answer;
}

export const mayRepeat = (command) => ["undo", "redo"].includes(command.type);

export const showDoor = (door) => htmx.ajax("GET", `/dialogs/${encounter}/door?door=${door}`, "#dialog");

let shortcut = null;
export const sendCommandsBy = (way) => (shortcut = way);

/** A refusal that offers the GM a way through is `offered`: its toast holds the command from then on. */
export async function send(command) {
  document.dispatchEvent(new Event("sending"));
  const answer = await change("POST", `${encounterUrl}/commands`, command, { inBody: true, repeat: mayRepeat(command), first: shortcut });
  document.dispatchEvent(new Event("answered"));
  if (answer.ok) {
    clearRefusal();
    document.dispatchEvent(new Event("sent"));
    const elsewhere = answer.events.find((event) => event.goes_to);
    if (elsewhere) location.assign(`/encounters/${elsewhere.goes_to}`);
    return answer;
  }
  if (command.type === "set_door" && answer.code === "locked") return showDoor(command.door), answer;
  const anyway = { label: words.anyway, run: () => send({ ...command, override: true }) };
  const bring = { label: words.bringParty, run: async () => (await send({ type: "bring_party" })).ok && send(command) };
  const action = isGm && (answer.code === "party_elsewhere" ? bring : answer.overridable && anyway);
  toast(answer.message, { kind: "refusal", action });
  return { ...answer, offered: Boolean(action) };
}
