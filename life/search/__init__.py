"""Searching for patterns."""
