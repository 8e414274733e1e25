// Pan and zoom, by moving a wrapper that morphing never touches.
const PIXELS = 64;
const viewport = document.getElementById("viewport");
const world = document.getElementById("world");
const view = { x: 0, y: 0, zoom: 1 };
let resting;

function apply() {
  world.style.transform = `translate(${view.x}px, ${view.y}px) scale(${view.zoom})`;
}

/** While it moves the board is a cached picture; at rest it is drawn sharp again. */
function glide() {
  world.style.willChange = "transform";
  clearTimeout(resting);
  resting = setTimeout(() => (world.style.willChange = ""), 200);
  apply();
}

export function pan(dx, dy) {
  view.x += dx;
  view.y += dy;
  glide();
}

export function zoom(factor, x, y) {
  const next = Math.min(4, Math.max(0.04, view.zoom * factor));
  view.x = x - ((x - view.x) * next) / view.zoom;
  view.y = y - ((y - view.y) * next) / view.zoom;
  view.zoom = next;
  glide();
}

export const toBoard = (x, y) => [(x - view.x) / view.zoom / PIXELS, (y - view.y) / view.zoom / PIXELS];
export const toScreen = ([x, y]) => [view.x + x * view.zoom * PIXELS, view.y + y * view.zoom * PIXELS];

/** Show a box of squares in the part of the window that the panels leave free. */
export function show({ x, y, width, height }, leastZoom = 0) {
  const box = (id) => document.getElementById(id).getBoundingClientRect();
  const left = box("rail").right + 8;
  const right = box("panel").left > left ? box("panel").left - 8 : innerWidth - 8;
  const [top, bottom] = [84, box("bar").top - 12];
  view.zoom = Math.max(leastZoom, Math.min((right - left) / width / PIXELS, (bottom - top) / height / PIXELS, 1.25));
  view.x = (left + right) / 2 - (x + width / 2) * PIXELS * view.zoom;
  view.y = (top + bottom) / 2 - (y + height / 2) * PIXELS * view.zoom;
  apply();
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
