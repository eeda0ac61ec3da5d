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
    text: str


@cache
def _articles():
    """The name and the markup of each."""
    pages = (page.read_text(encoding="latin-1") for page in sorted(lexicon_folder().glob("lex_*.htm")))
    sources = (source for page in pages for source in page.split("<p><a name=")[1:])
    return [re.search(r"<b>(.*?)</b>(.*)", source, re.DOTALL).groups() for source in sources]


@cache
def entries():
    """Every entry that has a diagram."""
    found = []
    for name, text in _articles():
        if diagram := re.search(r'<a href="lexpatt:">(.*?)</a>', text, re.DOTALL):
            facts = re.match(r"\s*\((.*?)\)\s", plain(text), re.DOTALL)
            found.append(
                Entry(plain(name), facts[1] if facts else "", cells_from_picture(diagram[1]), words(text))
            )
    return found


def text_of(name):
    """An entry's words, whether or not it has a diagram."""
    return next(words(text) for title, text in _articles() if plain(title) == name)


def words(markup):
    return " ".join(plain(markup).split())


def plain(markup):
    return html.unescape(re.sub(r"<.*?>", "", markup, flags=re.DOTALL))
