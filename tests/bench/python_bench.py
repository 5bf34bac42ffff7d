"""python_bench.py NATIVE PORTABLE: the package beside NumPy and PyTorch, and two builds of tilescope-cli."""

import statistics
import subprocess
import sys
import tempfile
import time

import numpy as np
import torch

import tilescope as ts


def medians(*works, rounds=9):
    """In milliseconds. The works take turns, so that each meets the same machine."""
    times = [[] for _ in works]
    for _ in range(rounds):
        for work, own in zip(works, times):
            start = time.perf_counter()
            work()
            own.append(1000 * (time.perf_counter() - start))
    return [statistics.median(own) for own in times]


def row(name, figure, limit, detail):
    print(f"{name:42} {figure:7.2f}  target {limit:<4} {'met' if figure < limit else 'MISSED':7}{detail}", flush=True)


def race(name, ours, limit=1, rounds=9, **others):
    own, *theirs = medians(ours, *others.values(), rounds=rounds)
    for other, taken in zip(others, theirs):
        row(f"{name} / {other}", own / taken, limit, f"{own:.0f} ms, {taken:.0f} ms")


def start_up():
    timed = "import time, numpy; t = time.perf_counter(); import tilescope; print(time.perf_counter() - t)"
    added = [1000 * float(subprocess.check_output([sys.executable, "-c", timed])) for _ in range(9)]
    row("import after NumPy, ms", statistics.median(added), 50, "")


def conversions(random):
    maps = random.standard_normal((32, 250, 112, 112), np.float32).astype(np.float16)
    padded, split, order = [(0, 0), (0, 6), (0, 0), (0, 0)], (32, 16, 16, 112, 112), (0, 1, 3, 4, 2)
    pad = torch.nn.functional.pad
    race(
        "convert to NC1HWC0",
        lambda: ts.convert(maps, layout="NCHW", to="NC1HWC0"),
        NumPy=lambda: np.pad(maps, padded).reshape(split).transpose(order).copy(),
        PyTorch=lambda: pad(torch.from_numpy(maps), (0, 0, 0, 0, 0, 6)).reshape(split).permute(order).contiguous(),
    )
    matrix = maps.reshape(-1)[: 10004 * 10004].reshape(10004, 10004)
    tiles, turned = (626, 16, 626, 16), (2, 0, 1, 3)
    race(
        "convert to FRACTAL_NZ",
        lambda: ts.convert(matrix, to="FRACTAL_NZ"),
        NumPy=lambda: np.pad(matrix, (0, 12)).reshape(tiles).transpose(turned).copy(),
        PyTorch=lambda: pad(torch.from_numpy(matrix), (0, 12, 0, 12)).reshape(tiles).permute(turned).contiguous(),
    )


def near(values):
    """One step away, so that nothing can be skipped as equal."""
    return (values.view(torch.int16 if values.element_size() == 2 else torch.int32) ^ 1).view(values.dtype)


def comparisons():
    for dtype, rows in (torch.float16, 10000), (torch.bfloat16, 10000), (torch.float32, 5000):
        expected = torch.randn(rows, 10000).to(dtype)
        actual = near(expected)
        race(
            f"assert_close, {str(dtype)[6:]}",
            lambda: ts.assert_close(actual, expected),
            PyTorch=lambda: torch.testing.assert_close(actual, expected),
        )
    small = torch.randn(1000)
    other = near(small)
    row("assert_close of 1,000 elements, ms", *medians(lambda: ts.assert_close(other, small), rounds=501), 2, "")


def builds(random, native, portable):
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        exact = random.standard_normal((32, 250, 56, 112), np.float32)
        np.save(f"{folder}/exact.npy", exact)
        np.save(f"{folder}/half.npy", exact.astype(np.float16))
        subprocess.run([native, "example", "--runs", "-o", folder], check=True, capture_output=True)
        for name, words in {
            "convert": "convert exact.npy --layout NCHW --to NC1HWC0 -o out.bin",
            "cast": "convert exact.npy --cast bfloat16 --to FRACTAL_NZ -o out.bin",
            "diff": "diff half.npy exact.npy",
            "info --stats": "info exact.npy --stats",
            "check": "check npu",
        }.items():

            def run(program):
                assert subprocess.run([program, *words.split()], cwd=folder, capture_output=True).returncode < 2

            race(f"portable {name}", lambda: run(portable), 1.1, 31, native=lambda: run(native))


if __name__ == "__main__":
    start_up()
    conversions(np.random.default_rng(1))
    comparisons()
    builds(np.random.default_rng(2), *sys.argv[1:])
