"""What a pattern is or becomes, with the names and the words for it."""
