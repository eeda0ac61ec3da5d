"""What the tests share.

reference  Life written the slow, obvious way
programs   running the two programs, and requiring outside ones
golly      bgolly as a second opinion, and Golly's pattern collection
terminal   a program in a real pseudo-terminal, with an emulated screen
player     the explorer with no terminal
"""
