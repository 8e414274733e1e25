"""What import-linter cannot check about how the code is laid out."""

import ast
import pkgutil
import re
from collections import defaultdict
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

from app.rules.value import Value

ROOT = Path(__file__).parents[1].resolve()
_IMPORT = re.compile(r"""\b(?:from|import)\s*\(?\s*["'](\.\.?/[^"']+)["']""")
_TYPE_NAME = re.compile(r"[A-Z][a-z]\w*")


def test_no_scripts_import_one_another_in_a_ring():
    imports = {
        script: {(script.parent / name).resolve() for name in _IMPORT.findall(script.read_text(encoding="utf-8"))}
        for script in (ROOT / "static/js").rglob("*.js")
    }
    assert ROOT / "static/js/net.js" in imports[ROOT / "static/js/table.js"]
    TopologicalSorter(imports).prepare()  # raises with the ring, if there is one


def _types_named_in(module):
    for statement in ast.parse(module.read_text(encoding="utf-8")).body:
        match statement:
            case ast.ClassDef(name) | ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                if _TYPE_NAME.fullmatch(name):
                    yield name


def test_no_two_types_of_the_encounter_and_the_rules_share_a_name():
    homes = defaultdict(list)
    for module in (*(ROOT / "app/encounter").rglob("*.py"), *(ROOT / "app/rules").rglob("*.py")):
        for name in _types_named_in(module):
            homes[name].append(module.relative_to(ROOT).as_posix())
    assert {"Creature", "Degree"} <= homes.keys()
    assert {name: modules for name, modules in homes.items() if len(modules) > 1} == {}


def _descendants(model):
    for each in model.__subclasses__():
        yield each
        yield from _descendants(each)


def test_no_field_states_a_bound_that_its_type_states_too():
    """Pydantic keeps only the type's, even if the field's is the stricter."""
    for package in ("encounter", "library"):
        for module in pkgutil.walk_packages([str(ROOT / "app" / package)], f"app.{package}."):
            import_module(module.name)
    bounds = {
        f"{model.__name__}.{name}": [
            type(each) for each in field.metadata if type(each).__module__ == "annotated_types"
        ]
        for model in _descendants(Value)
        for name, field in model.model_fields.items()
    }
    assert bounds["FoundryScene.width"]
    assert [name for name, kinds in bounds.items() if len(kinds) > len(set(kinds))] == []
