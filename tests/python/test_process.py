"""The package is a guest in somebody's interpreter."""

import concurrent.futures
import os
import pathlib
import subprocess
import sys

import numpy as np
import pytest

import tilescope as ts


def test_importing_loads_no_framework_and_no_qt(script):
    shown = script(
        "import sys, tilescope; tilescope.diff([1], [1])\n"
        "print({'torch', 'onnx', 'IPython'} & set(sys.modules), 'libQt' in open('/proc/self/maps').read())"
    )
    assert shown == "set() False\n"


def test_the_version_is_that_of_the_program(cli):
    assert cli("--version").stdout.split()[-1] == ts.__version__


def test_an_installed_wheel_has_the_program_and_the_licences():
    if "site-packages" not in ts.__file__:
        pytest.skip("this is a build folder")
    program = os.path.join(os.path.dirname(sys.executable), "tilescope-cli")
    assert ts.__version__ in subprocess.check_output([program, "--version"], text=True)
    site = pathlib.Path(ts.__file__).parents[1]
    assert (site / "tilescope/py.typed").exists()
    assert "GENERAL PUBLIC" in (site / f"tilescope-{ts.__version__}.dist-info/licenses/LICENSE").read_text()


def test_threads_keep_their_own_arrays(matrix):
    with concurrent.futures.ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda number: ts.convert(matrix + number, view="x.T"), range(64)))
    assert all(np.array_equal(result, matrix.T + number) for number, result in enumerate(results))


def test_a_child_that_is_forked_beside_running_work_can_work_too(script):
    shown = script("""
import multiprocessing, threading, numpy as np, tilescope as ts
x = np.ones((2048, 2048), np.float32)
def compare(number): return ts.diff(x + number, x).passed
def keep_busy():
    while not done.is_set(): compare(0)
done = threading.Event()
threading.Thread(target=keep_busy).start()
with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
    print(pool.map(compare, [0, 1] * 4, 1))
done.set()
""")
    assert shown == f"{[True, False] * 4}\n"


@pytest.mark.parametrize("compression", [None, "gzip", "lzf"])
def test_hdf5_is_read_beside_h5py(compression):
    h5py = pytest.importorskip("h5py")
    random = np.random.default_rng(3)
    values = np.concatenate([np.zeros(9000), np.tile(random.random(700), 9), random.integers(0, 4, 9000)])
    for name in "first.h5", "second.h5":
        with h5py.File(name, "w") as file:
            stored = file.create_dataset("x", data=values, compression=compression, chunks=(8000,))
            file.flush()
            assert (stored.id.get_storage_size() < values.nbytes / 2) == (compression is not None)
            assert np.array_equal(ts.load(name), values)


def test_reading_hdf5_forks_nothing(script, matrix):
    ts.convert(matrix, output="x.h5")
    shown = script("""
import ctypes, os, tilescope as ts
forks = []
note = ctypes.CFUNCTYPE(None)(lambda: forks.append(1))
getattr(ctypes.CDLL(None), "__register_atfork")(note, None, None, None)
print(ts.load("x.h5").shape, forks)
if os.fork() == 0: os._exit(0)
print(forks)
""")
    assert shown == "(300, 520) []\n[1]\n"


@pytest.mark.filterwarnings("ignore::tilescope.ReadingWarning")
def test_damaged_files_raise_errors():
    random = np.random.default_rng(4)
    refused = 0
    for name in "x.h5", "x.npz", "x.safetensors":
        ts.convert(np.arange(12.0), output=name)
        whole = np.fromfile(name, np.uint8)
        for _ in range(15):
            damaged = whole.copy()
            damaged[random.integers(0, min(whole.size, 1000), 8)] = 255
            damaged.tofile(name)
            try:
                ts.load(name)
            except ts.Error as error:
                assert name in str(error)
                refused += 1
    assert refused > 20


def test_ctrl_c_ends_the_work(script):
    shown = script("""
import os, signal, threading, time, tilescope as ts
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits "ignore".
with open("huge.bin", "wb") as file: file.truncate(1 << 38)
def interrupt():
    while len(os.listdir("/proc/self/fd")) < before + 1: time.sleep(0.001)
    os.kill(os.getpid(), signal.SIGINT)
before = len(os.listdir("/proc/self/fd"))
threading.Thread(target=interrupt).start()
try:
    ts.info("huge.bin", dtype="float16", stats=True)
except KeyboardInterrupt:
    print(ts.diff([1], [1]).passed)
""")
    assert shown == "True\n"
