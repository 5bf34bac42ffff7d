"""Makes the golden of a compiled model, from the ONNX file that it was compiled from."""

from __future__ import annotations

import contextlib
import os
import re
import tempfile
import time
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from ._arrays import cells_of, numpy_of
from ._errors import Error, warn
from ._request import Path, Source


@contextlib.contextmanager
def _new_folder(folder: str) -> Iterator[str]:
    """It appears whole or not at all. Older files in it would count as earlier calls."""
    if os.path.exists(folder) and (not os.path.isdir(folder) or os.listdir(folder)):
        raise Error(f"{folder}: expected a new or empty folder; remove it or choose another name")
    try:
        os.makedirs(os.path.dirname(folder), exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".tilescope-", dir=os.path.dirname(folder)) as scratch:
            inside = os.path.join(scratch, "run")
            os.mkdir(inside)
            yield inside
            os.rename(inside, folder)
    except OSError as error:
        raise Error(f"{folder}: cannot write it: {error.strerror}") from error


def _run_nodes(path: str, inputs: Mapping[str, Any], copy: str) -> tuple[Any, dict[str, Any]]:
    """The nodes, and each of their outputs by name."""
    try:
        import onnx
        import onnxruntime
    except ImportError as error:
        raise Error(f"capture_onnx needs {error.name}; run: pip install onnx onnxruntime") from error
    try:
        model = onnx.load(path)
        known = {output.name for output in model.graph.output}
        names = [name for node in model.graph.node for name in node.output if name]
        model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names if name not in known)
        options = onnxruntime.SessionOptions()
        # Fusions would round otherwise than the nodes do.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        # A model of more than 2 GB can reach the runtime only as files.
        onnx.save(model, copy, save_as_external_data=True)
        session = onnxruntime.InferenceSession(copy, options, providers=["CPUExecutionProvider"])
        return model.graph.node, dict(zip(names, session.run(names, inputs)))
    except Exception as error:  # The errors of these libraries have no common base.
        raise Error(f"{path}: {error}") from error


def capture_onnx(model: Path, inputs: Mapping[str, Source], folder: Path) -> None:
    """Runs a model on the CPU with ONNX Runtime, and saves each node's outputs under names that pair with its dumps.

    >>> capture_onnx("net.onnx", {"image": x}, "golden/")
    """
    if not isinstance(inputs, Mapping):
        raise TypeError(f"expected a dict from the inputs' names to arrays, found {type(inputs).__name__}")
    arrays = {name: numpy_of(cells_of(value)) for name, value in inputs.items()}
    with _new_folder(os.path.realpath(folder)) as scratch:
        nodes, values = _run_nodes(os.fspath(model), arrays, os.path.join(os.path.dirname(scratch), "model.onnx"))
        start = time.time_ns() // 1000
        for number, node in enumerate(nodes):
            name = re.sub(r"[./\\ ]", "_", node.name or f"{node.op_type}_{number}")
            for slot, output in enumerate(node.output):
                value = values.get(output)
                if isinstance(value, np.ndarray) and value.dtype.kind in "biufc":
                    np.save(os.path.join(scratch, f"{name}.{slot}.{start + number}.npy"), value)
                elif output:
                    warn(f"the output {output!r} is no tensor of numbers, so it is left out")
