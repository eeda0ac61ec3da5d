"""Checks what somebody else's Life program printed.

lines     takes the terminal's codes, lists and row numbers out of the text
symbols   finds the two symbols that draw the cells
rows      finds the rows in those symbols, and frames groups them
cells     has the board reader read them, and settles where the field ends
start     finds where the seed lies, and which generation comes first
mistakes  holds the frames to the rule, and to each well-known mistake
verdict   puts those together, and report words the result
"""
