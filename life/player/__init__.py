"""The Python player. Only the first line and the last do any I/O with the user.

no screen    plain                               frames as text
the game     game, history, verdict, pacing      what the cells are, and when they move
the view     view, styles                        which cells are looked at, and as what characters
the player   explorer, editor, events, keys,     what each key and click does to the two
             mouse, commands, dialogs, menu,
             saving
the drawing  canvas, scene, graph, status, draw  all of that as lines of text
the screen   loop, inbox, terminal               events in, lines out
"""
