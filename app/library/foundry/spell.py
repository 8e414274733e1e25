"""Spells from Foundry's pf2e system, alone or inside a creature."""

import re
from collections.abc import Iterator
from typing import Any

from app.encounter.model.ability import Ability
from app.encounter.model.check import Check
from app.encounter.model.feature import EffectRules, stem_of
from app.encounter.model.passage import Passage, accounted_for
from app.library import builtin
from app.library.entries import SpellFile
from app.library.foundry import prose
from app.library.foundry.grammar.buttons import TYPES, with_buttons
from app.library.foundry.grammar.plan import ANY_NUMBER, Plan
from app.library.foundry.grammar.reading import read_all
from app.library.foundry.grammar.script import Script
from app.library.foundry.grammar.whom import read_targets
from app.library.foundry.heightening import with_heightening
from app.library.foundry.items import FoundryItem, merged
from app.library.foundry.linking import with_linked_effects
from app.library.foundry.markup import MOST_PASSAGES, passages
from app.library.foundry.spell_figures import SpellFigures, dice_of, is_written_as
from app.library.foundry.stat_block import NOBODY
from app.rules.checks.durations import Duration

_CHOICE_OF_TYPES = re.compile(rf"(?:{TYPES})(?:, (?:{TYPES}))*,? or (?:{TYPES})(?= damage)")
_SAYS_HOW_LONG = re.compile(r"\b(?:rounds?|minutes?|hours?|days?|until|permanent\w*|unlimited)\b")


class _Spell(SpellFigures):
    def _plan(self, name: str, script: Script) -> tuple[Plan, list[str]]:
        """From its heading, with the lines of that which are left for the card."""
        area, targets, left = self.template, read_targets(self.target.value), list[str]()
        if self.area and self.area.value and not area:
            left.append(f"Area: {self.area.value}-foot {self.area.type}.")
        if not targets.whole:
            left.append(f"Targets: {self.target.value}.")
        # An emanation with a target or a range may be centred on something other than its caster.
        if area and area.shape == "emanation" and (self.feet is not None or targets.aim == 1):
            left.append(f"Area: {area.feet}-foot emanation.")
            area = None
        misplaced = bool(self.template and not area)
        plan = Plan(
            script,
            tuple(self.traits.kept()),
            is_spell=True,
            is_ritual=bool(self.ritual),
            duration=prose.duration(self.duration.value, sustained=self.duration.sustained),
            listed_check=self.check,
            area=area,
            aim=targets.aim or (ANY_NUMBER if self.area and self.area.value and not area and not misplaced else None),
            fields={"name": name, "range": self.feet, **targets.fields},
            # Its targets are only some of those in its area.
            doubted=misplaced
            or bool(area and self.target.value.strip() and (not targets.whole or targets.aim != ANY_NUMBER)),
            named_whom=bool(area and targets.aim),
        )
        return plan, left

    def _description(self) -> tuple[Passage, ...]:
        """Dice that the text leaves out, or gives for another form, are a button of their own."""
        html, parts = self.description.value, self.parts()
        kinds = {part.type for part in self.damage.values()}
        # Where the text gives a choice of types, this form has one of them.
        html = _CHOICE_OF_TYPES.sub(
            lambda choice: (
                next(iter(kinds & {*re.findall(TYPES, choice[0])} if len(kinds) == 1 else ()), None) or choice[0]
            ),
            html,
        )
        typed = {part.split()[0]: part for part in parts.values() if len(parts) == 1}
        found = tuple(
            each.but(damage=typed[each.damage], text=typed[each.damage]) if each.damage in typed else each
            for each in with_buttons(passages(html, self.level.value), Check())
        )
        return (*found, *self._missing(found, parts))[:MOST_PASSAGES]

    def _missing(self, description: tuple[Passage, ...], parts: dict[str, str]) -> Iterator[Passage]:
        written = dice_of(description)
        missing = {key: part for key, part in parts.items() if not any(is_written_as(part, each) for each in written)}
        unchecked = self.check and not any(each.check for each in description)
        harm = ", ".join(
            part
            for key, part in (parts if unchecked else missing).items()
            if "damage" in self.damage[key].kinds and part != "0"
        )
        for part in (part for key, part in missing.items() if "damage" not in self.damage[key].kinds):
            yield from (Passage(text="\n"), Passage(text=part, healing=part))
        if harm:
            yield from (Passage(text="\n"), Passage(text=harm, damage=harm))
        if harm and (check := self.check) and (check.basic or not check.save):
            words = f"basic {check.save.capitalize()}" if check.save else "spell attack"
            yield from (Passage(text=" ("), Passage(text=words, check=check), Passage(text=")"))

    def form(self, name: str, system: dict[str, Any]) -> Ability:
        script = Script(self._description(), NOBODY)
        plan, heading = self._plan(name[:80], script)
        fields = prose.as_fields(read_all(plan))
        fields["text"] = prose.note("\n".join([*heading, fields["text"] or ""]))
        fields |= {"name": name[:80], "rank": self.level.value, **self.cost()}
        form = _lasting(prose.ability_of(fields, plan))
        return with_heightening(form, script, self.ladders(system, script.description), self.raised(system, form))


def _lasting(spell: Ability) -> Ability:
    """What lasts leaves a mark, which holds its rank and its buttons. Its results last as long as it does."""
    own = {
        degree: each.but(duration=None) if each.duration == spell.duration else each
        for degree, each in spell.outcomes.items()
    }
    if spell.duration == Duration() or spell.area or spell.effect:
        return spell.but(outcomes=own)
    if not spell.check:
        return spell.but(effect=EffectRules()) if spell.text and not spell.steps else spell
    for degree, each in own.items():
        hurts = ("fail" in degree) == bool(spell.check.save)
        if hurts and each.text and not each.effect and not _SAYS_HOW_LONG.search(each.text):
            own[degree] = each.but(effect=EffectRules())
    return spell.but(outcomes=own)


def _agrees(ours: list[Ability], spell: _Spell) -> bool:
    """Whether the file's spell is the built-in one, and not a house version of it."""

    def figures(form: Ability) -> set[object]:
        area = form.area and (form.area.shape, form.area.feet)
        dice, save = (form.damage or "").partition(" ")[0] or None, form.check and form.check.save
        named = {
            "rank": form.rank,
            "area": area,
            "dice": dice,
            "save": save,
            "range": form.range,
            "actions": form.actions,
        }
        return {figure for figure in named.items() if figure[1] is not None}

    harm = [part for key, part in spell.parts().items() if "damage" in spell.damage[key].kinds]
    theirs = {"rank": spell.level.value, "area": spell.template, "range": spell.feet, "damage": next(iter(harm), None)}
    # A built-in spell whose save is the GM's to call for has none.
    check = spell.check if any(form.check for form in ours) else None
    claimed = Ability(name="theirs").but(**theirs, **spell.cost(), check=check)
    does_something = any(form.automation != "none" for form in ours)
    return does_something and figures(claimed) <= {each for form in ours for each in figures(form)}


def _variants(spell: _Spell, name: str, system: dict[str, Any]) -> Iterator[Ability]:
    for number, overlay in enumerate(sorted(spell.overlays.values(), key=lambda each: each.sort)[:10], 1):
        own = merged(system, overlay.system)
        variant, label = _Spell(**own), re.search(r"\((.+)\)", overlay.name or "")
        by_cost = variant.time != spell.time and variant.time.value in ("1", "2", "3") and "◆" * int(variant.time.value)
        own_name = overlay.name if overlay.name != name else None
        yield variant.form(f"{name[:50]} ({str(label[1] if label else own_name or by_cost or number)[:25]})", own)


def read_spell(item: FoundryItem) -> SpellFile:
    """A built-in spell of the same name and figures is used, because its effects are written as rules."""
    spell, name = _Spell(**item.system), item.short_name
    if built_in := _agrees(ours := builtin.spell(stem_of(name)), spell):
        description = accounted_for(passages(spell.description.value, spell.level.value))
        forms = [
            form.but(name=name if len(ours) == 1 else form.name, description=(*description, *form.description))
            for form in ours
        ]
    elif spell.overlays:
        forms = list(_variants(spell, name, item.system))
    elif costs := re.fullmatch(r"([12]) (?:to|or) ([23])", spell.time.value):
        systems = {n: item.system | {"time": {"value": str(n)}} for n in range(int(costs[1]), int(costs[2]) + 1)}
        forms = [_Spell(**each).form(f"{name[:70]} ({'◆' * n})", each) for n, each in systems.items()]
    else:
        forms = [spell.form(name, item.system)]
    if not built_in:
        forms = [each for form in forms for each in with_linked_effects(form, item, at_once=spell.only_gives)]
    return SpellFile(name, forms, spell.publication.title or "")
