// The target panel's account of a roll: its weapons, its formulas, and the parts and chips that can be switched.
import { element, say, words } from "../toasts.js";

const signed = (value) => (value === null ? "" : ` ${value < 0 ? "" : "+"}${value}`);

function weaponField({ usual, among }, index, all) {
  const options = among.map(([value, text]) => element("option", { value, selected: value === usual }, text));
  const list = element("select", {}, ...(usual ? [] : [element("option", { value: "" }, words.choose)]), ...options);
  const title = all.length > 1 ? say("strikeNumber", index + 1) : words.strike;
  return element("label", { className: "field", hidden: Boolean(usual) && among.length === 1 }, element("span", {}, title), list);
}

/** `changed` is called when a part or a chip is switched. */
export function rollPanel(form, weapons, changed) {
  const [parts, formulas, fields] = [".parts", ".formulas", ".weapons"].map((selector) => form.querySelector(selector));
  const [dropped, ticked] = [new Set(), new Set()];
  fields.replaceChildren(...weapons.map(weaponField));
  const toggle = (set, className, pressedIfIn) => ({ name, label, value }) =>
    element("button", {
      type: "button",
      className,
      textContent: label + signed(value),
      ariaPressed: set.has(name) === pressedIfIn,
      onclick: () => (set.delete(name) || set.add(name), changed()),
    });
  function show(verdict) {
    const { rolls = [], parts: listed = [], chips = [] } = verdict ?? {};
    const formula = ({ label, bonus, damage }) => element("p", {}, label, element("b", {}, signed(bonus)), damage && damage !== "0" ? ` · ${damage}` : "");
    formulas.replaceChildren(...rolls.map(formula));
    parts.replaceChildren(...listed.map(toggle(dropped, "", false)), ...chips.map(toggle(ticked, "chip", true)));
  }
  show();
  return {
    show,
    choices() {
      const strikes = [...fields.querySelectorAll("select")].map((list) => list.value).filter(Boolean);
      return { drop: [...dropped], tick: [...ticked], ...(strikes.length && { strikes }) };
    },
  };
}
