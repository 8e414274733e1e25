import jinja2
import pytest

from app.web.render.bytecode import KeptBytecode
from app.web.render.compiling import Templates


def started(folder, source="{{ name }}!"):
    """What a new server draws, and whether it had to compile the template."""
    compiled = []

    class Counting(Templates):
        def compile(self, *args, **more):
            compiled.append(args)
            return super().compile(*args, **more)

    templates = Counting(loader=jinja2.DictLoader({"a": source}), autoescape=True, bytecode_cache=KeptBytecode(folder))
    return templates.get_template("a").render(name="<Mina>"), bool(compiled)


def test_a_template_is_compiled_again_only_when_it_or_its_compiler_changes(tmp_path, monkeypatch):
    assert [started(tmp_path / "new"), started(tmp_path / "new")] == [("&lt;Mina&gt;!", True), ("&lt;Mina&gt;!", False)]
    assert started(tmp_path / "new", "{{ name }}?") == ("&lt;Mina&gt;?", True)
    monkeypatch.setattr(jinja2, "__version__", "next")
    assert started(tmp_path / "new", "{{ name }}?") == ("&lt;Mina&gt;?", True)


@pytest.mark.parametrize("length", [0, 20, 200])
def test_a_file_that_was_cut_short_is_made_again(tmp_path, length):
    started(tmp_path)
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:length])
    assert [started(tmp_path), started(tmp_path)] == [("&lt;Mina&gt;!", True), ("&lt;Mina&gt;!", False)]


def test_a_folder_that_cannot_be_written_stops_nothing(tmp_path):
    (tmp_path / "file").touch()
    assert started(tmp_path / "file" / "cache") == ("&lt;Mina&gt;!", True)
