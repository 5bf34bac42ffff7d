#include "tests/support/torch_cases.h"

#include <sstream>

namespace tilescope::test {
namespace {

constexpr std::string_view kTorchPrelude = R"(
import torch, torch.nn.functional as F
torch.manual_seed(1)
r = lambda *shape: torch.randn(shape, dtype=torch.float64)
h = lambda *shape: r(*shape).half().double()
T = torch.tensor
def attend(q, k, v, hidden, scale, bias=0):
    k, v = (t.repeat_interleave(q.shape[1] // t.shape[1], 1) for t in (k, v))
    return (q @ k.mT * scale + bias).masked_fill(hidden, -float("inf")).softmax(-1) @ v
def case(name, attributes, inputs, *outputs):
    named = lambda letter, tensors: {f"{letter}{n}": t.contiguous().clone() for n, t in enumerate(tensors)}
    torch.save({**named("i", inputs), **named("o", outputs)}, f"{name}.pt")
    print(name, attributes)
)";

}  // namespace

std::string runTorch(const Scratch& scratch, std::string_view script) {
    return runPython(std::string(kTorchPrelude) + std::string(script), scratch.path());
}

std::vector<TorchCase> torchCases(const Scratch& scratch, std::string_view script) {
    std::istringstream lines(runTorch(scratch, script));
    std::vector<TorchCase> cases;
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        TorchCase& each = cases.emplace_back();
        words >> each.name;
        for (std::string word; words >> word;) each.options.attributes.add(word);
        const auto file = TensorFile::open(scratch / (each.name + ".pt"));
        for (const StoredArray& array : file->arrays)
            (array.name[0] == 'i' ? each.inputs : each.outputs).push_back(openTensor(file->path, array.name));
    }
    return cases;
}

}  // namespace tilescope::test
