"""The sweep has a case for all that is public, and a page gets the rows that it shows. Nothing is timed."""

import inspect
import re

import pytest

import life
from bench.sweep.cases import CASES
from bench.sweep.inputs import Input
from bench.tables import PublishingError, chosen
from life._files.saving import EXTENSIONS
from life.cli.arguments import COMMANDS


def public_names():
    for name in life.__all__:
        found = getattr(life, name)
        if not (inspect.isclass(found) and issubclass(found, Exception)):
            yield f"life.{name}"
    yield from (f"search.{name}" for name in life.search.__all__)
    for kind in life.Universe, life.Rule:
        for name, member in vars(kind).items():
            if name[0] != "_" or (name.endswith("__") and name != "__init__" and inspect.isfunction(member)):
                yield f"{kind.__name__}.{name}"
    yield from (f"life {command}" for command in COMMANDS)
    yield from EXTENSIONS.keys() - {".life", ".htm"}  # which are other names
    yield "./game_of_life"


def test_every_public_name_and_command_has_a_case():
    names = "\n".join(case.name for case in CASES)
    assert [name for name in public_names() if not re.search(rf"{re.escape(name)}\b", names)] == []


@pytest.mark.parametrize("side", ["call", "yardstick"])
def test_cases_ask_only_for_what_an_input_has(side):
    calls = [case.call if side == "call" else case.yardstick.call for case in CASES]
    asked = {name for call in calls for name in inspect.signature(call).parameters}
    assert asked <= set(dir(Input))


def test_a_page_gets_each_of_its_rows_from_exactly_one_measurement():
    shown = "### Shown\n\n| Workload | Ratio |\n|---|---|\n| b | 1 |\n| a |\n"
    measured = {"One": [["a", "2"], ["c", "3"]], "Two": [["b", "4"]]}
    assert chosen(shown, measured) == {"Shown": [["b", "4"], ["a", "2"]]}
    assert chosen("", measured) == measured
    for wrong in {"One": measured["One"]}, measured | {"Three": [["b", "5"]]}:
        with pytest.raises(PublishingError, match=r"manual: b$"):
            chosen(shown, wrong)
