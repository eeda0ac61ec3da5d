"""Times every public call and command beside a yardstick, and prints the worst ratios first."""

import argparse

from bench.sweep.timing import SECONDS_PER_ROW, rows_of


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.sweep", description=__doc__)
    parser.add_argument(
        "words", nargs="*", metavar="WORD", help="only the rows whose names have one of these"
    )
    parser.add_argument("--seed", type=int, help="draw the inputs of an earlier run")
    parser.add_argument("--seconds", type=float, default=SECONDS_PER_ROW, help="to spend on each row")
    options = parser.parse_args()
    rows = rows_of(options.words, options.seed, options.seconds)
    if not rows:
        parser.error("no row has such a name")
    for row in rows:
        print(f"{row.ratio:8.2f} {row.target():5} {row.workload:62} {row.ours!s:>9}  {row.theirs}")


if __name__ == "__main__":
    main()
