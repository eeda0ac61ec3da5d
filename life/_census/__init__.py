"""Counts what random soups leave behind.

symmetries  which cells a soup's bits bring to life
soups       where those bits come from; own_soups takes them from an array
records     the longest-lived soups, and the largest
result      what a census has counted; report puts it into words
tally       adds batches up
batches     one worker's share of the soups
handout     gives jobs to workers, and a late one again
search      checks the settings, and cuts the soups into batches
checkpoint  saves and resumes
cluster     those of a Dask scheduler's workers that can run soups
"""

from life._census.result import Census
from life._census.search import census

__all__ = ["Census", "census"]
