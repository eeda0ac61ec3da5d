"""Checks what somebody else's Life program printed.

output    splits the text into lines, as a terminal shows them
frames    finds the lines that are rows of cells, and groups them into frames
readings  has the board reader read them, and chooses where they can be read in several ways
mistakes  holds the frames to the rule, and to each well-known mistake
report    puts a result into words and pictures
verdict   puts those together
"""
