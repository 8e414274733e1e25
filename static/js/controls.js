// Buttons, forms and dialogs that the server marks with data attributes.
import "./drops.js";
import "./language.js";
import { asOpened, dialog } from "./editors.js";
import { changes, read } from "./forms.js";
import { asMe, call, mayRepeat, send } from "./net.js";
import { toast, words } from "./toasts.js";
import { upload } from "./upload.js";

/** What controls have sent, until it is answered. */
const unanswered = new Set();
addEventListener("pageshow", () => unanswered.clear());

function finish(control, answer) {
  if (!answer.ok) return;
  if (control.dataset.then === "open") return location.assign(control.dataset.goesTo ?? new URL(answer.url).pathname);
  if (control.closest("[data-portrait]")) return setPortrait(control, answer.id);
  if ("reset" in control.dataset) control.reset();
  if (asOpened.has(control)) asOpened.set(control, read(control));
  if (dialog.contains(control) && !("stay" in control.dataset)) dialog.close();
  if (control.dataset.done) toast(control.dataset.done, { seconds: 4 });
  if (control.dataset.undo) {
    const restore = () => call("PATCH", JSON.parse(control.dataset.send).url, { deleted: false }).then(changed);
    toast(control.dataset.undo, { action: { label: words.undo, run: restore }, seconds: 12 });
  }
  changed();
}

const changed = () => htmx.trigger(document.body, "changed");

function setPortrait(control, id) {
  const holder = control.closest("[data-portrait]");
  const [picture, field] = holder.children;
  field.value = id;
  if (id) picture.src = `${holder.dataset.portrait || "/api/portraits"}/${id}`;
  else picture.removeAttribute("src");
}

async function submit(control, fields = {}) {
  const { method, url, body } = JSON.parse(control.dataset.send);
  const what = JSON.stringify([control.dataset.send, fields]);
  if (unanswered.has(what) || (control.dataset.confirm && !confirm(control.dataset.confirm))) return;
  if (!mayRepeat(body) && !("onChange" in control.dataset)) unanswered.add(what);
  control.ariaBusy = "true";
  const answer = await (url ? call(method, url, { ...body, ...fields }) : send({ ...body, ...fields }));
  control.ariaBusy = null;
  // One that opens another page is not done until that page is here.
  if (!(answer.ok && control.dataset.then === "open")) unanswered.delete(what);
  if (answer.offered && dialog.contains(control)) dialog.close();
  finish(control, answer);
  return answer;
}

/** The fields of its form that a button `takes` along. */
function taken({ dataset: { takes }, form }) {
  return takes && Object.fromEntries(Object.entries(read(form)).filter(([name]) => takes.split(" ").includes(name)));
}

/** The clipboard API is missing over plain HTTP, which is how a LAN is served. */
function copy(text) {
  const supply = (event) => (event.clipboardData.setData("text/plain", text), event.preventDefault());
  document.addEventListener("copy", supply, { once: true });
  if (document.execCommand("copy")) toast(words.copied, { seconds: 2 });
}

/** By a style sheet, because a morph would take back anything set on the card itself. */
const dismissed = new CSSStyleSheet();
document.adoptedStyleSheets = [dismissed];
export const dismiss = (id) => dismissed.insertRule(`#${CSS.escape(id)} { display: none !important; }`);

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const { dataset } = button;
  if (dataset.send) submit(button, taken(button));
  if ("close" in dataset) dialog.close();
  if ("noPortrait" in dataset) setPortrait(button, "");
  if ("dismiss" in dataset) dismiss(button.closest(".card").id);
  if ("removeRow" in dataset) button.parentElement.remove();
  if ("addRow" in dataset) {
    const rows = button.parentElement.querySelector("[data-rows]");
    rows.append(button.previousElementSibling.content.cloneNode(true));
    rows.lastElementChild.querySelector("input").select();
  }
  if (dataset.copy) copy(dataset.copy);
  if (dataset.copy && dataset.then === "back") (sessionStorage.warnings = words.copied), location.assign("?");
});

/** The line is cleared at once, so that the next can be typed, and Enter cannot send it twice. */
async function speak(form, fields) {
  form.reset();
  const { method, url } = JSON.parse(form.dataset.send);
  if (fields.text && !(await call(method, url, fields, { inBody: true })).ok) form.elements.text.value ||= fields.text;
}

document.addEventListener("keydown", (event) => event.key === "Enter" && event.isComposing && event.preventDefault());

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  event.preventDefault();
  // Enter in a field that saves itself has done so already.
  if (!form.dataset.send || ("onChange" in form.dataset && !submitter)) return;
  const fields = "changesOnly" in form.dataset ? changes(asOpened.get(form), read(form)) : read(form);
  // Saving the form is what says that a flagged Strike has been looked at.
  if (form.querySelector("[data-rows=strikes] .warning")) fields.strikes = read(form).strikes;
  if (form.id === "say") return speak(form, fields);
  submit(form, submitter?.name ? { ...fields, [submitter.name]: submitter.value } : fields);
});

document.addEventListener("change", async ({ target }) => {
  if (target.dataset.upload && target.files.length) {
    finish(target, await upload(target.dataset.upload, target.files[0]));
    target.value = "";
  } else if (target.form && "onChange" in target.form.dataset) {
    // Only the field that changed, so that one refused value does not hold up the others.
    if (!target.form.reportValidity()) return;
    const fields = read(target.form);
    const changed = "fields" in target.dataset ? JSON.parse(target.value) : { [target.name]: fields[target.name] };
    const answer = await submit(target.form, "whole" in target.form.dataset ? fields : changed);
    if (answer && !answer.ok) target.form.reset();
  }
});

document.addEventListener("htmx:config:request", ({ detail }) => {
  detail.ctx.request.action = asMe(detail.ctx.request.action);
});

document.addEventListener("htmx:error", ({ detail }) => detail.error instanceof TypeError && toast(words.offline, { kind: "refusal" }));
document.addEventListener("htmx:response:error", ({ detail }) => {
  const { in_words, message } = JSON.parse(detail.ctx.text);
  toast(in_words ?? message, { kind: "refusal" });
});

if (sessionStorage.warnings) toast(sessionStorage.warnings, { seconds: 2 + sessionStorage.warnings.length / 15 });
sessionStorage.removeItem("warnings");
