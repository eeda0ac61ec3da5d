"""Times every public call and command beside a yardstick, on inputs that are drawn afresh.

cases.py      the table
inputs.py     what a case may ask for, by the names of its parameters
yardsticks.py the same jobs in NumPy, lifelib and a SAT solver, and how answers are compared
timing.py     runs the table
"""
