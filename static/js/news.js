// Bringing what has just happened to the user's notice: motion, numbers, a sound, the tab's title, a screen reader.
import { middleOf, placeOf, shape, tokenOf } from "./board.js";
import { centreOn } from "./camera.js";
import "./controls.js"; // it sets the adopted style sheets, which are added to here
import { wasDropped } from "./dropped.js";
import { fold } from "./folding.js";
import { controls, isGm } from "./net.js";
import { isBusy } from "./pointer.js";
import { onUpdate } from "./socket.js";
import { say, words } from "./toasts.js";

const log = document.getElementById("log");
const title = document.title;
const isDisplay = document.body.classList.contains("display");

export const announce = (text) => (document.getElementById("announcer").textContent = text);

function slide(id, path) {
  const token = tokenOf(id);
  if (!token || wasDropped(id) || matchMedia("(prefers-reduced-motion)").matches) return;
  const [x, y] = placeOf(token);
  const frames = [...path, [x, y]].map(([a, b]) => ({ transform: `translate(${a - x}px, ${b - y}px)` }));
  token.closest(".motion").animate(frames, { duration: Math.min(45 * path.length, 400), easing: "ease-out" });
}

/** It is drawn in hundredths of a square, and stays within its token's space. */
function flash(id, kind, ...shapes) {
  if (!tokenOf(id)) return;
  const holder = shape("g", { class: "moment", transform: `translate(${middleOf(tokenOf(id))}) scale(.01)` });
  holder.appendChild(shape("g", { class: kind })).append(...shapes);
  document.getElementById("signals").append(holder);
  setTimeout(() => holder.remove(), 2000);
}

const text = (textContent, attributes) => Object.assign(shape("text", attributes), { textContent });

function showDie([id, face, degree, verdict], numbers) {
  const crowded = numbers.some(([other]) => other === id);
  const die = shape("g", { transform: crowded ? "translate(0 -24) scale(.7)" : `scale(${verdict ? 1.4 : 1})` });
  if (verdict) die.append(shape("circle", { r: 48 }));
  die.append(shape("path", { d: "M0-38 33-19V19L0 38-33 19V-19Z" }), text(face ?? "!", { y: 12 }));
  if (verdict && !crowded) die.append(text(verdict, { class: "called", y: 56 }));
  flash(id, `thrown ${degree}`, die);
}

function play({ motions = [], dice = [], numbers = [] }) {
  for (const motion of motions) slide(...motion);
  for (const die of dice) showDie(die, numbers);
  for (const [id, number, kind] of numbers) flash(id, `rising ${kind}`, text(number, { y: dice.some(([other]) => other === id) ? 42 : 18 }));
}

let played = new Set([...log.children].map((entry) => entry.id));
function playNewEntries() {
  const fresh = [...log.children].filter((entry) => !played.has(entry.id));
  if (!fresh.length) return;
  played = new Set([...[...played].slice(-200), ...fresh.map((entry) => entry.id)]);
  document.getElementById("recap")?.remove();
  // After a sleep there may be many, and only the newest is news.
  play(JSON.parse(fresh.at(-1).dataset.news ?? "{}"));
}

// The players' screens share one log, in which each seat's controls are marked.
if (!isGm) {
  const others = new CSSStyleSheet();
  others.insertRule(`#log [data-seats]:not([data-seats~="${CSS.escape(document.body.dataset.seat)}"]) { display: none; }`);
  document.adoptedStyleSheets.push(others);
}

log.addEventListener("click", ({ target }) => {
  const button = target.closest("[aria-expanded]");
  if (button) button.ariaExpanded = button.ariaExpanded !== "true";
});
log.addEventListener("htmx:after:settle", ({ target }) => target.matches(".rolls") && target.querySelector("input, button")?.scrollIntoView({ block: "nearest" }));

let audio;
function chime() {
  audio ??= new AudioContext();
  audio.resume();
  for (const [delay, frequency] of [[0, 660], [0.14, 880]]) {
    const [tone, gain, start] = [new OscillatorNode(audio, { frequency }), new GainNode(audio), audio.currentTime + delay];
    gain.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(gain).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  }
}

const activeToken = () => document.querySelector("#tokens .active [data-creature]");
let [turn, wasWanted, followed] = [null, null, null];

function noticeTurn() {
  const token = activeToken();
  const mine = Boolean(token && controls(token) && !(isGm && token.dataset.seat));
  const wanted = document.querySelector(".prompt:not([data-for-another])") ? words.yourAnswer : mine && words.yourTurn;
  document.title = wanted ? `▶ ${wanted} · ${title}` : title;
  document.body.classList.toggle("my-turn", mine && !isGm);
  if (wanted && wasWanted === false && localStorage.sound) chime();
  wasWanted = Boolean(wanted);
  if (token && turn !== token.dataset.creature) announce(mine && !isGm ? words.yourTurn : say("turnOf", token.firstChild.textContent));
  turn = token?.dataset.creature;
  const place = token && turn + token.dataset.at;
  if (place && place !== followed && (localStorage.follow || isDisplay) && !isBusy()) centreOn(middleOf(token));
  followed = place;
}

onUpdate(() => (fold(), playNewEntries(), noticeTurn()));

document.addEventListener("change", ({ target }) => {
  const name = target.dataset.preference;
  if (!name) return;
  localStorage[name] = target.checked ? "on" : "";
  if (name === "sound" && target.checked) chime();
  if (name === "follow") (followed = null), noticeTurn();
});
document.addEventListener("htmx:after:settle", ({ target }) => {
  for (const box of target.id === "dialog" ? target.querySelectorAll("[data-preference]") : []) box.checked = Boolean(localStorage[box.dataset.preference]);
});
