"""The only code that touches cffi.

native    finds the built library: `ffi` and `lib`
calls     makes one C call: statuses become exceptions, notes are passed on, Ctrl-C gets through
counts    exact whole numbers, as typed and as passed
values    integers, grids and settings, between Python and C
rules     what there is to know about a rule; rule_files says where its file is sought
handle    a C universe behind a lock
counting  which cells a rule counts, and which lie beyond a grid's edges
formats   seeds in and files out, as bytes
apgcode   the one format of text that takes running the pattern
batch     whole runs of many fields, or of one universe, in one call
workbench the four operations, the digest and find
analysis  identifying
census    running soups
"""
