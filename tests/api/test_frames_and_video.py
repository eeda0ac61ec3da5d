"""Filming frames that the user has, and MP4."""

import pickle
import sys

import numpy as np
import pytest
from PIL import Image, ImageSequence
from support.programs import run_life

import life

SOUP = np.random.default_rng(0).integers(0, 2, (21, 33), np.uint8)


def saved(animation, path):
    animation.save(path)
    return path.read_bytes()


def gif_frames(path):
    with Image.open(path) as gif:
        return np.array([np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(gif)])


def read_video(path):
    reader = pytest.importorskip("imageio_ffmpeg").read_frames(str(path))
    facts = next(reader)
    return facts, np.array(
        [np.frombuffer(frame, np.uint8).reshape(*facts["size"][::-1], 3) for frame in reader]
    )


@pytest.fixture
def _video():
    pytest.importorskip("imageio_ffmpeg")


@pytest.mark.parametrize("rule", ["Life", "WireWorld", "B2/S34H"])
@pytest.mark.parametrize("kind", [np.asarray, list, iter, np.ndarray.tolist, np.float32])
def test_a_runs_frames_give_the_film_of_that_run(tmp_path, rule, kind):
    given = life.animate(frames=kind(life.trajectory(SOUP, 9, rule=rule)), rule=rule, theme="dark")
    filmed = life.animate(SOUP, 9, rule=rule, theme="dark")
    assert given.generations == filmed.generations
    assert saved(given, tmp_path / "a.gif") == saved(filmed, tmp_path / "b.gif")


def test_universes_keep_their_places_and_generations(tmp_path):
    glider = life.pattern("glider")
    given = life.animate(frames=[glider.advanced(3 * n) for n in range(5)])
    assert given.generations == (0, 3, 6, 9, 12)
    assert saved(given, tmp_path / "a.gif") == saved(life.animate(glider, 12, frames=5), tmp_path / "b.gif")


def test_no_frame_is_skipped(tmp_path):
    frames = np.random.default_rng(1).random((400, 8, 9)) < 0.5
    life.animate(frames=frames, cell=1, theme="print").save(path := tmp_path / "noise.gif")
    assert np.array_equal(gif_frames(path)[..., 0] == 0, frames)


def test_narrow_frames_are_filmed_once_their_edges_are_named():
    frames = life.trajectory(SOUP[:, :4], 20)
    with pytest.raises(life.LifeError, match='edges="torus"'):
        life.animate(frames=frames)
    assert life.animate(frames=frames, edges="torus").generations == tuple(range(21))


def test_different_numbers_get_different_colours(tmp_path):
    life.animate(frames=[[[0, 1, 2, 7, 255]]], cell=1).save(path := tmp_path / "states.gif")
    assert len(np.unique(gif_frames(path)[0, 0], axis=0)) == 5
    films = [saved(life.animate(frames=[SOUP * alive]), path) for alive in (1, 255)]
    assert films[0] == films[1]


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"frames": SOUP}, r"\(frames, rows, columns\), not \(21, 33\)"),
        ({"frames": []}, "must have the shape"),
        ({"frames": np.zeros((5, 32, 32, 3))}, "channels"),
        ({"frames": [SOUP, SOUP[1:]]}, "one length"),
        ({"frames": [SOUP, SOUP / 2]}, "0.5 is neither alive nor dead"),
        ({"frames": [SOUP, SOUP * np.nan]}, "NaN"),
        ({"frames": [[[1, 256]]]}, "256"),
        ({"frames": [SOUP], "generations": 5}, "as they are"),
        ({"frames": [SOUP], "loop": True}, "as they are"),
        ({"frames": [life.pattern("glider"), life.pattern("glider", rule="HighLife")]}, "one rule"),
        ({"universe": [SOUP, SOUP]}, "frames=array"),
    ],
)
def test_what_cannot_be_filmed(keywords, words):
    with pytest.raises(life.LifeError, match=words):
        life.animate(**keywords)


@pytest.mark.usefixtures("_video")
@pytest.mark.parametrize("fps", [0.3, 7, 20, 30, 50])
def test_a_video_has_every_frame_at_its_rate(tmp_path, fps):
    frames = life.trajectory(SOUP, 3)[[0, 0, 0, 1, 2, 2, 3, 3, 3, 3]]
    life.animate(frames=frames, cell=8, fps=fps, theme="print").save(path := tmp_path / "run.MP4")
    facts, shown = read_video(path)
    assert (facts["fps"], facts["size"], facts["codec"]) == (fps, (266, 170), "h264")
    assert np.array_equal(shown[:, 4::8, 4::8, 1] < 128, frames)


@pytest.mark.usefixtures("_video")
def test_an_animation_that_was_pickled_without_its_rate(tmp_path):
    film = life.animate(life.pattern("diehard"), 140, fps=10)
    expected = saved(film, tmp_path / "new.mp4")
    del film._fps
    assert saved(pickle.loads(pickle.dumps(film)), tmp_path / "old.mp4") == expected


@pytest.mark.usefixtures("_video")
def test_a_video_keeps_the_colours(tmp_path):
    film = life.animate(frames=[[[0, 1, 2, 3]]], rule="WireWorld", cell=16)
    film.save(gif := tmp_path / "a.gif")
    film.save(video := tmp_path / "a.mp4")
    assert np.abs(read_video(video)[1][0, 8, 8::16].astype(int) - gif_frames(gif)[0, 8, 8::16]).max() < 8


@pytest.mark.usefixtures("_video")
def test_a_video_of_one_pixel_and_of_one_universe(tmp_path):
    life.animate(frames=[[[1]], [[0]]], cell=1, theme="print").save(path := tmp_path / "dot.mp4")
    assert (read_video(path)[1].mean((1, 2, 3)) > 128).tolist() == [False, True]
    life.pattern("glider").save(path)
    assert len(read_video(path)[1]) == 1


@pytest.mark.usefixtures("_video")
def test_the_command_films_a_video(tmp_path):
    result = run_life("run", "pulsar", "--loop", "--fps", "3", "-o", path := tmp_path / "pulsar.mp4")
    facts, shown = read_video(path)
    assert (result.returncode, facts["fps"], len(shown)) == (0, 3, 3)


@pytest.mark.usefixtures("_video")
@pytest.mark.parametrize("program", [sys.executable, "no-such-program"])
def test_a_failed_video_leaves_the_old_file(tmp_path, monkeypatch, program):
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", program)
    (path := tmp_path / "old.mp4").write_bytes(b"old")
    with pytest.raises(life.LifeError, match=r"ffmpeg could not|no-such-program"):
        life.animate(SOUP, 2).save(path)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_the_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    with pytest.raises(life.LifeError, match="the video extra"):
        life.animate(SOUP, 2).save(tmp_path / "run.mp4")
    assert list(tmp_path.iterdir()) == []
