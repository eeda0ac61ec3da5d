"""The subcommands."""

# Each is a module here with `main(arguments) -> int`. Without one of these words, `play` runs.
COMMANDS = {
    "run": "advance with no screen, then report or save",
    "identify": "say what a pattern is, or what it becomes",
    "find": "list where a pattern is in a seed",
    "explain": "show why each cell lives or dies",
    "census": "count what random soups leave behind",
    "check": "find where your own Life program goes wrong",
    "patterns": "list the library",
    "rules": "list the rules and grids, or explain one",
}
# The first release took these words for files, and still does if there is such a file.
LATER_COMMANDS = ("rules", "explain", "check", "find")
