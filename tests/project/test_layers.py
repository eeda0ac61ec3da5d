"""A folder uses only those below it, and no files use each other in a circle."""

import ast
import re
from graphlib import TopologicalSorter

import pytest
from support.programs import ROOT, library_objects, require, run

from life._binding.calls import lib
from life._web import module

CSRC = ROOT / "csrc"
PUBLIC_HEADERS = {CSRC / "game_of_life.h", *CSRC.glob("life_*.h")}

# From the top down.
C_LAYERS = """
    standalone web search census analysis edit formats arrays universe engines kernels rules game_of_life
    cells base
"""
PYTHON_LAYERS = """
    __main__ cli player __init__ search _sat _census _check _arrays _universe _files _web _pictures _analysis
    _operands _ndarrays _foreign _library _symmetries _paths _binding _geometry _system _errors _native
"""


def c_unit(path):
    """A source file and its header are one unit, such as `base/list`."""
    return path.relative_to(CSRC).with_suffix("").as_posix()


def c_includes():
    for path in sorted(set(CSRC.rglob("*.[ch]")) - PUBLIC_HEADERS):
        for name in re.findall(r'^#include "(.*)"', path.read_text(encoding="utf-8"), re.MULTILINE):
            included = path.parent / name if (path.parent / name).exists() else CSRC / name
            if included not in PUBLIC_HEADERS:
                yield c_unit(path), c_unit(included)


def c_calls():
    """From the objects, since a header may declare what another file defines."""
    sources = {str(built): c_unit(source) for source, built in library_objects().items()}
    listing = run([require("nm"), "-A", "-P", "-g", *sources]).stdout
    symbol = r"^(.*): _?(\S+) (\w)"  # macOS puts an underscore before every name
    symbols = [(sources[row[0]], *row[1:]) for row in re.findall(symbol, listing, re.MULTILINE)]
    homes = {name: unit for unit, name, kind in symbols if kind != "U"}
    assert homes["life_create"] == "universe/universe"
    return [(unit, homes[name]) for unit, name, kind in symbols if kind == "U" and name in homes]


def python_unit(name):
    """A module's path in the package, such as `_binding/handle`; None for any other name."""
    stem = ROOT.joinpath(*name.split("."))
    paths = [stem / "__init__.py", stem.with_suffix(".py"), stem.with_suffix(".pyi")]
    found = [path for path in paths if name.partition(".")[0] == "life" and path.exists()]
    return found[0].relative_to(ROOT / "life").with_suffix("").as_posix() if found else None


def python_imports():
    """Those inside functions, and those for the type checker, count too."""
    for path in sorted((ROOT / "life").rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
                package = getattr(node, "module", None)
                used = python_unit(f"{package}.{alias.name}") or python_unit(package or alias.name)
                if used:
                    yield path.relative_to(ROOT / "life").with_suffix("").as_posix(), used


def layer_of(unit):
    return unit.partition("/")[0]


@pytest.fixture(scope="module")
def uses():
    found = {"C": [*c_includes(), *c_calls()], "Python": list(python_imports())}
    return {language: {(a, b) for a, b in pairs if a != b} for language, pairs in found.items()}


@pytest.mark.parametrize(
    ("language", "layers"), [("C", C_LAYERS), ("Python", PYTHON_LAYERS)], ids=["C", "Python"]
)
def test_nothing_uses_a_layer_above_it(uses, language, layers):
    depth = layers.split().index
    assert {layer_of(unit) for pair in uses[language] for unit in pair} == set(layers.split())
    assert [(a, b) for a, b in uses[language] if depth(layer_of(b)) < depth(layer_of(a))] == []


@pytest.mark.parametrize("language", ["C", "Python"])
def test_there_is_no_circle(uses, language):
    sorter = TopologicalSorter()
    for user, used in uses[language]:
        sorter.add(user, used)
    assert list(sorter.static_order())  # or CycleError names the files


@pytest.mark.parametrize("front_end", ["standalone", "web"])
def test_a_front_end_includes_only_public_headers(front_end):
    assert {layer_of(b) for a, b in c_includes() if layer_of(a) == front_end} == {front_end}


def public_functions():
    texts = [re.sub(r"//.*", "", header.read_text(encoding="utf-8")) for header in PUBLIC_HEADERS]
    return set(re.findall(r"\b(life_\w+)\((?!\*)", "".join(texts)))


def test_cffi_binds_the_public_headers_and_nothing_else():
    assert {name for name in dir(lib) if not name.startswith(("LIFE_", "python_"))} == public_functions()


def test_the_page_binds_only_its_own_calls_and_public_ones():
    assert set(module.LIBRARY_CALLS) - public_functions() == {"malloc", "free"}


@pytest.mark.parametrize("engine", ["bytes", "field", "hashlife", "tiles"])
def test_an_engine_is_reached_only_through_its_table(uses, engine):
    folder = f"engines/{engine}/"
    assert {b for a, b in uses["C"] if b.startswith(folder) and not a.startswith(folder)} == {
        folder + "table"
    }


def test_only_the_binding_touches_cffi():
    sources = (ROOT / "life").rglob("*.py")
    users = [
        path for path in sources if re.search(r"import.*\b(ffi|lib)\b", path.read_text(encoding="utf-8"))
    ]
    assert {path.parent.name for path in users} == {"_binding"}


@pytest.mark.parametrize("top", ["csrc", "life", "tests"])
def test_the_manual_names_every_folder(top):
    manual = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    sources = [*(ROOT / top).rglob("*.[ch]"), *(ROOT / top).rglob("*.py")]
    assert {path.parent.name for path in sources if f"{path.parent.name}/" not in manual} == set()


def test_only_one_package_knows_the_operating_system():
    modules = "ctypes|fcntl|msvcrt|platform|pty|resource|select|shlex|termios|tty"
    calls = r"name|isatty|f?chown|fork|register_at_fork|sched_\w+|killpg|openpty"
    knowing = re.compile(rf"sys\.platform|import ({modules})\b|os\.({calls})\b|signal\.SIG(?!INT|TERM|_)")
    users = [path for path in ROOT.glob("life/**/*.py") if knowing.search(path.read_text(encoding="utf-8"))]
    assert {path.parent.name for path in users} == {"_system"}
