"""Checks C files against the structured-style rules that README.md, beside this file, explains.

Usage: python3 check_style.py FILE...

It reads the source as written, without preprocessing, and needs only the standard library.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

MAX_FUNCTION_LINES = 40
MAX_NESTING = 4
JUMPS = {"goto", "continue"}
LEAVING_CALLS = {"exit", "_exit", "_Exit", "quick_exit", "abort", "longjmp", "siglongjmp"}
NOISY_CALLS = {"assert", "perror", "printf", "vprintf", "fprintf", "vfprintf", "puts", "fputs", "putchar"}
LOOPS = {"for", "while", "do"}
ANNOTATIONS = {"__attribute__", "_Alignas", "alignas", "_Pragma"}
TAGS = {"struct", "union", "enum"}
CLOSERS = {"(": ")", "[": "]", "{": "}"}

LEXEME = re.compile(
    r"""(?P<blank> //[^\n]* | /\*.*?\*/ | \\\n | [^\S\n]+ )
      | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' | \w+ | .""",
    re.VERBOSE | re.DOTALL,
)


class Finding(NamedTuple):
    line: int
    text: str


@dataclass
class Token:
    """A word or a symbol. An opening bracket holds all up to its closing one, which is on `last_line`."""

    text: str
    line: int
    last_line: int = 0
    inside: list["Token"] = field(default_factory=list)


@dataclass
class Statement:
    """`if`, `switch`, a loop or a block, with the statements that it controls; or a simple statement."""

    first: Token
    body: list["Statement"] = field(default_factory=list)
    otherwise: list["Statement"] = field(default_factory=list)


class UnreadableError(Exception):
    """Carries the Finding that stops a file from being checked."""


# ---- Reading ----


def tokenize(source: str) -> tuple[list[Token], list[Token]]:
    """The tokens of the code, and those of the preprocessor's lines."""
    code: list[Token] = []
    directives: list[Token] = []
    line, target = 1, code
    for match in LEXEME.finditer(source):
        text = match.group()
        if text == "\n":
            target = code
        elif not match["blank"]:
            target = directives if text == "#" else target
            target.append(Token(text, line))
        line += text.count("\n")
    return code, directives


def nest(tokens: list[Token]) -> list[Token]:
    """Moves what stands between brackets into the opening one."""
    open_brackets = [Token("", 0)]
    for token in tokens:
        if token.text == CLOSERS.get(open_brackets[-1].text):
            open_brackets.pop().last_line = token.line
        elif token.text in CLOSERS.values():
            raise UnreadableError(Finding(token.line, f"unmatched {token.text}"))
        else:
            open_brackets[-1].inside.append(token)
            if token.text in CLOSERS:
                open_brackets.append(token)
    if len(open_brackets) > 1:
        raise UnreadableError(Finding(open_brackets[-1].line, f"unmatched {open_brackets[-1].text}"))
    return open_brackets[0].inside


def flatten(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from flatten(token.inside)


def texts(tokens: list[Token]) -> list[str]:
    return [token.text for token in tokens]


def without_annotations(tokens: list[Token]) -> list[Token]:
    marks = [index for index, token in enumerate(tokens) if token.text in ANNOTATIONS]
    return [token for index, token in enumerate(tokens) if index not in marks and index - 1 not in marks]


def take_through(tokens: list[Token], end: str) -> None:
    while tokens and tokens.pop(0).text != end:
        pass


def parse_block(block: Token) -> list[Statement]:
    tokens = without_annotations(block.inside)
    statements = []
    while tokens:
        statements += take_statement(tokens)
    return statements


def take_statement(tokens: list[Token]) -> list[Statement]:
    """Removes one statement from the front. A label or an empty statement gives none."""
    if not tokens:
        return []
    first = tokens.pop(0)
    statement = Statement(first)
    if first.text == ";" or (
        first.text.isupper() and texts(tokens[:1]) == ["for"]
    ):  # or a macro for a pragma
        return []
    if first.text == "case" or texts(tokens[:1]) == [":"]:
        take_through(tokens, ":")
        return []
    if first.text == "{":
        statement.body = parse_block(first)
    elif first.text == "do":
        statement.body = take_body(tokens)
        take_through(tokens, ";")
    elif first.text in ("if", "switch", "for", "while") or is_loop_macro(first, tokens):
        del tokens[:1]
        statement.body = take_body(tokens)
        if first.text == "if" and texts(tokens[:1]) == ["else"]:
            del tokens[:1]
            statement.otherwise = take_body(tokens)
    else:
        take_through(tokens, ";")
    return [statement]


def is_loop_macro(first: Token, rest: list[Token]) -> bool:
    return first.text.isidentifier() and first.text != "return" and texts(rest[:2]) == ["(", "{"]


def take_body(tokens: list[Token]) -> list[Statement]:
    return parse_block(tokens.pop(0)) if texts(tokens[:1]) == ["{"] else take_statement(tokens)


def top_level_items(tokens: list[Token]) -> Iterator[list[Token]]:
    """Each declaration, which ends in `;`, and each function, which ends in its body."""
    item: list[Token] = []
    for token in without_annotations(tokens):
        item.append(token)
        if token.text == ";" or (texts(item[-2:]) == ["(", "{"] and "=" not in texts(item)):
            yield item
            item = []


# ---- The rules ----


def check_words(tokens: list[Token], *, in_library: bool) -> Iterator[Finding]:
    for index, token in enumerate(tokens):
        is_call = texts(tokens[index + 1 : index + 2]) == ["("]
        if token.text in JUMPS:
            yield Finding(token.line, f"{token.text} is not allowed")
        elif is_call and token.text in LEAVING_CALLS:
            yield Finding(token.line, f"{token.text}() is not allowed: return a status")
        elif is_call and in_library and token.text in NOISY_CALLS:
            yield Finding(token.line, f"{token.text}() in the library, which never prints or aborts")


def check_macros(directives: list[Token]) -> Iterator[Finding]:
    for token in directives:
        if token.text in ("return", "break"):
            yield Finding(token.line, f"{token.text} hidden in a macro")


def check_function(item: list[Token]) -> Iterator[Finding]:
    name, body = item[max(len(item) - 3, 0)], item[-1]
    length = body.last_line - item[0].line + 1
    if length > MAX_FUNCTION_LINES and name.text != "main":
        yield Finding(name.line, f"{name.text} has {length} lines; the limit is {MAX_FUNCTION_LINES}")
    statements = parse_block(body)
    yield from check_returns(body, statements)
    yield from check_flow(statements, depth=0, may_break=False)
    yield from check_statics(body)


def check_returns(body: Token, statements: list[Statement]) -> Iterator[Finding]:
    allowed = statements[-1:]
    if statements and statements[0].first.text == "if" and not statements[0].otherwise:
        allowed += statements[0].body[-1:]
    for token in flatten(body.inside):
        if token.text == "return" and not any(token is statement.first for statement in allowed):
            yield Finding(token.line, "early return: only a leading guard and the last statement may return")


def check_flow(statements: list[Statement], *, depth: int, may_break: bool) -> Iterator[Finding]:
    for statement in statements:
        word, line = statement.first.text, statement.first.line
        if word == "break" and not may_break:
            yield Finding(line, "break is allowed only to leave a switch")
        if depth == MAX_NESTING and (statement.body or word in LOOPS) and word != "{":
            yield Finding(line, f"nested {depth + 1} deep; the limit is {MAX_NESTING}")
        inner = depth if word == "{" else depth + 1
        inner_may_break = word == "switch" or (may_break and word in ("if", "{"))
        yield from check_flow(statement.body, depth=inner, may_break=inner_may_break)
        is_else_if = [other.first.text for other in statement.otherwise] == ["if"]
        yield from check_flow(statement.otherwise, depth=depth if is_else_if else inner, may_break=may_break)


def check_statics(block: Token) -> Iterator[Finding]:
    words = texts(block.inside)
    for index, token in enumerate(block.inside):
        if token.text == "{":
            yield from check_statics(token)
        elif token.text in ("static", "extern") and ";" in words[index:]:
            start = index - 1 if words[index - 1 : index] == ["const"] else index
            yield from check_declaration(without_annotations(block.inside[start : words.index(";", index)]))


def check_declaration(tokens: list[Token]) -> Iterator[Finding]:
    """A variable that outlives a call must be const itself: pointing to const is not enough."""
    words = texts(tokens)
    declares_type = words[:1] and words[0] in TAGS and (len(words) == 2 or words[-1] == "{")
    if not words or "typedef" in words or declares_type:
        return
    type_is_const = "const" in words[: words.index("*") if "*" in words else None]
    for declarator in declarators(tokens):
        if is_mutable(declarator, type_is_const):
            yield Finding(tokens[0].line, "mutable global: make it const, or pass it as an argument")


def declarators(tokens: list[Token]) -> Iterator[list[Token]]:
    """What stands between the commas, less any initializer."""
    part: list[Token] = []
    for token in [*tokens, Token(",", 0)]:
        if token.text == ",":
            yield part[: texts(part).index("=") if "=" in texts(part) else None]
            part = []
        else:
            part.append(token)


def is_mutable(declarator: list[Token], type_is_const: bool) -> bool:
    for token in declarator:
        if token.text == "(" and texts(token.inside[:1]) == ["*"]:
            return is_mutable(token.inside, type_is_const)
    words = texts(declarator)
    if words[-1:] == ["("]:  # a prototype, or a macro such as _Static_assert
        return False
    if "*" in words:
        return "const" not in words[len(words) - words[::-1].index("*") :]
    return not type_is_const


def check_source(source: str, *, in_library: bool = False) -> list[Finding]:
    code, directives = tokenize(source)
    findings = [*check_words(code + directives, in_library=in_library), *check_macros(directives)]
    try:
        for item in top_level_items(nest(code)):
            findings += check_function(item) if item[-1].text == "{" else check_declaration(item[:-1])
    except UnreadableError as error:
        findings.append(error.args[0])
    return sorted(findings)


def check_file(path: Path) -> list[Finding]:
    try:
        source = path.read_text(encoding="utf-8", errors="replace")
    except OSError as error:
        return [Finding(1, f"cannot read: {error.strerror}")]
    return check_source(source, in_library="csrc" in path.parts and "standalone" not in path.parts)


def main(names: list[str]) -> int:
    if not names:
        print("usage: check_style.py FILE...", file=sys.stderr)
        return 2
    lines = [f"{name}:{line}: {text}" for name in names for line, text in check_file(Path(name))]
    for line in lines:
        print(line)
    return 1 if lines else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
