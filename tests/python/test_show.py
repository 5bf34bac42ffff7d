import pathlib
import stat
import sys
import time
import types

import numpy as np
import pytest

import tilescope as ts

INBOX = pathlib.Path("cache/tilescope/inbox")


def test_with_no_display_it_keeps_a_copy_and_says_how_to_connect(matrix, capsys):
    ts.show(matrix, matrix.T, b_view="x.T")
    assert "--via" in capsys.readouterr().err
    assert stat.S_IMODE(INBOX.stat().st_mode) == 0o700
    assert np.array_equal(ts.load(next(INBOX.glob("*/expected.h5"))), matrix.T)


def test_with_a_display_and_no_window_it_starts_one(matrix, monkeypatch, tmp_path):
    program = tmp_path / "tilescope"
    program.write_text("#!/bin/sh\n: > started\n")
    program.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("DISPLAY", "none")
    ts.show(matrix)
    deadline = time.monotonic() + 30
    while not (tmp_path / "started").exists():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_notebook_shows_the_pictures_itself(matrix, monkeypatch):
    shown = []
    shell = types.SimpleNamespace(kernel=True)
    monkeypatch.setitem(sys.modules, "IPython", types.SimpleNamespace(get_ipython=lambda: shell))
    monkeypatch.setitem(sys.modules, "IPython.display", types.SimpleNamespace(display=lambda x, raw: shown.append(x)))
    ts.show(matrix)
    ts.show(matrix, -matrix)
    assert [each["text/html"].count("&lt;img") for each in shown] == [1, 3]
    assert not list(INBOX.glob("*/request"))


def test_a_mistake_shows_at_once_and_posts_nothing(matrix):
    with pytest.raises(ts.Error, match="none.npy"):
        ts.show(matrix, "none.npy")
    with pytest.raises(ts.Error, match="rtol"):
        ts.show(matrix, matrix, rtol="much")
    assert not list(INBOX.glob("*/*"))


def test_an_inbox_that_others_can_read_is_refused(matrix):
    INBOX.mkdir(parents=True)
    INBOX.chmod(0o755)
    with pytest.raises(ts.Error, match="only you can read"):
        ts.show(matrix)
