// The mark on the selected token, with its reach if that is at hand, until the server has drawn its own there.
import { same, shape, tokenOf, under } from "./board.js";
import { shownAt } from "./dropped.js";
import { known } from "./previews.js";
import { focus, onLook, onUpdate } from "./socket.js";

const highlight = document.getElementById("highlight");
const layer = under.insertAdjacentElement("beforebegin", shape("g", { id: "selecting" }));

export const reachOf = (creature) => ({ type: "reach", creature });

function mark() {
  const token = tokenOf(focus.selected);
  const drawn = highlight.querySelector("#reach .selection");
  const [x, y] = token ? shownAt(token) : [];
  const isDrawn = focus.also.length > 0 || Boolean(drawn && same([+drawn.getAttribute("x"), +drawn.getAttribute("y")], [x, y]));
  highlight.classList.toggle("outdated", !isDrawn);
  if (isDrawn || !token) return layer.replaceChildren();
  const side = token.dataset.span;
  layer.innerHTML = known(reachOf(focus.selected))?.svg ?? "";
  layer.append(shape("rect", { class: "selection", x, y, width: side, height: side, pathLength: 4 }));
}

onLook(mark);
onUpdate(mark);
document.addEventListener("dropped", mark);
