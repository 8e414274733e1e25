// Pan and zoom, by moving a wrapper that morphing never touches.

const PIXELS = 64;
/** In squares smaller than this, names and icons are only specks. */
const DISTANT_PIXELS = 22;
const viewport = document.getElementById("viewport");
const world = document.getElementById("world");
const board = document.getElementById("board");
const view = { x: 0, y: 0, zoom: 1 };
let resting;
/** What `show` was last asked for, until the user moves the camera. */
let framed = null;
/** How far down the board reached then. */
let framedTo = 0;

function apply() {
  world.style.transform = `translate(${view.x}px, ${view.y}px) scale(${view.zoom})`;
  board.classList.toggle("distant", view.zoom * PIXELS < DISTANT_PIXELS);
  viewport.dispatchEvent(new Event("camera"));
}

export const onCameraMove = (listener) => viewport.addEventListener("camera", listener);

/** While it moves the board is a cached picture; at rest it is drawn sharp again. */
function glide(smoothly = false) {
  framed = null;
  world.style.willChange = "transform";
  world.classList.toggle("gliding", smoothly);
  clearTimeout(resting);
  resting = setTimeout(() => ((world.style.willChange = ""), world.classList.remove("gliding")), 350);
  apply();
}

export function pan(dx, dy) {
  view.x += dx;
  view.y += dy;
  glide();
}

export function middleOfView() {
  const { left, right, top, bottom } = freePart();
  return [(left + right) / 2, (top + bottom) / 2];
}

export function zoom(factor, x = middleOfView()[0], y = middleOfView()[1]) {
  const next = Math.min(4, Math.max(0.04, view.zoom * factor));
  view.x = x - ((x - view.x) * next) / view.zoom;
  view.y = y - ((y - view.y) * next) / view.zoom;
  view.zoom = next;
  glide();
}

export const toBoard = (x, y) => [(x - view.x) / view.zoom / PIXELS, (y - view.y) / view.zoom / PIXELS];
export const toScreen = ([x, y]) => [view.x + x * view.zoom * PIXELS, view.y + y * view.zoom * PIXELS];

/** The part of the window that the panels leave free. */
function freePart() {
  const { left, right, top, bottom } = viewport.getBoundingClientRect();
  return { left: left + 8, right: right - 8, top: top + 8, bottom: bottom - 8 };
}

function zoomFor({ width, height }) {
  const { left, right, top, bottom } = freePart();
  return Math.min((right - left) / width / PIXELS, (bottom - top) / height / PIXELS);
}

export const fits = (squares, zoom) => zoomFor(squares) >= zoom;

/** Squares that do not fit at the least zoom are shown from the part of them that is `near` a point. */
export function show(squares, leastZoom = 0, near = [0, 0]) {
  const [{ x, y, width, height }, { left, right, top, bottom }] = [squares, freePart()];
  view.zoom = Math.max(leastZoom, Math.min(zoomFor(squares), 1.25));
  const scale = PIXELS * view.zoom;
  function offset(start, length, wanted, from, to) {
    const [middle, slack] = [start + length / 2, Math.max(0, length - (to - from) / scale) / 2];
    return (from + to) / 2 - Math.min(middle + slack, Math.max(middle - slack, wanted)) * scale;
  }
  view.x = offset(x, width, near[0], left, right);
  view.y = offset(y, height, near[1], top, bottom);
  [framed, framedTo] = [[squares, leastZoom, near], bottom];
  apply();
}

const reframe = () => framed && show(...framed);
addEventListener("resize", reframe);

/** The foot of the token that is most likely being aimed at, which the aim's own panel must not cover. */
let aimedAt = null;
export const keepClear = (y) => (aimedAt = y);

/** When a prompt or a drawer takes the foot of the board, the view slides up only as far as it must, and back afterwards. */
export function makeRoom(pointThatMatters) {
  let before = freePart();
  new ResizeObserver(() => {
    const [was, now] = [before, (before = freePart())];
    if (viewport.matches(":active")) return;
    if (was.right - was.left !== now.right - now.left || (framed && now.bottom >= framedTo)) return reframe();
    const heightOf = (y) => toScreen([0, y])[1];
    if (now.bottom >= was.bottom) {
      if (framed) view.y += Math.max(0, Math.min(now.bottom - was.bottom, now.top - heightOf(framed[0].y)));
      return framed && apply();
    }
    const [squares, point] = [framed?.[0], pointThatMatters()];
    const forTheFrame = squares ? Math.min(heightOf(squares.y + squares.height) - now.bottom, heightOf(squares.y) - now.top) : 0;
    const hidden = point && heightOf(point[1]) <= was.bottom && heightOf(point[1] + 0.5) > now.bottom;
    const forTheAim = aimedAt && point ? Math.min(heightOf(aimedAt) - now.bottom, heightOf(point[1] - 0.5) - now.top) : 0;
    view.y -= Math.max(0, forTheFrame, forTheAim, hidden ? heightOf(point[1]) - (now.top + now.bottom) / 2 : 0);
    apply();
  }).observe(viewport);
}

export function centreOn(point) {
  const [[x, y], { left, right, top, bottom }] = [toScreen(point), freePart()];
  view.x += (left + right) / 2 - x;
  view.y += (top + bottom) / 2 - y;
  glide(true);
}

export function isInView(point) {
  const [[x, y], { left, right, top, bottom }] = [toScreen(point), freePart()];
  return x >= left && x <= right && y >= top && y <= bottom;
}

export function bringIntoView(point) {
  if (!isInView(point)) centreOn(point);
}

viewport.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    // A trackpad scrolls in small steps and sideways too; its pinch arrives with Ctrl held.
    const wheel = event.deltaMode !== 0 || (event.deltaX === 0 && Math.abs(event.deltaY) >= 50);
    if (event.ctrlKey && !wheel) zoom(Math.exp(-event.deltaY / 100), event.clientX, event.clientY);
    else if (wheel) zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, event.clientX, event.clientY);
    else pan(-event.deltaX, -event.deltaY);
  },
  { passive: false },
);
