import pytest


@pytest.fixture
def tiny_stints(monkeypatch):
    """Even a small search is then split, and has guesses."""
    monkeypatch.setattr("life._sat.schedule.FIRST_CONFLICTS", 1)
    monkeypatch.setattr("life._sat.schedule.MOST_CONFLICTS", 8)
    monkeypatch.setattr("life._sat.worker.CONFLICTS_PER_CELL", 0)
    monkeypatch.setattr("life.search.templates.LEAST_FREEDOM", 0)
