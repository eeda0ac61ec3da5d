"""Counts what random soups leave behind.

result      what a census has counted, and its report
batches     one worker's share of the soups
handout     gives jobs to workers, and a late one again
search      cuts the soups into batches, and adds them up in order
checkpoint  saves and resumes
cluster     those of a Dask scheduler's workers that can run soups
"""

from life._census.result import Census
from life._census.search import census

__all__ = ["Census", "census"]
