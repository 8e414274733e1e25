"""A script and all that it imports, as one file. A request for each module took longer than running them all.

It knows only `import "./a.js"`, `import { a, b as c } from "./a.js"`, `export const` and `export function`.
"""

import posixpath
import re
from collections.abc import Mapping

_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|function|async function) (\w+))", re.MULTILINE)


def _exports(source: str) -> str:
    return f"{{ {', '.join(_EXPORT.findall(source))} }}"


def bundle(entry: str, files: Mapping[str, bytes]) -> bytes:
    """The modules run in the browser's own order. One that is in several of a page's bundles runs once."""
    modules: dict[str, str] = {}

    def add(name: str) -> str:
        def link(statement: re.Match[str]) -> str:
            other = add(posixpath.normpath(posixpath.join(posixpath.dirname(name), statement[2])))
            return f"const {statement[1].replace(' as ', ': ')} = {other};" if statement[1] else ""

        module = f'$modules["{name}"]'
        if name not in modules:
            source = files[name].decode()
            body = _EXPORT.sub("", _IMPORT.sub(link, source))
            modules[name] = f"{module} ??= (() => {{\n{body}\nreturn {_exports(source)};\n}})();\n"
        return module

    last = f"export const {_exports(files[entry].decode())} = {add(entry)};\n"
    return "".join(("const $modules = (globalThis.$modules ??= {});\n", *modules.values(), last)).encode()
