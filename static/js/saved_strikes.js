// Keeping a changed Strike as a button. See templates/editor/saved_strike.html for the markup.
import { read } from "./forms.js";
import { send } from "./net.js";
import { toast } from "./toasts.js";

/** Shows the panel's extra fields if `command` is a Strike. `done` is called once it is saved. */
export function offerToSave(form, { type, creature, strike }, done) {
  const extras = form.querySelector("[data-strike-extras]");
  const [name, button] = extras.querySelectorAll("[data-button-name], [data-save-strike]");
  extras.hidden = type !== "strike";
  name.onkeydown = (event) => event.key === "Enter" && !event.isComposing && (event.preventDefault(), button.click());
  button.onclick = async () => {
    if (!name.value.trim()) return name.focus(), toast(button.dataset.unnamed, { kind: "refusal" });
    if (!form.reportValidity()) return;
    const { more_damage, bonus, actions, counts_as } = read(form);
    const saved = { name: name.value, strike, more_damage, bonus, actions, counts_as };
    if (!(await send({ type: "learn", creature, strike: saved })).ok) return;
    toast(button.dataset.saved.replace("{}", () => saved.name), { seconds: 4 });
    done();
  };
}
