import { clearRefusal, toast, words } from "./toasts.js";

const { role, encounter, seat } = document.body.dataset;
export const isGm = role === "gm";
export const encounterUrl = `/api/encounters/${encounter}`;
export const controls = (token) => isGm || token.dataset.seat === seat;

/** A browser may hold a GM's key and a seat's, so each request says which it is using. */
export const asMe = (url) => (role ? `${url}${url.includes("?") ? "&" : "?"}as=${role}` : url);

/** Resolves to {ok, ...answer}; it never throws. */
export async function request(method, url, body, attempts = 1) {
  try {
    const headers = { "content-type": "application/json" };
    const response = await fetch(asMe(url), { method, headers, body: body && JSON.stringify(body) });
    return { ok: response.ok, ...(await response.json()) };
  } catch {
    if (attempts <= 1) return { ok: false, message: words.offline };
    await new Promise((resolve) => setTimeout(resolve, 700));
    return request(method, url, body, attempts - 1);
  }
}

export async function call(method, url, body) {
  const answer = await request(method, url, body);
  if (!answer.ok) toast(answer.message, { kind: "refusal" });
  return answer;
}

/** Its request id makes it safe to send again when an answer is lost. */
export async function send(command) {
  const request_id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const answer = await request("POST", `${encounterUrl}/commands`, { ...command, request_id }, 4);
  if (answer.ok) {
    clearRefusal();
  } else {
    const anyway = { label: words.anyway, run: () => send({ ...command, override: true }) };
    toast(answer.message, { kind: "refusal", action: isGm && answer.overridable && anyway });
  }
  return answer;
}

export const preview = (question) => request("POST", `/screens/${encounter}/previews`, question);

/** Asks one question at a time, always the newest, and shows no answer that is out of date. */
export function asker(show) {
  let wanted = null;
  let busy = false;
  return async (question) => {
    const key = question && JSON.stringify(question);
    if (key === wanted) return;
    wanted = key;
    while (!busy && wanted) {
      const asked = wanted;
      busy = true;
      const answer = await preview(JSON.parse(asked));
      busy = false;
      if (asked === wanted) return show(answer);
    }
  };
}
