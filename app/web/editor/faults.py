"""A field's path in the words of the forms, for an error that a browser shows."""

from app.encounter.text.facts import plain
from app.encounter.text.sheet_changes import SHEET_FIELDS
from app.errors import FieldPath, Problem, dotted
from app.i18n import N_, _
from app.web.editor import wording

THEN = " \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK} "
_LABELS = SHEET_FIELDS | wording.FIELDS | {
    "ability": "", "sheet": "", "query": "", "path": "", "kind": N_("Type"), "text": N_("Text"), "die": N_("d20"),
    "flat_die": N_("Flat check"), "height": N_("Height"), "width": N_("Width"), "elevation": N_("Height (ft)"),
    "mask": N_("Name that players see"), "light": N_("Light (ft)"), "group": N_("Weapon group"),
    "trigger": N_("Trigger"), "fast_healing": N_("Fast healing"), "regeneration": N_("Regeneration"),
    "deactivated_by": N_("Deactivated by"), "ranks": N_("Proficiency ranks"), "squares": N_("Squares across"),
    "hazard": N_("Damage a square"), "more_damage": N_("More damage"), "q": N_("Search the library"),
    "creature": N_("Creature"), "target": N_("The target"), "source": N_("Made by"), "save": N_("The target's save"),
    "initiative": N_("Initiative"), "action": N_("Name"), "at": N_("Square"),
}  # fmt: skip


def _in_words(path: FieldPath) -> str:
    """Pydantic's path also names kinds of step and members of unions, which no form shows."""
    labels: list[str] = []
    for before, step in zip((None, *path), path, strict=False):
        if isinstance(step, int):
            labels[-1:] = [" ".join([*labels[-1:], str(step + 1)])]
        elif isinstance(before, int) and step in wording.KINDS and step != path[-1]:
            continue
        elif step in _LABELS:
            labels.append(_(_LABELS[step]))
        elif "[" not in step and step not in ("int", "str", "constrained-int", "constrained-str"):
            labels.append(plain(step).capitalize())
    return THEN.join(dict.fromkeys(filter(None, labels)))


def for_people(problem: Problem) -> dict[str, str]:
    """What an error's body has beside its message, if that names a field by its path."""
    if not problem.path:
        return {}
    where = _in_words(problem.path)
    return {"in_words": problem.message.replace(f"{dotted(problem.path)}: ", where and f"{where}: ", 1)}
