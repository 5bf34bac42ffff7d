import os
import subprocess
import sys

import numpy as np
import pytest

import tilescope as ts


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)


@pytest.fixture
def torch():
    return pytest.importorskip("torch")


@pytest.fixture
def matrix():
    return np.random.default_rng(1).standard_normal((300, 520)).astype(np.float16)


@pytest.fixture
def cli():
    program = os.path.join(os.path.dirname(ts.__file__), "tilescope-cli")
    return lambda *words: subprocess.run([program, *words], capture_output=True, text=True)


@pytest.fixture
def script():
    """Runs code in a new interpreter, and returns what it prints."""

    def run(code):
        done = subprocess.run([sys.executable, "-B", "-c", code], capture_output=True, text=True, timeout=100)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run
