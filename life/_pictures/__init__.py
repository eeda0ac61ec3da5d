"""Stills and films of a universe, as Pillow images and GIF bytes."""
