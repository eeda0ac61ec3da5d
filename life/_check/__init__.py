"""Checks what somebody else's Life program printed.

screen    plays an output on a terminal emulator, and keeps its pages
output    gives the output's views: lines of text, as a terminal shows them
rows      finds the cells' symbols, and the rows among the lines
frames    groups the rows into frames
readings  lists the ways in which the frames can be read as cells
sequence  leaves out the frames that are no generations, and parts the demonstrations
start     holds the first frame to the seed
plane     follows frames that show a part of the plane
mistakes  holds the frames to the rule, and to each well-known mistake
judging   tries the views and their readings, until one is right
evidence  says which cases of the rule no frame shows
report    puts a result into words and pictures
verdict   puts those together
watching  gets the output from a file, a pipe or a running program
marking   checks many at once
board     makes a board that shows every case
"""
