"""The structured-style check, on code that breaks each rule and on code that only looks as if it did."""

import sys

import pytest
from support.programs import ROOT, run

CHECKER = (sys.executable, ROOT / "materials" / "check_style.py")


def function(body):
    return f"int f(int a) {{\n{body}\n}}\n"


def function_of_lines(count):
    return function("a++;\n" * (count - 3) + "return a;")


BROKEN = {
    "41 lines": (function_of_lines(41), 1, "f has 41 lines"),
    "signature counts": ("static\n" + function_of_lines(40), 2, "f has 41 lines"),
    "late guard": (function("a++;\nif (a) { return 1; }\nreturn 0;"), 3, "early return"),
    "second guard": (function("if (a) return 1;\nif (!a) return 2;\nreturn 0;"), 3, "early return"),
    "guard with else": (function("if (a) { return 1; } else { a++; }\nreturn 0;"), 2, "early return"),
    "return in a loop": (function("while (a) { return 1; }\nreturn 0;"), 2, "early return"),
    "return in a macro": ("#define TRY(x) \\\n if (x) return 1\n", 2, "return hidden in a macro"),
    "five deep": (
        function("if (a) { for (;;) { while (a) { do {\nif (a) {a++;} } while (a); }}}"),
        3,
        "5 deep",
    ),
    "five deep, unrolled": (function("UNROLLED for (;;) { if (a) if (a) if (a)\nif (a) a++; }"), 3, "5 deep"),
    "five deep, no braces": (function("if (a) if (a) if (a) if (a)\nif (a) a++;"), 3, "5 deep"),
    "five deep in else": (function("if (a) {} else { a++; if (a) if (a) if (a)\nif (a) a++; }"), 3, "5 deep"),
    "goto": (function("goto end;\nend: return 0;"), 2, "goto"),
    "goto in a macro": ("#define FAIL goto end\n", 1, "goto"),
    "continue": (function("while (a) { continue; }"), 2, "continue"),
    "exit": (function("exit (1);"), 2, "exit()"),
    "_Exit": (function("_Exit(1);"), 2, "_Exit()"),
    "longjmp": (function("longjmp(a, 1);"), 2, "longjmp()"),
    "break in a loop": (function("while (a) { if (a) { break; } }"), 2, "break"),
    "break in a loop in a switch": (function("switch (a) { case 1: for (;;) { break; } }"), 2, "break"),
    "break in a loop macro": (function("switch (a) { case 1: EACH(a) { break; } }"), 2, "break"),
    "global": ("int count;", 1, "mutable global"),
    "initialized global": ("static int count = f(1);", 1, "mutable global"),
    "global array": ("static char buffer[2 * sizeof(int)];", 1, "mutable global"),
    "global struct": ("struct { const int a; } state;", 1, "mutable global"),
    "global with an attribute": ("int count __attribute__((unused));", 1, "mutable global"),
    "pointer to const": ('static const char *names[] = {"a"};', 1, "mutable global"),
    "second declarator": ("const int a = 1, *b;", 1, "mutable global"),
    "function pointer": ("static void (*hook)(const int a);", 1, "mutable global"),
    "static local": (function("if (a) {\nstatic int calls = 0; }"), 3, "mutable global"),
    "unmatched brace": ("int f(void) {\n", 1, "unmatched {"),
}

SOUND = {
    "40 lines": function_of_lines(40),
    "a long main": function_of_lines(60).replace("int f(", "int main("),
    "leading guard": function("if (a) { a++; return a; }\nreturn 0;"),
    "compound literal": function("a = (point){1, 2}.x;\nreturn (point){1, 2}.y;"),
    "four deep": function("if (a) { for (;;) { while (a) { if (a) { int b[] = {1}; } } } }"),
    "else-if chain": function("if (a) { a++; }" + " else if (a) { a--; }" * 6),
    "switch": function("for (;;) { switch (a) { case 1: { if (a) { break; } break; } default: break; } }"),
    "comments and strings": function('// goto\n/* exit(1) { */ puts("continue \\" }"); return \'{\';'),
    "constants": 'static const int a[] = {1, 2};\nconst char *const b = "";\nextern const table c;',
    "constant function pointer": "static void (*const hook)(int a) = f;",
    "static constant": function("static const int b = 1; return b;"),
    "types": "typedef struct { int a; } t;\nstruct s;\nstruct s { int a; };\nenum { A, B };",
    "prototypes": 'char *f(int a);\n__attribute__((cold)) void g(void);\n_Static_assert(1, "one");',
}


def check(folder, source, name="sample.c"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(source)
    return run([*CHECKER, name], cwd=folder)


@pytest.mark.parametrize(("source", "line", "words"), BROKEN.values(), ids=BROKEN)
def test_a_broken_rule_is_one_finding(tmp_path, source, line, words):
    result = check(tmp_path, source)
    (finding,) = result.stdout.splitlines()
    assert result.returncode == 1
    assert finding.startswith(f"sample.c:{line}: ")
    assert words in finding


@pytest.mark.parametrize("source", SOUND.values(), ids=SOUND)
def test_sound_code_passes(tmp_path, source):
    result = check(tmp_path, source)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


@pytest.mark.parametrize("call", ['printf("a");', "assert(a);"])
def test_only_the_library_must_be_silent(tmp_path, call):
    assert "never prints or aborts" in check(tmp_path, function(call), "csrc/plane/a.c").stdout
    assert check(tmp_path, function(call), "csrc/standalone/a.c").returncode == 0


def test_checking_nothing_is_a_failure():
    assert run(CHECKER).returncode == 2
    assert run([*CHECKER, "missing.c"]).returncode == 1
