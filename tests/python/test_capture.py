import json
import pathlib
import re

import pytest

import tilescope as ts

torch = pytest.importorskip("torch")
nn = torch.nn
IDS = torch.arange(48).reshape(2, 24) * 7 % 100


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.norm = nn.LayerNorm(64)
        self.up = nn.Linear(64, 128)
        self.act = nn.ReLU(inplace=True)
        self.down = nn.Linear(128, 64)

    def forward(self, x):
        return x + self.down(self.act(self.up(self.norm(x))))


def make_model(dtype=torch.float32):
    torch.manual_seed(5)
    parts = {"embed": nn.Embedding(100, 64), "layers": nn.Sequential(*[Block() for _ in range(4)])}
    model = nn.Sequential()
    for name, part in {**parts, "head": nn.Linear(64, 100)}.items():
        model.add_module(name, part)
    return model.to(dtype)


def record(model, folder, **options):
    with ts.capture(model, folder, **options):
        model(IDS)
    return folder


def calls_of(folder, step=0):
    return json.loads(next(pathlib.Path(folder).glob(f"step{step}/*/dump.json")).read_text())["data"]


@pytest.mark.parametrize("statistics", [False, True])
def test_bfloat16_passes_against_float32_and_a_fault_is_named(statistics):
    golden = record(make_model(), "golden", statistics=statistics)
    model = make_model(torch.bfloat16)
    ts.assert_close(record(model, "healthy", statistics=statistics), golden)

    up = model.layers[2].up
    up.forward = lambda x: nn.Linear.forward(up, x) * 2
    culprit = ts.diff(record(model, "faulty", statistics=statistics), golden).to_dict()["culprit"]
    assert culprit["module"] == "layers.2.up"
    assert "self.up(self.norm(x))" in str(culprit["source"])
    assert bool(list(pathlib.Path("faulty").rglob("*.pt"))) != statistics


def test_autocast_passes_though_a_block_takes_and_gives_float32_and_a_fault_is_named():
    model = make_model()
    model.embed.weight.data /= 100  # So that the first block's output is mostly its own work.
    golden = record(model, "golden")
    with torch.autocast("cpu", torch.bfloat16):
        ts.assert_close(record(model, "healthy"), golden)
        block = model.layers[0]
        block.forward = lambda x: Block.forward(block, x) * 1.1
        assert ts.diff(record(model, "faulty"), golden).to_dict()["culprit"]["module"] == "layers.0"


def test_under_autocast_the_first_product_is_not_blamed_for_a_token_that_gets_another_expert():
    class Router(nn.Module):
        def forward(self, x):
            scores = nn.functional.linear(x, weight)
            return scores, scores.float().topk(2).indices

    torch.manual_seed(5)
    weight = torch.randn(64) + 0.01 * torch.randn(8, 64)  # The experts nearly tie.
    model = nn.Sequential()
    for name, part in {"embed": nn.Embedding(100, 64), "a": Block(), "gate": Router()}.items():
        model.add_module(name, part)
    golden = record(model, "golden")
    with torch.autocast("cpu", torch.bfloat16):
        report = ts.diff(record(model, "run"), golden)
    assert report and "another expert" in str(report)


def test_under_autocast_a_product_is_recomputed_from_rounded_inputs():
    layer = nn.Linear(64, 32, bias=False)
    with torch.no_grad():
        layer.weight -= layer.weight.mean(1, keepdim=True)
    x = 30 + torch.randn(8, 64)  # The offset cancels in each sum, and its rounding does not.
    with torch.autocast("cpu", torch.bfloat16):
        with ts.capture(layer, "healthy"):
            layer(x)
        layer.forward = lambda x: nn.Linear.forward(layer, x) * 1.02
        with ts.capture(layer, "faulty"):
            layer(x)
    assert ts.check("healthy") and not ts.check("faulty")


def test_a_name_makes_a_subclass_only_together_with_the_weights():
    class ScaledEmbedding(nn.Embedding):
        pass

    class RotaryEmbedding(nn.Module):
        def forward(self, x):
            return x.cos()

    class PiecewiseLinear(nn.Module):
        def forward(self, x):
            return x.clamp(0, 0.5)

    report = ts.check(record(nn.Sequential(ScaledEmbedding(100, 8), RotaryEmbedding(), PiecewiseLinear()), "run"))
    assert report.to_dict()["counts"]["pass"] == 1
    assert "there is no reference for the type 'RotaryEmbedding'" in str(report)
    assert "there is no reference for the type 'PiecewiseLinear'" in str(report)


def test_an_input_is_saved_before_the_call_changes_it():
    record(make_model(), "run", modules="layers.0.act")
    assert list(calls_of("run")) == ["Module.layers.0.act.ReLU.forward.0"]
    assert ts.load(next(pathlib.Path("run").rglob("*.input.0.pt"))).min() < 0
    assert ts.load(next(pathlib.Path("run").rglob("*.output.0.pt"))).min() == 0


def test_the_model_computes_and_learns_as_without_it():
    model = make_model()
    with ts.capture(model, "run"):
        watched = model(IDS)
        watched.sum().backward()
    assert torch.equal(watched, model(IDS))
    assert model.embed.weight.grad.abs().sum() > 0


def test_an_exception_passes_through_and_leaves_the_calls_so_far_and_no_hook():
    model = make_model()
    model.layers[1].forward = lambda x: 1 / 0
    with pytest.raises(ZeroDivisionError):
        record(model, "run")
    assert list(calls_of("run"))[-1] == "Module.layers.0.Block.forward.0"
    assert not any(module._forward_hooks or module._forward_pre_hooks for module in model.modules())


def test_calls_count_up_within_a_step():
    model = make_model()
    with ts.capture(model, "run", modules=["head"], statistics=True) as run:
        model(IDS)
        model(IDS)
        run.step()
        model(IDS)
    assert list(calls_of("run")) == ["Module.head.Linear.forward.0", "Module.head.Linear.forward.1"]
    assert list(calls_of("run", 1)) == ["Module.head.Linear.forward.0"]


def test_bad_input_names_its_cause():
    with pytest.raises(TypeError, match="found str"):
        ts.capture("model", "run")
    with pytest.raises(ts.Error, match="no module matches 'mlp'"):
        record(make_model(), "run", modules="mlp")
    with pytest.raises(ts.Error, match="new or empty folder"):
        record(make_model(), record(make_model(), "run", statistics=True))
    with pytest.warns(ts.ReadingWarning, match="none of the modules was called"), ts.capture(make_model(), "idle"):
        pass


def test_the_examples_of_the_manual_run(capsys):
    page = (pathlib.Path(__file__).parents[2] / "docs/python.md").read_text()
    exec("".join(re.findall("```python\n(.*?)```", page, re.DOTALL)), {})
    assert "512–519" in capsys.readouterr().out
