"""Scripts are served with all that they import."""

import re

from app.web.render.assets import FILES, STATIC_URL
from app.web.render.bundles import bundle


def test_a_bundle_has_each_module_once_and_after_those_that_it_imports():
    files = {
        "js/a.js": b'import { c as d } from "./tools/b.js";\nimport "./e.js";\nexport async function a() {}',
        "js/tools/b.js": b'import "../e.js"; // first\nexport const c = 1;',
        "js/e.js": b"",
    }
    text = bundle("js/a.js", files).decode()
    assert re.findall(r'\["js/(.*)"\] \?\?=', text) == ["e.js", "tools/b.js", "a.js"]
    assert 'const { c: d } = $modules["js/tools/b.js"];' in text
    assert text.endswith('export const { a } = $modules["js/a.js"];\n')


def test_every_script_is_written_so_that_it_can_be_bundled(client):
    """A browser would refuse the import of a name that is not exported, but in a bundle it is only undefined."""
    for name in (name for name in FILES if name.startswith("js/")):
        text = client.get(f"{STATIC_URL}/{name}").text
        assert len(re.findall(r"^(?:import|export) ", text, re.MULTILINE)) == 1, name
        exports = dict(re.findall(r'^\$modules\["(\S+)"\] \?\?=.*?^return \{(.*?)\};', text, re.MULTILINE | re.DOTALL))
        for names, module in re.findall(r'^const \{([^}]*)\} = \$modules\["(\S+)"\]', text, re.MULTILINE):
            assert set(re.findall(r"(?<!: )\b\w+", names)) <= set(re.findall(r"\w+", exports[module])), name
