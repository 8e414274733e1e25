// Sending files, with their progress, and reporting what became of each.
import { element } from "./elements.js";
import { asMe } from "./net.js";
import { say, toast, words } from "./toasts.js";

const TOAST_LETTERS = 120; // about what a phone shows of one
const LISTED = 200;

/** fetch cannot report an upload's progress, so this is XMLHttpRequest. `show` is given a share from 0 to 1. */
function post(url, file, show) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    // A zip is answered with events, of which the last is the answer.
    const latest = () => {
      const text = request.responseText;
      try {
        return JSON.parse(text.startsWith("data: ") ? text.split("\n\n").at(-2).slice(6) : text);
      } catch {
        return {};
      }
    };
    request.open("POST", asMe(`${url}${url.includes("?") ? "&" : "?"}filename=${encodeURIComponent(file.name.slice(-300))}`));
    request.setRequestHeader("accept", "text/event-stream, application/json");
    request.upload.onprogress = (event) => show((0.2 * event.loaded) / event.total);
    request.onprogress = () => {
      const { done, total } = latest();
      if (total) show(0.2 + (0.8 * done) / total);
    };
    request.onloadend = () => {
      const answer = latest();
      resolve({ ok: request.status === 200 && !answer.total && !answer.code, message: words.offline, ...answer });
    };
    request.send(file);
  });
}

async function postAll(url, files) {
  const card = toast("", { seconds: 0 });
  const bar = card.appendChild(element("progress", { value: 0, ariaLabel: words.progress }));
  const answers = [];
  for (const [index, file] of files.entries()) {
    card.firstChild.textContent = say("reading", file.name);
    answers.push(await post(url, file, (share) => (bar.value = (index + share) / files.length)));
  }
  card.remove();
  return answers;
}

export async function upload(url, file) {
  const [answer] = await postAll(url, [file]);
  if (!answer.ok) toast(`${file.name}: ${answer.message}`, { kind: "refusal", seconds: 20 });
  return answer;
}

function section(title, reports, open, detail) {
  const item = (report) => {
    const name = report.name ?? report.file;
    const link = report.url ? element("a", { href: new URL(report.url).pathname }, name) : element("b", {}, name);
    return element("li", {}, link, " ", ...[detail(report)].flat().map((words) => element("small", {}, words)));
  };
  const rest = reports.length > LISTED ? [element("li", {}, say("andMore", reports.length - LISTED))] : [];
  const list = element("ol", {}, ...reports.slice(0, LISTED).map(item), ...rest);
  return reports.length ? [element("details", { open }, element("summary", {}, say(title, reports.length)), list)] : [];
}

/** What became of a character that was there already. */
function renewal({ name, changes = [], kept = [] }, open) {
  const list = (title, lines) =>
    lines.length ? [element("details", { open }, element("summary", {}, say(title, name)), element("ol", {}, ...lines.map((line) => element("li", {}, line))))] : [];
  return [...list("kept", kept), ...list("changed", changes)];
}

function showReport(reports) {
  const dialog = document.getElementById("dialog");
  const [failed, taken] = [reports.filter((each) => each.error), reports.filter((each) => !each.error)];
  const done = element("button", { className: "primary", onclick: () => dialog.close() }, words.done);
  dialog.replaceChildren(
    element(
      "div",
      { className: "stack imported" },
      element("h2", {}, words.imported),
      ...section("failed", failed, true, (each) => each.error),
      ...section("cameIn", taken, taken.length < 20, (each) => each.contents ?? words[each.kind]),
      ...taken.flatMap((each) => renewal(each, taken.length === 1)),
      ...section("withNotes", taken.filter((each) => each.warnings?.length), taken.length < 4, (each) => each.warnings),
      element("footer", {}, done),
    ),
  );
  dialog.ariaLabel = words.imported;
  if (!dialog.open) dialog.showModal();
  done.focus();
}

/** A lone map is opened at once on the home page. Anything else gets a report. */
export async function importFiles(url, files) {
  const answers = await postAll(url, files);
  const reports = answers.flatMap((answer, index) => (answer.ok ? answer.files : { file: files[index].name, error: answer.message }));
  const [{ url: map, kind, name, warnings = [], changes = [], guessed_grid: guessed }] = reports;
  htmx.trigger(document.body, "changed");
  if (reports.length === 1 && map && !document.body.dataset.encounter) {
    sessionStorage.warnings = warnings.join(" ");
    return location.assign(new URL(map).pathname + (guessed ? "#align" : ""));
  }
  const wordy = warnings.join(" ").length > TOAST_LETTERS;
  if (reports.length > 1 || kind !== "character" || changes.length || wordy) return showReport(reports);
  document.getElementById("dialog").close();
  toast([say("ready", name), ...warnings].join(" "), { seconds: warnings.length ? 20 : 3 });
}
