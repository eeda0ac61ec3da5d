"""The Life Lexicon's diagrams, read from where Golly is installed."""

import html
import re
from functools import cache
from typing import NamedTuple

from support.golly import lexicon_folder
from support.reference import cells_from_picture


class Entry(NamedTuple):
    name: str
    facts: str  # what stands in brackets after the name, such as "c/4 diagonally, p4"
    cells: set  # of its first diagram


@cache
def entries():
    """Every entry that has a diagram."""
    found = []
    for page in sorted(lexicon_folder().glob("lex_*.htm")):
        for source in page.read_text(encoding="latin-1").split("<p><a name=")[1:]:
            diagram = re.search(r'<a href="lexpatt:">(.*?)</a>', source, re.DOTALL)
            name, text = re.search(r"<b>(.*?)</b>(.*)", source, re.DOTALL).groups()
            facts = re.match(r"\s*\((.*?)\)\s", plain(text), re.DOTALL)
            if diagram:
                found.append(Entry(plain(name), facts[1] if facts else "", cells_from_picture(diagram[1])))
    return found


def plain(markup):
    return html.unescape(re.sub(r"<.*?>", "", markup, flags=re.DOTALL))
