"""Races life-engine against its peers. docs/performance.md has the method and today's figures."""
