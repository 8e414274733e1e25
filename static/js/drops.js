// Files that are chosen, dropped anywhere on the page, or pasted as text.
import { toast, words } from "./toasts.js";
import { importFiles } from "./upload.js";

/** That of an open dialog, or else the table under the pointer, or else the only one on the page. With no table, the compendium. */
function importUrl(target) {
  const tables = document.querySelectorAll("[data-imports]:not([data-for-every-table])");
  const all = tables.length ? tables : document.querySelectorAll("[data-imports]");
  const chosen = document.querySelector("dialog[open] [data-imports]") ?? target.closest?.("[data-imports]");
  return (chosen ?? (all.length === 1 ? all[0] : null))?.dataset.imports;
}

function take(target, files) {
  const url = importUrl(target) ?? (files[0].name.startsWith("json-assets") && document.querySelector("[data-for-every-table]")?.dataset.imports);
  if (!url) return toast(words.dropOnTable);
  importFiles(url, files);
}

const takeText = (target, text) => take(target, [new File([text], words.pasted)]);

/** A dropped folder is walked. */
async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [await new Promise((done, fail) => entry.file(done, fail))];
  const [reader, found] = [entry.createReader(), []];
  for (let batch; (batch = await new Promise((done, fail) => reader.readEntries(done, fail))).length; ) found.push(...batch);
  return (await Promise.all(found.map(filesIn))).flat();
}

const hasFiles = (event) => event.dataTransfer.types.includes("Files");
document.addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
document.addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
document.addEventListener("drop", async (event) => {
  document.body.classList.remove("dropping");
  if (!hasFiles(event) || event.target.matches("[data-upload]")) return;
  event.preventDefault();
  const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  const loose = [...event.dataTransfer.files];
  const files = entries.some((entry) => entry.isDirectory) ? (await Promise.all(entries.map(filesIn))).flat() : loose;
  if (files.length) take(event.target, files);
});
document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-import]") || !target.files.length) return;
  take(target, [...target.files]);
  target.value = "";
});
document.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text").trim();
  if (!text || !(event.target.matches?.("[data-paste]") || (text.startsWith("{") && !event.target.matches?.("input")))) return;
  event.preventDefault();
  takeText(event.target, text);
});
// A phone's keyboard can put in the clipboard's text with no paste event.
function takeField(field) {
  if (field.value.trim()) takeText(field, field.value), (field.value = "");
  else field.focus();
}
document.addEventListener("click", ({ target }) => target.closest("[data-import-text]") && takeField(target.closest("[data-imports]").querySelector("[data-paste]")));
document.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches("[data-paste]") && (event.preventDefault(), takeField(event.target)));
