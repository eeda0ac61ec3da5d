"""Finding, reading and saving seeds, and the library of patterns."""
