// Asking the server what would happen, and keeping its answers for as long as nothing changes.
import { request } from "./net.js";
import { onChange } from "./socket.js";

const url = `/screens/${document.body.dataset.encounter}/previews`;
const MOST_KEPT = 200;
/** Enough to follow a finger across a slow network, and few enough to leave a connection free for a command. */
const MOST_ON_THEIR_WAY = 3;
/** So that sweeping for a whole minute does not use up the requests that a seat is allowed. */
const APART_MILLISECONDS = 40;

/** Both are replaced by a change, so that an answer that was asked for before it is never kept. */
let [kept, onTheirWay] = [new Map(), new Map()];
let commands = 0;

const forget = () => ([kept, onTheirWay] = [new Map(), new Map()]);
onChange(forget);
document.addEventListener("htmx:ws:close", forget);
document.addEventListener("sending", () => (commands++, forget()));
document.addEventListener("answered", () => commands--);

/** Whether no change of this screen's is on its way, and it would hear of anyone else's. */
export const isSettled = () => !commands && "live" in document.body.dataset;

const isGiven = ([, value]) => value !== undefined && value?.length !== 0;
const keyOf = (question) => JSON.stringify(Object.fromEntries(Object.entries(question).filter(isGiven).sort(([a], [b]) => (a < b ? -1 : 1))));

/** The answer, if it is at hand. */
export const known = (question) => kept.get(keyOf(question));

export function preview(question) {
  const [key, answers, asked, keeps] = [keyOf(question), kept, onTheirWay, isSettled()];
  if (asked.has(key)) return asked.get(key);
  const answering = request("POST", url, JSON.parse(key)).then((answer) => {
    asked.delete(key);
    if (keeps && answer.ok) answers.set(key, answer);
    if (answers.size > MOST_KEPT) answers.delete(answers.keys().next().value);
    return answer;
  });
  if (keeps) asked.set(key, answering);
  return answering;
}

/** Shows what is at hand at once. It asks all the same, since a change that redraws nothing is not pushed. */
export async function consult(question, show) {
  const early = known(question);
  if (early) show(early);
  const answer = await preview(question);
  if (!early || !answer.lost) show(answer);
}

/**
 * Follows a pointer. `show` gets each answer with its question, never an older after a newer, and whether it is the
 * last that was asked. Asking resolves once it has caught up, and asking nothing stops it.
 */
export function asker(show) {
  let [wanted, count, shown, travelling, resting] = [null, 0, 0, 0, false];
  const waiting = [];
  const caughtUp = () => waiting.splice(0).forEach((resolve) => resolve());

  function arrive(asked, answer) {
    if (asked.number <= shown) return;
    shown = asked.number;
    show(answer, asked.question, asked === wanted);
    if (asked === wanted) caughtUp();
  }

  async function send() {
    const asked = wanted;
    if (!asked || asked.sent || asked.number <= shown || resting || travelling >= MOST_ON_THEIR_WAY) return;
    asked.sent = resting = true;
    setTimeout(() => ((resting = false), send()), APART_MILLISECONDS);
    travelling++;
    const answer = await preview(asked.question);
    travelling--;
    arrive(asked, answer);
    send();
  }

  return (question) => {
    const key = question && keyOf(question);
    if (!question) {
      [wanted, shown] = [null, count];
      return caughtUp();
    }
    if (key !== wanted?.key || kept !== wanted.kept) {
      wanted = { question: JSON.parse(key), key, kept, number: ++count };
      kept.has(key) ? arrive(wanted, kept.get(key)) : send();
    }
    return wanted.number > shown ? new Promise((resolve) => waiting.push(resolve)) : undefined;
  };
}
