"""The Python player. Only the last line does any I/O with the user.

the game     game, history, verdict, pacing      what the cells are, and when they move
the view     view, styles                        which cells are looked at, and as what characters
the cursor   editor, stamp, parts                what is selected or in hand, and how it is put down
the player   explorer, events, keys, mouse,      what each key and click does to the three
             commands, pen, selecting, stamping,
             opening, post, clipboard, dialogs,
             menu, saving, identifying
the drawing  canvas, scene, states, explaining,  all of that as lines of text
             graph, status, draw
the screen   loop, inbox, terminal, palette      events in, lines out
"""
