// Pan and zoom, by moving a wrapper that morphing never touches.

const PIXELS = 64;
const viewport = document.getElementById("viewport");
const world = document.getElementById("world");
const view = { x: 0, y: 0, zoom: 1 };
let resting;
/** What `show` was last asked for, until the user moves the camera. */
let framed = null;

function apply() {
  world.style.transform = `translate(${view.x}px, ${view.y}px) scale(${view.zoom})`;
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

export function zoom(factor, x = innerWidth / 2, y = innerHeight / 2) {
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

export function show(squares, leastZoom = 0) {
  const [{ x, y, width, height }, { left, right, top, bottom }] = [squares, freePart()];
  view.zoom = Math.max(leastZoom, Math.min((right - left) / width / PIXELS, (bottom - top) / height / PIXELS, 1.25));
  view.x = (left + right) / 2 - (x + width / 2) * PIXELS * view.zoom;
  view.y = (top + bottom) / 2 - (y + height / 2) * PIXELS * view.zoom;
  framed = [squares, leastZoom];
  apply();
}

export const reframe = () => framed && show(...framed);

export function centreOn(point) {
  const [[x, y], { left, right, top, bottom }] = [toScreen(point), freePart()];
  view.x += (left + right) / 2 - x;
  view.y += (top + bottom) / 2 - y;
  glide(true);
}

export function bringIntoView(point) {
  const [[x, y], { left, right, top, bottom }] = [toScreen(point), freePart()];
  if (x < left || x > right || y < top || y > bottom) centreOn(point);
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
addEventListener("orientationchange", () => addEventListener("resize", reframe, { once: true }));
