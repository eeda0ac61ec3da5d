"""Stepping on an NVIDIA GPU. Nothing imports this until a call asks for one. From the top down:

fields    an array's fields on a GPU: their frames and their counts
universe  a universe that steps there, for `life run`
opening   the GPU for a call, once it has shown that it gets the cells right
run       a batch as bits, and the launches that advance it
law       the rules and grids that run there
device    CuPy: memory, streams and launches
source    a kernel's text, from csrc/kernels/cuda/
"""
