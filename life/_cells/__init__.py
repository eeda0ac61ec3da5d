"""Cells to and from what Python has: arrays, indices, turned copies, random fields and pickles."""
