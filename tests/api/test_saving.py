"""Saving: the format follows the name, and the old file survives every failure."""

import gzip
import os
import signal
import stat
import sys

import pytest
from support.programs import run

import life

OLD = b"the old file\n"


@pytest.fixture
def old_file(tmp_path):
    path = tmp_path / "old.rle"
    path.write_bytes(OLD)
    return path


@pytest.mark.parametrize("zipped", ["", ".gz"])
@pytest.mark.parametrize(
    ("name", "format"),
    [("a.rle", "rle"), ("A.RLE", "rle"), ("a.mc", "mc"), ("a.cells", "cells"), ("a.lif", "life105")],
)
def test_the_name_gives_the_format(name, format, zipped, tmp_path):
    u, path = life.pattern("acorn"), tmp_path / (name + zipped)
    u.save(path)
    assert (gzip.decompress if zipped else bytes)(path.read_bytes()).decode() == u.to_text(format)
    assert life.load(path) == u
    assert os.listdir(tmp_path) == [path.name]


def test_a_picture_s_format_may_be_named_too(tmp_path):
    life.pattern("glider").save(tmp_path / "a.png", "png")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_a_format_beats_the_name(tmp_path):
    life.pattern("glider").save(tmp_path / "a.lif", "life106")
    assert (tmp_path / "a.lif").read_text().startswith("#Life 1.06\n")


@pytest.mark.parametrize(
    ("name", "words"),
    [("a.doc", r"end it in \.rle"), ("a.png.gz", "picture"), ("absent/a.rle", "folder does not exist")],
)
def test_a_bad_name_is_refused(name, words, tmp_path):
    with pytest.raises(life.LifeError, match=words):
        life.pattern("glider").save(tmp_path / name)
    assert os.listdir(tmp_path) == []


def test_what_an_export_drops_is_a_warning(tmp_path):
    with pytest.warns(life.LifeWarning, match=r"a\.lif.*rule"):
        life.pattern("glider", rule="HighLife").save(tmp_path / "a.lif", format="life106")


@pytest.mark.posix
def test_the_mode_is_kept_and_a_link_is_followed(old_file):
    old_file.chmod(0o640)
    link = old_file.with_name("link.rle")
    link.symlink_to(old_file.name)
    life.pattern("glider").save(link)
    assert link.is_symlink() and life.load(old_file).population == 5
    assert stat.S_IMODE(old_file.stat().st_mode) == 0o640


@pytest.mark.posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        life.pattern("glider").save(tmp_path / "pipe")
        assert life.load(reader).population == 5


def test_a_pattern_too_big_for_the_format_leaves_the_old_file(old_file):
    with pytest.raises(life.TooBigError, match=r"\.mc"):
        life.pattern("gosper_gun").step(10**30).save(old_file)
    assert (old_file.read_bytes(), os.listdir(old_file.parent)) == (OLD, [old_file.name])


def save_a_soup_after(preparation, path):
    program = f"import life, os, resource; {preparation}; life.Universe.random(999, 999).save({str(path)!r})"
    return run([sys.executable, "-B", "-c", program])


@pytest.mark.posix
def test_a_full_disk_leaves_the_old_file(old_file):
    result = save_a_soup_after("resource.setrlimit(resource.RLIMIT_FSIZE, (9999, 9999))", old_file)
    assert "old.rle: cannot write: file too large" in result.stderr
    assert (old_file.read_bytes(), os.listdir(old_file.parent)) == (OLD, [old_file.name])


@pytest.mark.posix
def test_a_kill_leaves_the_old_file(old_file):
    result = save_a_soup_after("os.fsync = lambda file: os.kill(os.getpid(), 9)", old_file)
    assert (result.returncode, old_file.read_bytes()) == (-signal.SIGKILL, OLD)
