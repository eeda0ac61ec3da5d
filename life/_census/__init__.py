"""Counts what random soups leave behind.

result      what a census has counted, and its report
batches     one worker's share of the soups
search      hands out batches, and adds them up in order
checkpoint  saves and resumes
cluster     a Dask scheduler as an executor
"""

from life._census.result import Census
from life._census.search import census

__all__ = ["Census", "census"]
