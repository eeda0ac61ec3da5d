"""Reads a command line from a table of options, and writes --help from the same table.

Importing argparse and building its parser takes longer than all the rest of `life run glider`.
"""

from __future__ import annotations

import life
from life._console.messages import UsageError
from life._core.calls import kernel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any

HELP_WIDTH = 80
HELP_INDENT = 27


class Option:
    """`spelling` is as --help shows it: "-g, --generations N" takes a value, and "--json" is a switch.

    `convert` turns the value's text into what the command gets, or raises ValueError with the reason. A value
    spelt as choices, as in "--edges torus|dead", must be one of them.
    """

    def __init__(
        self, spelling: str, help: str, convert: Callable[[str], Any] = str, default: Any = None
    ) -> None:
        words = spelling.replace(", ", " ").split()
        self.spelling = spelling
        self.flags = [word for word in words if word.startswith("-")]
        self.value = "" if words[-1] in self.flags else words[-1]
        self.name = self.flags[-1].lstrip("-").replace("-", "_")
        self.help = help
        self.convert = one_of(*self.value.split("|")) if convert is str and "|" in self.value else convert
        self.default = default if self.value else False


def one_of(*choices: str) -> Callable[[str], str]:
    def choose(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(f"{text!r} is not one of {', '.join(choices)}")
        return text.lower()

    return choose


HELP = Option("-h, --help", "show this help")
VERSION = Option("--version", "show the version and the kernel in use")


class Arguments:
    """Each option's value under its last flag's name, and each operand under its own in lower case."""

    def __init__(self, values: dict[str, Any]) -> None:
        self.__dict__.update(values)

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

        def __setattr__(self, name: str, value: Any) -> None: ...


class Command:
    """`name` is as typed, such as "life run". `operand` names its operands, which are None if left out.

    `summary` and `examples` go into --help as they are.
    """

    def __init__(
        self, name: str, summary: str, options: Sequence[Option], examples: Sequence[str], operand: str = ""
    ) -> None:
        self.name = name
        self.summary = summary
        self.options = [*options, HELP, VERSION]
        self.examples = examples
        self.operand = operand

    def parse(self, words: Sequence[str]) -> Arguments:
        """Raises UsageError, or SystemExit once it has answered --help or --version."""
        values = {option.name: option.default for option in self.options}
        operands: list[str] = []
        rest = iter(words)
        for word in rest:
            if word == "--":
                operands.extend(rest)
            elif word.startswith("-") and word != "-":
                option, value = self._read_option(word, rest)
                values[option.name] = value
            else:
                operands.append(word)
        for name in self.operand.lower().split():
            values[name] = operands.pop(0) if operands else None
        if operands:
            raise UsageError(f"unexpected argument {operands[0]!r}: see `{self.name} --help`")
        return Arguments(values)

    def _read_option(self, word: str, rest: Iterator[str]) -> tuple[Option, Any]:
        if word.startswith("--") or word[2:3] == "=":
            flag, attached, text = word.partition("=")
        else:
            flag, attached, text = word[:2], word[2:], word[2:]
        option = self._find(flag, word)
        if option in (HELP, VERSION):
            print(self.help() if option is HELP else f"life {life.__version__} (kernel: {kernel()})")
            raise SystemExit(0)
        if not option.value:
            if attached:
                raise UsageError(f"{flag} takes no value")
            return option, True
        if not attached:
            text = next(rest, "--")
        if not attached and text.startswith("--"):
            raise UsageError(f"{flag} needs a value, as in {flag} {option.value}")
        try:
            return option, option.convert(text)
        except ValueError as error:
            raise UsageError(f"{flag}: {error}") from None

    def _find(self, flag: str, word: str) -> Option:
        by_flag = {flag: option for option in self.options for flag in option.flags}
        if flag in by_flag:
            return by_flag[flag]
        import difflib

        unknown = word.partition("=")[0]
        close = [known for known in by_flag if known.startswith(unknown)]
        close += difflib.get_close_matches(unknown, by_flag, cutoff=0.75)
        way_out = f"did you mean {close[0]}?" if close else f"see `{self.name} --help`"
        raise UsageError(f"unknown option {unknown}: {way_out}")

    def help(self) -> str:
        import textwrap

        *needed, last = self.operand.split() or [""]
        operand = " ".join(["", *needed, f"[{last}]"]) if last else ""
        lines = [f"usage: {self.name}{operand} [options]", "", self.summary.strip("\n"), "", "options:"]
        for option in self.options:
            label = f"  {option.spelling}  ".ljust(HELP_INDENT)
            if len(label) > HELP_INDENT:
                lines.append(label.rstrip())
                label = " " * HELP_INDENT
            lines += textwrap.wrap(
                option.help, HELP_WIDTH, initial_indent=label, subsequent_indent=" " * HELP_INDENT
            )
        return "\n".join([*lines, "", "examples:", *(f"  {example}" for example in self.examples)])
