import os

import numpy as np
import pytest

import tilescope as ts

onnx = pytest.importorskip("onnx")
pytest.importorskip("onnxruntime")
X = np.float32([[-1, 2, -3, 4]])


def save_model(**how):
    make = onnx.helper
    nodes = [
        make.make_node("MatMul", ["x", "w"], ["product"], name="/fc.0/MatMul"),
        make.make_node("Relu", ["product"], ["positive"]),
        make.make_node("Split", ["positive"], ["left", "right"], name="halves", axis=1),
    ]
    ends = [[make.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None)] for name in ["x", "left"]]
    graph = make.make_graph(nodes, "net", *ends, [onnx.numpy_helper.from_array(2 * np.eye(4, dtype=np.float32), "w")])
    os.mkdir("model")
    onnx.save(make.make_model(graph, opset_imports=[make.make_opsetid("", 13)], ir_version=8), "model/net.onnx", **how)
    return "model/net.onnx"


@pytest.mark.parametrize("how", [{}, {"save_as_external_data": True, "size_threshold": 0}])
def test_each_output_is_saved_under_the_name_of_its_dump(how):
    ts.capture_onnx(save_model(**how), {"x": X}, "golden/")
    saved = {name.rsplit(".", 2)[0]: np.load(f"golden/{name}").tolist() for name in os.listdir("golden")}
    assert saved == {
        "_fc_0_MatMul.0": [[-2, 4, -6, 8]],
        "Relu_1.0": [[0, 4, 0, 8]],
        "halves.0": [[0, 4]],
        "halves.1": [[0, 8]],
    }


def test_the_first_node_that_differs_is_named():
    model = save_model()
    ts.capture_onnx(model, {"x": X}, "a")
    ts.capture_onnx(model, {"x": 2 * X}, "b")
    assert ts.diff("a", "b").to_dict()["first_divergence"] == "_fc_0_MatMul"


def test_a_failure_leaves_no_folder():
    with pytest.raises(ts.Error, match="'x'"):
        ts.capture_onnx(save_model(), {"image": X}, "golden")
    assert os.listdir() == ["model"]
