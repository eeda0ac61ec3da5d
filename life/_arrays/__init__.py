"""Arrays of fields: stepping them, their whole runs and their neighbours."""
