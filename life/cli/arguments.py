"""The command line: the subcommands, and argparse with one-line errors."""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NoReturn

import life
from life.cli.console import UsageError

# Each is a module here, with `make_parser()` and `main(words)`. Without one of these words, `play` runs.
COMMANDS = {
    "run": "advance with no screen, then report or save",
    "identify": "say what a pattern is, or what it becomes",
    "find": "list where a pattern is in a seed",
    "explain": "show why each cell lives or dies",
    "census": "count what random soups leave behind",
    "search": "find parents, oscillators, spaceships and still lifes",
    "check": "find where your own Life program goes wrong",
    "patterns": "list the library",
    "rules": "list the rules and grids, or explain one",
}


class _Remembered(argparse.Action):
    """Stores an option's value, or True for a switch, and keeps its words in the namespace's `typed`."""

    def __call__(
        self, parser: argparse.ArgumentParser, options: argparse.Namespace, text: Any, flag: str | None = None
    ) -> None:
        flag = self.option_strings[0]
        if self.nargs == 0:
            value, options.typed[flag] = True, [flag]
        elif text == []:  # what argparse makes of `--rule=--`, before 3.13
            parser.error("`--` ends the options, and is no value")
        else:
            try:
                value, options.typed[flag] = self.const(text), words_for(flag, text)
            except ValueError as error:
                raise argparse.ArgumentError(self, str(error)) from None
        setattr(options, self.dest, value)


def words_for(flag: str, value: str) -> list[str]:
    return [f"{flag}={value}"] if value.startswith("--") else [flag, value]


class Parser(argparse.ArgumentParser):
    """`usage` is a command and its operands, such as "life find PATTERN [SEED]". One left out is None.
    One that ends in dots, such as `[FILE...]`, is a list of all that are left.

    What it parses also has `typed`: the words of each option that was given, under its first flag.
    """

    def __init__(self, usage: str, summary: str, examples: Sequence[str]) -> None:
        super().__init__(
            prog=" ".join(filter(str.islower, usage.split())),
            usage=f"{usage} [options]",
            description=summary,
            epilog="\n  ".join(["examples:", *examples]),
            # Each option makes a formatter, and finding the terminal's width would import shutil.
            formatter_class=partial(argparse.HelpFormatter, width=80),
            allow_abbrev=False,
        )
        self._operands = [word.strip("[]").lower() for word in usage.split() if word.isupper()]
        self.flags = {"-h": "", "--help": ""}  # with the name of its value, for each that takes one
        self.switch("--version", "show the version and the kernel in use")

    def switch(self, flag: str, help: str) -> None:
        self.add_argument(flag, action=_Remembered, nargs=0, default=False, help=help)
        self.flags[flag] = ""

    def option(
        self,
        flags: str,
        value: str,
        help: str,
        convert: Callable[[str], object] = str,
        default: object = None,
    ) -> None:
        """`convert` may raise ValueError, with the reason."""
        self.add_argument(
            *flags.split(), action=_Remembered, const=convert, metavar=value, help=help, default=default
        )
        self.flags |= dict.fromkeys(flags.split(), value)

    def choice(self, flag: str, choices: str, help: str, default: str | None = None) -> None:
        """`choices` are as --help shows them, such as "torus|dead"."""
        self.option(flag, choices, help, one_of(*choices.split("|")), default)

    def parse(self, words: Sequence[str]) -> argparse.Namespace:
        """Raises UsageError, or SystemExit once it has answered --help or --version.

        The operands are what argparse leaves. Before 3.12, it loses an optional one that follows an option.
        """
        end = words.index("--") if "--" in words else len(words)
        attached = self._with_values_attached(words[:end])
        options, operands = self.parse_known_args(attached, argparse.Namespace(typed={}))
        if options.version:
            from life._binding.calls import kernel  # here, so that `main` can report a core that is not built

            print(f"life {life.__version__} (kernel: {kernel()})")
            self.exit()
        for word in operands:
            if word.startswith("-") and word != "-":
                self._refuse_unknown(word.partition("=")[0])
        operands += words[end + 1 :]
        for name in self._operands:
            if name.endswith("..."):
                setattr(options, name.rstrip("."), operands)
                operands = []
            else:
                setattr(options, name, operands.pop(0) if operands else None)
        if operands:
            self.error(f"unexpected argument {operands[0]!r}: see `{self.prog} --help`")
        return options

    def format_help(self) -> str:
        self.formatter_class = argparse.RawDescriptionHelpFormatter
        return super().format_help()

    def error(self, message: str) -> NoReturn:
        raise UsageError(message.removeprefix("argument "))

    def _with_values_attached(self, words: Sequence[str]) -> list[str]:
        """As `--at=-1,1`, since argparse takes a word that starts with a minus for an option."""
        attached, rest = [], iter(words)
        for word in rest:
            if self.flags.get(word):
                value = next(rest, "--")
                if value.startswith("--"):
                    self.error(f"{word} needs a value, as in {word} {self.flags[word]}")
                word = f"{word}={value}"
            attached.append(word)
        return attached

    def _refuse_unknown(self, flag: str) -> NoReturn:
        import difflib  # slow to import, and only a mistake needs it

        close = [known for known in self.flags if known.startswith(flag)]
        close += difflib.get_close_matches(flag, self.flags, cutoff=0.75)
        advice = f"did you mean {close[0]}?" if close else f"see `{self.prog} --help`"
        self.error(f"unknown option {flag}: {advice}")


def one_of(*choices: str) -> Callable[[str], str]:
    """Unlike argparse's `choices`, it takes any case."""

    def choose(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(f"{text!r} is not one of {', '.join(choices)}")
        return text.lower()

    return choose
