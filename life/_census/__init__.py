"""Counts what random soups leave behind.

soups       makes soups: Catagolue's symmetries, and where the bits come from
own_soups   takes them from an array instead
runner      checks the settings, cuts the soups into batches, and runs one batch
dispatcher  gives jobs to workers, and a late one again
cluster     those of a Dask scheduler's workers that can run soups
tally       adds batches up, and keeps the records
result      what a census has counted, and its report
checkpoint  saves and resumes
"""

from life._census.result import Census
from life._census.runner import census

__all__ = ["Census", "census"]
