"""Runs the manual: the examples in README.md and docs/, the docstrings, and the notebook.

A page's fenced blocks run in order, in one scratch folder with patterns/, materials/ and ./game_of_life.

pycon    a doctest
python   must not fail
c        must compile against the library, and print what the comment on its `puts` says
console  each `$ command` must print the lines below it, where ... stands for anything
sh       each command that uses our two programs must succeed; one that plays gets a terminal, and then `q`

A picture that a page's examples write into docs/ must be the one that is there.
`<!-- not run: REASON -->` above a block leaves it out.
"""

import doctest
import os
import re
import shutil
import sys
from operator import attrgetter
from pathlib import Path

import nbclient
import nbformat
import pytest
from PIL import Image, ImageSequence
from support.programs import GAME_OF_LIFE, PATIENCE, PATTERNS, ROOT, build_c_program, run
from support.terminal import Terminal
from traitlets.config import Config

import life

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
USERS_PAGES = [page for page in PAGES if page.stem not in ("architecture", "performance")]
BLOCK = re.compile(r"^(<!-- not run: .*? -->\n+)?```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
OUR_PROGRAM = re.compile(r"(?:^|[|&;] *)(?:\w+=\S+ )*(life|python3? -m life|\./game_of_life)(?= |$)(.*)")
NO_SCREEN = re.compile(
    r"^ (run|identify|find|explain|check|census|search|patterns)\b|--(help|version|last|step)|[|>]"
)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    shutil.copytree(PATTERNS, tmp_path / "patterns")
    shutil.copytree(ROOT / "materials", tmp_path / "materials")
    (tmp_path / "docs").mkdir()
    (tmp_path / "game_of_life").symlink_to(GAME_OF_LIFE[0])
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    return tmp_path


def run_doctest(text, names, title):
    test = doctest.DocTestParser().get_doctest(text, names, title, title, 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed == 0
    names.update(test.globs)


def our_part(command):
    """The command less its comment and any set-up such as `make &&`; nothing if it is not one of ours."""
    steps = re.sub(r"\s+# .*", "", command).split(" && ")
    return " && ".join(step for step in steps if OUR_PROGRAM.search(step))


def run_transcript(text, folder):
    for entry in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, _, expected = entry.partition("\n")
        found = run(["sh", "-c", f"exec 2>&1; {command}"], cwd=folder).stdout
        assert doctest.OutputChecker().check_output(expected, found, FLAGS), f"$ {command}\n{found}"


def run_command(line, folder):
    command = our_part(line)
    if not command:
        return
    if NO_SCREEN.search(OUR_PROGRAM.search(command)[2]):
        result = run(["sh", "-c", command], cwd=folder)
        assert result.returncode == 0, f"$ {command}\n{result.stderr}"
        return
    with Terminal(["sh", "-c", command], cwd=folder) as terminal:
        terminal.wait_for(lambda: re.search(r"(?i)\bgen", terminal.text) or terminal.exit_status is not None)
        terminal.send("q")
        assert terminal.wait_for_exit() == 0, f"$ {command}\n{terminal.text}"


def run_c_program(text, folder):
    (folder / "example.c").write_text(text)
    assert run([build_c_program("example.c", folder)]).stdout == re.search(r"puts.*// (.*\n)", text)[1]


def what_it_shows(picture):
    """Pixels rather than bytes, which differ between versions of Pillow."""
    if picture.suffix == ".svg":
        return picture.read_text(encoding="utf-8")
    with Image.open(picture) as image:
        return [frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(image)]


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_examples_run(page, scratch):
    names = {"life": life}
    for left_out, language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if left_out:
            continue
        if text.startswith(">>> "):
            run_doctest(text, names, page.name)
        elif language == "python":
            exec(text, names)
        elif language == "c":
            run_c_program(text, scratch)
        elif text.startswith("$ "):
            run_transcript(text, scratch)
        elif language in ("sh", "bash", "shell"):
            for line in text.replace("\\\n", "").splitlines():
                run_command(line, scratch)
    for picture in (scratch / "docs").iterdir():
        is_current = what_it_shows(picture) == what_it_shows(ROOT / "docs" / picture.name)
        assert is_current, f"docs/{picture.name} is not what its command makes"


@pytest.mark.parametrize("page", USERS_PAGES, ids=lambda page: page.name)
def test_a_page_shows_a_checked_example_before_any_table(page):
    opening = page.read_text(encoding="utf-8").split("\n|")[0]
    assert any(
        text.startswith(("$ ", ">>> ")) for left_out, _, text in BLOCK.findall(opening) if not left_out
    )


@pytest.mark.parametrize("page", USERS_PAGES, ids=lambda page: page.name)
def test_a_page_for_users_names_no_private_module(page):
    assert not re.findall(r"\blife\._[a-z]\w*", page.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "page", [*PAGES, *sorted(ROOT.glob("materials/*.md"))], ids=lambda page: str(page.relative_to(ROOT))
)
def test_a_pages_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"


@pytest.mark.parametrize(
    "name", ["__doc__", *life.__all__, *(f"search.{name}" for name in life.search.__all__)]
)
def test_a_public_name_is_documented_and_its_examples_run(name, scratch):
    text = life.__doc__ if name == "__doc__" else attrgetter(name)(life).__doc__
    assert text
    run_doctest(text, {"life": life}, name)


def test_the_notebook_runs_and_shows_pictures(scratch):
    notebook = nbformat.read(ROOT / "docs/example.ipynb", as_version=4)
    # Over TCP the kernel's ports are chosen before they are bound, and another test could take one.
    sockets = Config(KernelManager={"transport": "ipc"})
    nbclient.execute(notebook, cwd=str(scratch), config=sockets, startup_timeout=PATIENCE)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert {"image/png", "text/html"} <= {kind for output in outputs for kind in output.get("data", {})}


def test_the_gif_is_small():
    assert (ROOT / "docs/gun.gif").stat().st_size < 300_000
