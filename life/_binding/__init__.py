"""The only code that touches cffi. It binds the public headers, and nothing else.

calls       finds the library, and makes one C call: statuses become exceptions, and Ctrl-C gets through
values      numbers, texts, grids and settings, between Python and C
rule_files  where a rule's file is sought, and reading it
rules       a rule as a value
tables      spelling a rule from its table
handle      a universe behind a lock
edit        copies of one that are moved, cropped or combined
formats     seeds in and files out, as bytes
arrays      life_arrays.h: whole runs of many fields, or of one universe
numbers     the same, between an array's own numbers and bytes
analysis    life_analysis.h: identifying and finding
census      the same, for soups
counting    the same, for neighbours and fates
search      life_search.h: spaceships, row by row
cuda        life_cuda.h: what the GPU's kernels are told
"""
