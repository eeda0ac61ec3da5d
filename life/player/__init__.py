"""The explorer. A module uses only those on its own line or below.

loop, terminal               the only output: the main loop, and curses
keys, screen                 what each key and click does; the whole screen, as text
opening, saving,             the features. Each key calls a function of one, with the Explorer.
  identifying, selecting,    Drawing, selecting and stamping are each a Tool: what the cursor does.
  filling, stamping, drawing
explorer                     the state that the features share; moving in time, and looking around
explaining, scene            the cells in view, as their fates or as themselves
dialogs                      prompts, questions, pages, and work on a thread
game, history                the cells in time, and their past
events, canvas, view, styles what comes in, what goes out, and which cells a character stands for
"""
