"""life.Universe: making one, and what its methods need beyond the binding."""
