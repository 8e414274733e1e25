// The target panel's account of a roll: its weapons, its formulas, and the parts and chips that can be switched.
import { element } from "../elements.js";
import { say, words } from "../toasts.js";

const signed = (value) => (value === null ? "" : ` ${value < 0 ? "" : "+"}${value}`);

function menu({ title, usual, among }) {
  const options = among.map(([value, text]) => element("option", { value, selected: value === usual }, text));
  const list = element("select", {}, ...(typeof usual === "string" ? [] : [element("option", { value: "" }, words.choose)]), ...options);
  return element("label", { className: "field", hidden: Boolean(usual) && among.length === 1 }, element("span", {}, title), list);
}

const weaponMenu = (weapon, index, all) => menu({ ...weapon, title: all.length > 1 ? say("strikeNumber", index + 1) : words.strike });
const chosenIn = (field) => field.querySelector("select").value;

/** `variants` are the statistics or the ways of moving to choose from. `changed` is called when a part or a chip is switched. */
export function rollPanel(form, weapons, changed, variants, spells) {
  const [parts, formulas, fields] = [".parts", ".formulas", ".weapons"].map((selector) => form.querySelector(selector));
  const [dropped, ticked] = [new Set(), new Set()];
  const [weaponMenus, variantMenu] = [weapons.map(weaponMenu), variants && menu(variants)];
  const spellMenu = spells && menu(spells);
  fields.replaceChildren(...(spellMenu ? [spellMenu] : []), ...(variantMenu ? [variantMenu] : []), ...weaponMenus);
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
      const strikes = weaponMenus.map(chosenIn).filter(Boolean);
      const option = variantMenu && chosenIn(variantMenu);
      return { drop: [...dropped], tick: [...ticked], ...(strikes.length && { strikes }), ...(option && { option }), ...(spellMenu && { spell: chosenIn(spellMenu) }) };
    },
  };
}
