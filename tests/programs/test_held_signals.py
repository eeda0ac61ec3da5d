"""Signals that wait for the end of a step."""

import signal

import pytest

from life._system import signals


def test_a_signal_and_its_echo_come_once_and_after_the_block(monkeypatch):
    monkeypatch.setattr(signals, "ECHO_SECONDS", float("inf"))
    before, seen = signal.getsignal(signal.SIGINT), []
    with pytest.raises(KeyboardInterrupt), signals.signals_held() as held:
        signal.raise_signal(signal.SIGINT)
        signal.raise_signal(signal.SIGINT)
        seen += held
    assert seen == [signal.SIGINT]
    assert signal.getsignal(signal.SIGINT) is before


def test_a_second_signal_does_not_wait(monkeypatch):
    monkeypatch.setattr(signals, "ECHO_SECONDS", 0)
    survived = 0
    with pytest.raises(KeyboardInterrupt), signals.signals_held():
        for _ in range(2):
            signal.raise_signal(signal.SIGINT)
            survived += 1
    assert survived == 1
