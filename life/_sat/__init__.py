"""Finds the patterns that fit a template, with a SAT solver.

template.py   cells in space and time: known, free, or tied to each other
clauses.py    a template as clauses, from the rule's table
symmetry.py   the turns that a rule allows, and searching only one image of each pattern
pieces.py     a find without its bystanders, and all the places where it could be found again
stint.py      what a worker is asked, and what it answers
worker.py     a short stint of solving, in whichever process is given it
pool.py       our own worker processes, or an executor's
schedule.py   which worker does what next

Nothing here uses the C core, so a worker starts quickly.
"""
