// Every press applies once. The second half of a double click is dropped, whatever lies under the pointer by then.

const DOUBLE_MILLISECONDS = 500;
/** For what people press several times on purpose, such as Undo. */
const QUICK_MILLISECONDS = 250;
const NEAR_PIXELS = { mouse: 6, pen: 12, touch: 20 };

/** The newest press that counted. */
let last = null;
let echo = false;

/** Whether the press in progress only repeats the one before. */
export const isEcho = () => echo;

/** Until the answer comes, pressing there again does nothing. */
export function awaiting(answer) {
  const press = last;
  if (!press) return answer;
  press.unanswered++;
  if (press.onBoard) showTaken(press);
  return answer.finally(() => --press.unanswered || (marked === press && taken.remove()));
}

/** A button shows for itself that it was pressed. On the board, a ring turns there. */
const taken = Object.assign(document.createElement("i"), { id: "taken" });
let marked = null;

function showTaken(press) {
  marked = press;
  Object.assign(taken.style, { left: `${press.x}px`, top: `${press.y}px` });
  document.body.append(taken);
}

export function mayRepeatQuickly() {
  if (last) last.milliseconds = Math.min(last.milliseconds, QUICK_MILLISECONDS);
}

const repeats = (event) => last.unanswered > 0 || event.timeStamp - last.at < last.milliseconds;
const isNear = (event) => Math.hypot(event.clientX - last?.x, event.clientY - last?.y) <= (NEAR_PIXELS[event.pointerType] ?? 0);
const before = (type, listener) => addEventListener(type, listener, { capture: true });

before("pointerdown", (event) => {
  echo = event.isPrimary && event.button === 0 && isNear(event) && repeats(event);
  if (echo) return;
  // In a field, a double click selects a word or steps a number twice.
  const counts = event.isPrimary && event.button === 0 && !event.target.closest("input, select, label, summary");
  const onBoard = Boolean(event.target.closest("#viewport")) && !event.target.closest("button");
  last = counts ? { x: event.clientX, y: event.clientY, onBoard, at: event.timeStamp, milliseconds: DOUBLE_MILLISECONDS, unanswered: 0 } : null;
});

// A drag is no half of a double click.
before("pointermove", (event) => event.buttons && !isNear(event) && ((last = null), (echo = false)));

before("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) return drop(event);
  if (!event.repeat) (last = null), (echo = false);
});

// A click with no count comes from a key, a script or a screen reader.
before("click", (event) => echo && event.detail > 0 && drop(event));

// Without a listener, Safari does not mark a touched button as :active.
addEventListener("touchstart", () => {}, { passive: true });

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
