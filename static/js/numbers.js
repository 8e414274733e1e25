// A finger cannot hover, so a tap on a modified number gives its parts.
import { toast } from "./toasts.js";

document.addEventListener("click", ({ target }) => {
  if (target.matches(".modified:not(button *, summary *)")) toast(`${target.textContent}: ${target.title}`);
});
