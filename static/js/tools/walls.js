// Drawing, changing and erasing walls.
import { boxOf, clear, dot, gap, line, over, rounded, same, squareAt } from "../board.js";
import { toBoard } from "../camera.js";
import { encounterUrl, request, send } from "../net.js";
import { boxing } from "./map.js";

const NEAR = 0.25;

function footOn({ from, to }, point) {
  const along = [to[0] - from[0], to[1] - from[1]];
  const share = ((point[0] - from[0]) * along[0] + (point[1] - from[1]) * along[1]) / gap(from, to) ** 2;
  return from.map((value, axis) => value + along[axis] * Math.min(1, Math.max(0, share)));
}

function nearest(items, distance) {
  const best = items.reduce((one, other) => (distance(other) < distance(one) ? other : one), items[0]);
  return best && distance(best) < NEAR ? best : null;
}

/** The board draws all walls as one path, so a tool that picks one out needs the list. */
function wallList() {
  const list = {
    walls: [],
    terrain: [],
    async update() {
      const { walls = [], terrain = [] } = await request("GET", `${encounterUrl}/map`);
      Object.assign(list, { walls, terrain: terrain.map((plot) => plot.square) });
    },
    wallAt: (point) => nearest(list.walls, (wall) => gap(point, footOn(wall, point))),
    cornerAt: (point) => nearest(list.walls.flatMap((wall) => [wall.from, wall.to]), (corner) => gap(point, corner)),
  };
  list.update();
  return list;
}

const highlight = (wall) => (wall ? [line([wall.from, wall.to], "picked")] : []);

export function walls({ options }) {
  const list = wallList();

  /** To a wall's end, else to a grid corner, else to half a square. A door keeps to the wall under the pointer. */
  function snap(point) {
    if (!options().snap) return rounded(point, 0.01);
    const onGrid = rounded(point, gap(point, rounded(point, 1)) < 0.35 ? 1 : 0.5);
    const wall = options().kind !== "wall" && options().mode !== "corner" && list.wallAt(point);
    return list.cornerAt(point) ?? (wall ? footOn(wall, onGrid) : onGrid);
  }

  function outline(a, b) {
    const corners = options().mode === "room" ? [a, [b[0], a[1]], b, [a[0], b[1]], a] : [a, b];
    return corners.slice(1).map((to, index) => ({ from: corners[index], to })).filter(({ from, to }) => !same(from, to));
  }

  function release(start, point, dragged) {
    const { mode, kind, locked } = options();
    const [corner, wall, drawn] = [list.cornerAt(start), list.wallAt(start), outline(snap(start), snap(point))];
    clear();
    if (!dragged) return wall && send({ type: "edit_wall", wall: wall.id, kind, locked });
    if (mode === "corner") return corner && send({ type: "move_corner", corner, to: snap(point) });
    return drawn.length && send({ type: "add_walls", walls: drawn.map((each) => ({ ...each, kind, locked })) });
  }

  return {
    update: list.update,
    hover: (point) => over.replaceChildren(...highlight(list.wallAt(point)), dot(snap(point), "waypoint")),
    press: (start) => ({
      move: (point) => over.replaceChildren(...outline(snap(start), snap(point)).flatMap(highlight), dot(snap(point), "waypoint")),
      release: (point, dragged) => release(start, point, dragged),
      cancel: clear,
    }),
  };
}

export function erase() {
  const list = wallList();
  function inBox(a, b) {
    const { x, y, width, height } = boxOf(a, b);
    const holds = (...points) => points.every(([i, j]) => i >= x && i <= x + width && j >= y && j <= y + height);
    const others = [...document.querySelectorAll("[data-erasable]")].filter((element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      return holds(toBoard(left, top), toBoard(right, bottom));
    });
    const ids = [...list.walls.filter((wall) => holds(wall.from, wall.to)).map((wall) => wall.id), ...others.map((each) => each.dataset.erasable)];
    return { ids, squares: list.terrain.filter(([i, j]) => holds([i + 0.5, j + 0.5])) };
  }
  function under(point, target) {
    const id = target.closest("[data-erasable]")?.dataset.erasable ?? list.wallAt(point)?.id;
    return id ? { ids: [id], squares: [] } : { ids: [], squares: list.terrain.filter((square) => same(square, squareAt(point))) };
  }
  return {
    update: list.update,
    hover: (point) => over.replaceChildren(...highlight(list.wallAt(point))),
    press: (start, { target }) =>
      boxing(start, (a, b, dragged) => {
        const { ids, squares } = dragged ? inBox(a, b) : under(a, target);
        if (ids.length || squares.length) send({ type: "erase", ids, squares });
      }),
  };
}
