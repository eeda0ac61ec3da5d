"""Writes the fuzzers' first inputs into a folder for each: seeds, rules, tables and checkpoints."""

import sys
import warnings
from contextlib import closing
from pathlib import Path

import life
from life import _library as library
from life._binding.rules import parse_rule
from life.search.rows import ships

FORMATS = ("board", "rle", "cells", "life105", "life106", "mc")
RULES = (
    *("B3/S23", "23/36:T30,20", "Day & Night:P40,9", "LifeHistory", "b2s", "345/2/4:K9*,9", "B013568/S01"),
    *("B2-a/S12:K8*+1,9", "b2ein3cijn4cnrwy5cnq6e_s1c2-ai3acny4anqy5c6ek8:C7,5", "tlife:S9"),
    *("B2/S34H:T9+2,5", "B13/S012V:T5,9-2", "w30:T0,9", "Rule 110:P9,0", "MAPHmlphg==:K4,6*"),
    *("B3/S23:T1000000,1000000", "345/2/4:K2000000000*+1,2000000000", "B0/S8:T2000000000-1999999999,9"),
    *("MAP" + "Fi" * 11, "MAP" + "g/+9" * 21 + "AA"),
    *(
        "g4b2s345h",
        "B2/S345/C200:P9,7",
        "MAPHmlphg/3",
        "B36/S23Super",
        "B2/S34HInvestigator",
        "Nobili32",
        "Bosco",
    ),
    *(
        "R2,C3,M1,S3..9,B4..5,NC:T9,9",
        "5,34,45,34,58",
        "R2,C0,S2-4,7,B0,5-6,N+",
        "R1,C0,S2,B3,N@A5L",
        "R3,C0,S,B4,NL",
    ),
    *("R1,C3,S1-9,B2,NW1A2304F21,012H", "R2,C0,M1,S9-30,B8-12,NG:P0,9"),
    *(
        "B2o/S2-m34H:K6*,6",
        "b1s12ht",
        "B456/S34xL:T8,6",
        "g3b4s34lv",
        "B01/S1LE",
        "r5b34t45s34t58",
        "History",
    ),
    *("g3r2b000030s00002ez", "Faders", "9:43 at Knight:T9,9", "hexlife", "M0,8,4,3", "3D4..7/4"),
    *(
        "B3/S23|B2-a/S1:S8",
        "Life|2x2History",
        "/2/3|3/3/3:P9,0",
        "R2,C0,S5,B7|R1,C0,S1,B1,NN",
        "B4/S3L|B1/S1LR",
    ),
    *("NW1,NN-2,WW32,ME3,HI4,RS0,RS5,RB3,RB6", "WeightedGen,C4,SW0;2;0;1,PW1;9;1;-1;1;1;1;1,RS,RB4;6"),
)
TYPED = (
    "3\n3 13\n4, 14\n(5, 15)\n-1 -1\n",
    "A title\n3 4\n0 1 0 0\n0 0 1 0\n1 1 1 0\n",
    '"0";"1"\n"1";"1"\n"1";"0"\n',
    "[[0.0, 1.0e+00, 0.0], [1.0, 1.0, 0.0]]",
    "g = array([[False,  True,\n  True],  # one\n [ True, False, True]], dtype=bool)",
    "# x y\n[[3, 4],\n (5, 6)]\n",
    ",0,1,2\n0,TRUE,FALSE,TRUE\n1,FALSE,FALSE,TRUE\n",
    "Generation 3, population 2\n # #\n",
    "   A B C\n  +---+\n0 |X| |X|\n  +---+\n1 | |X|X|\n2 |X|X| |\n",
    "*******\n*🟩  🟩🟩*\n*  🟩\ufe0f  *\n*******\n",
    "\x1b[H\x1b[32mRow 1: [][] .\x1b[0m\nRow 2:  .[][]\nRow 3: [] .[]\n",
    "┌─┐\n│## .. ##│\n['#', ' ', '#']\n[X][ ][X]\n",
    "x = 3, y = 1, rule = LifeSuper\n.ApA$2B!",
    "[M2]\n#R LifeHistory\n1 1 2 0 3\n2 0 1 0 0\n3 0 0 2 0\n4 0 0 0 3\n",
    "x = 3, y = 2, rule = 345/2/256:T9,9\n.2AyO$pAB!",
    f"#C Rule: E170\nx = 3, y = 1, rule = MAP{'AP8A/wD/' * 10}AP8A/w:T5,2\n3o!",
    "#C Rule: E45:T4,4\n3o!",
    "x = 2, y = 1, rule = T:T70,3\nAB!\n@RULE T\n"
    "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,0,0,0,0,2\n",
    "x = 3, y = 1, rule = B/SVHistory\nCFA!",
    "x = 2, y = 1, rule = R2,C3,M1,S2..3,B3..3,NM:P3,0\nAB!",
    "x = 2, y = 1, rule = T\nAB!\n@RULE T\n"
    "@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n1000000002\n",
    "[M2]\n#R /2/4\n1 1 2 0 3\n2 0 1 0 1\n3 0 0 2 0\n*$\n4 4 0 0 3\n",
    "#MCell 4.20\n#GAME Generations\n#RULE 2/2/99\n#BOARD 9x9\n#WRAP 1\n#D A comment\n#L B.2aA$d\n#L B\n",
    "#MCell 4.20\n#GAME Weighted Life\n#RULE NW1,NN2,HI3,R\n#RULE S3,RB4\n#L 2B$A\n",
    "#MCell 4.20\n#GAME Rules table\n#GOLLY /2/3\n#RULE 1,0,\n#L 2B$A\n",
    "Generation 3, population 3\n-#2-\n--Z-\n",
    "Generation 3, population 2, rule /2/99:P2,2\n-?\n#-\n!States: 70\n!Rule file: 0\n",
    "!Rule: B017/S1:T0,2 on a tube\n!Position: 1,0\n!Generation: 3\n!Background: alive\n.O\nO.\n",
    "#C Background: as in Golly\n#C Grid: :T3,3\nx = 2, y = 1, rule = AntiLife:T3,3\n2o\nthanks!",
    "[M2]\n#C @RULE T\n#C @TABLE\n#C n_states:2\n#C neighborhood:Moore\n#C symmetries:none\n"
    "#R T\n1 1 0 0 0\n",
    "xp15_4r4z4r4",
    "xp32_ss2gzw11_wsfm76cg_x86668_wke2024_ws6i1_x1/g11b3s23",
    "xp1_101_011/WireWorld",
    "At https://catagolue.hatsya.com/hashsoup/D2_+1/k_a1/b3s23.\na.b/hashsoup/iC6/k_a2/b2s34h",
    "Mine:\nxq4_153/b36s23\n`xs4_33/B3/S23`\nhttps://catagolue.hatsya.com/object/xp2_7/b3s23?a#b",
    "See [url=catagolue.appspot.com/object?apgcode=xq4_153&rule=b2-as12]this[/url].",
    "[code]#N A\nx = 2, y = 2\n2o$2o![/code]\n> ```\n> !Name: B\n> .O\n> OO\n> ```\nbo$2bo$3o!\n#C [[ ]]",
    "a x = 1, y = 1 o$o! b x = 3, y = 1 3o!\n#Life 1.06\n0 1\n[M2]\n*$\n4 0 0 0 1\n#MCell\n#L A\n@RULE T\n",
    *(f"#CXRLE Pos=-1,0 Gen=3\nx = 3, y = 1, rule = {rule}\n3o!" for rule in RULES),
    "Code: Select all\n> [code]x = 3, y = 1, color = 2, rule = B36/S23\n> `3z![/code]`\n#C after\nRule: 23/3",
    "#R 2 -3\n0 -1\n1 0\n#A\n4 4\n#P 1 1\n.*\n",
    "! dbLife\n21k154h@!\n3.OO\n.\n12O\n",
    "P1\n# a comment\n3 2\n010\n1 1 0\n",
    "P4\n#R B36/S23:T12,2\n#G 7\n#P 1 2\n12 2\nabcd",
)
TABLE_BODIES = (
    "@TABLE\nn_states:3\nneighborhood:hexagonal\nsymmetries:rotate3\n01200001\nvar a=2,1\n0,a,a,0,0,0,1,a",
    "@TABLE\nn_states:200\nneighborhood:oneDimensional\nsymmetries:reflect\nvar a={9,199}\nvar b=a\n0 a b b",
    "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=6\n1 0 1\n1 1 0\n2 0 1\n3 2 2\n4 3 3\n5 4 4\n",
    "@TABLE\nn_states:2;\nneighborhood:vonNeumann\nsymmetries:none\nvar a={1]\n0,a,0.,0,0,2\n"
    "n_states:3\nsymmetries:permute",
    "@TABLE\nn_states:250\nneighborhood:Moore\nsymmetries:permute\nvar a={0,1,2,3,4,5,6,7,8,9}\nvar b=a\n"
    + "".join(f"a,b,{n},{n + 1},{n + 2},{n + 3},{n + 4},{n + 5},{n + 6},1\n" for n in range(0, 240, 2)),
    "@COLORS\n0 0 0 255 255 255\n1 2 3 4 text\n@NAMES\n1 one\n",
)


def tables():
    yield from (f"@RULE T\n{body}" for body in TABLE_BODIES)
    for path in sorted(Path(life.__file__).with_name("_rules").glob("*.rule")):
        yield path.read_text(encoding="utf-8")


def seeds():
    yield from TYPED
    for name in (seed.source for seed in library.file_seeds()):
        has_two_states = life.pattern(name).states == 2
        formats = FORMATS if has_two_states else ("rle", "mc")
        for options in ({}, {"edges": "dead", "rule": "HighLife" if has_two_states else "345/2/256"}):
            universe = life.pattern(name, **options).step(3)
            if universe.population < 100:
                yield from (universe.to_text(format) for format in formats)


def write_all(folder, texts):
    folder.mkdir(parents=True, exist_ok=True)
    for number, text in enumerate(texts):
        (folder / f"first-{number}").write_text(text, encoding="utf-8")


def write_checkpoints(folder):
    """Of the searches in fuzz_checkpoint.c, at the first ship or the end, and at the start."""
    folder.mkdir(parents=True, exist_ok=True)
    searches = (4, 2, 5, "C1"), (4, 2, 5, "glide"), (3, 1, 7, "D2_+"), (2, 2, 5, "gutter")
    for period, shift, width, symmetry in searches:
        for stops in False, True:
            options = {"period": period, "shift": shift, "width": width, "symmetry": symmetry}
            path = folder / f"first-{symmetry}-{stops}"
            with closing(
                ships(parse_rule("Life"), checkpoint=path, should_stop=stops.__bool__, **options)
            ) as found:
                next(found, None)


if __name__ == "__main__":
    warnings.simplefilter("ignore", life.LifeWarning)
    write_all(Path(sys.argv[1], "seed"), seeds())
    write_all(Path(sys.argv[1], "rule"), RULES)
    write_all(Path(sys.argv[1], "table"), tables())
    write_checkpoints(Path(sys.argv[1], "checkpoint"))
