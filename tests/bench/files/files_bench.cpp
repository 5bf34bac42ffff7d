// Times whole tilescope-cli processes on large files and on many tensors, each against a yardstick of the same run.
// files-bench [all|listing|growth|inflating|runs|folders|graph|models|findings [FOLDER]]
//   FOLDER takes 4 GiB for a while; the default is the temporary folder.

#include <algorithm>

#include "core/base/error.h"
#include "tests/support/model_runs.h"
#include "tests/support/planted_faults.h"
#include "tests/support/timing.h"

namespace tilescope::test {
namespace {

/// write(path, count, size) makes a file of `count` uint8 tensors, in the format that its name says.
constexpr std::string_view kPythonWriter = R"(
import h5py, json, os, pickle, zipfile

def pickled(value):
    return pickle.dumps(value, 2)[2:-1]

def write(path, count, size):
    names, zeros = [f"t{i}" for i in range(count)], np.zeros(size, "u1")
    if path.endswith(".safetensors"):
        header = json.dumps({name: {"dtype": "U8", "shape": [size], "data_offsets": [i * size, (i + 1) * size]}
                             for i, name in enumerate(names)}).encode()
        with open(path, "wb") as file:
            file.write(len(header).to_bytes(8, "little") + header)
            file.truncate(8 + len(header) + count * size)
    elif path.endswith(".pt"):
        with zipfile.ZipFile(path, "w") as archive:
            calls = [pickled(name) + b"ctorch._utils\n_rebuild_tensor\n((" + pickled("storage") + b"ctorch\nByteStorage\n"
                     + pickled(name) + b"tQK\0" + pickled((size,)) + pickled((1,)) + b"tR" for name in names]
            archive.writestr("m/data.pkl", b"\x80\2}(" + b"".join(calls) + b"u.")
            for name in names: archive.writestr("m/data/" + name, zeros.data)
    elif path.endswith(".npz"):
        np.savez(path, **dict.fromkeys(names, zeros))
    elif path.endswith(".h5"):
        with h5py.File(path, "w") as file:
            for name in names: file.create_dataset(name, data=zeros, compression="gzip" if ".gzip" in path else None)
    else:
        os.mkdir(path)
        for name in names: np.save(f"{path}/{name}", zeros)
)";

void writeTensors(const Scratch& scratch, const std::string& name, int64_t count, int64_t size) {
    runPython(fmt::format("{}\nwrite('{}', {}, {})", kPythonWriter, name, count, size), scratch.path());
}

void benchListing(const Path& under) {
    for (const std::string extension : {".safetensors", ".npz", ".pt"}) {
        const Scratch scratch(under);
        writeTensors(scratch, "tiny" + extension, 4, 16);
        writeTensors(scratch, "large" + extension, 4, int64_t{1} << 30);
        const double extra = timeOf(scratch, "tilescope-cli info large" + extension, 9) -
                             timeOf(scratch, "tilescope-cli info tiny" + extension, 9);
        printRow("info on 4 GiB of " + extension + ", beyond a tiny file", extra, "ms", 50);
    }
}

void benchGrowth(const Path& under) {
    for (const std::string kind : {".safetensors", ".npz", ".pt", ".h5", ".gzip.h5", "/"}) {
        const Scratch scratch(under);
        writeTensors(scratch, "few" + kind, 2000, 64);
        writeTensors(scratch, "many" + kind, 20'000, 64);
        for (const std::string& command :
             {std::string("info --stats"), "convert -o out" + (kind == ".pt" ? ".npz" : kind)}) {
            const auto time = [&](const char* name) {
                return timeOf(scratch, fmt::format("tilescope-cli {} {}{}", command, name, kind));
            };
            const double few = time("few");
            printRow(fmt::format("{} of {}: 20,000 over 2,000", command, kind), time("many") / few, "x", 15);
        }
    }
}

void benchInflating(const Path& under) {
    const Scratch scratch(under);
    runPython("np.savez_compressed('t.npz', np.random.default_rng(1).integers(0, 9, (4096, 8192)).astype('f2'))",
              scratch.path());
    const double once = timeOf(scratch, "/usr/bin/python3 -m zipfile -t t.npz");
    printRow("deflated npz of 64 MiB to FRACTAL_NZ, over inflating it once",
             timeOf(scratch, "tilescope-cli convert t.npz --to FRACTAL_NZ -o out.npy") / once, "x", 2);
}

/// Small dumps, each with an input and an output, as in a healthy network, and a golden for each.
void writeRun(const Scratch& scratch, const std::string& name, int operators) {
    const Shape shape{1, 16, 8, 8};
    std::mt19937 random(1);
    std::vector<double> values(shape.count());
    for (double& value : values) value = std::max(std::normal_distribution<double>()(random), 0.0);
    const Tensor tiled = tensorFrom(DType::Float16, layoutOf("NC1HWC0", shape), values);
    const Tensor golden = tensorFrom(DType::Float32, Layout::plain(shape), values);
    for (int op = 0; op < operators; ++op) {
        scratch.dump(fmt::format("{}/npu/Relu.op{}.{}.5.{}", name, op, op, 1'700'000'000'000'000 + op), {tiled},
                     {tiled});
        scratch.npy(fmt::format("{}/golden/op{}.0.1700000000000000.npy", name, op), golden);
    }
}

void benchRuns(const Path& under) {
    const Scratch scratch(under);
    writeRun(scratch, "few", 1000);
    writeRun(scratch, "many", 10'000);
    const double cat = timeOf(scratch, "find many -type f -exec cat {} +", 7);
    const double many = timeOf(scratch, "tilescope-cli diff many/npu many/golden", 7);
    printRow("diff of 10,000 dumps and their goldens, over cat of both", many / cat, "x", 5);
    printRow("the same with --json", timeOf(scratch, "tilescope-cli diff many/npu many/golden --json", 7) / cat, "x",
             5);
    printRow("the same, over 1,000 dumps", many / timeOf(scratch, "tilescope-cli diff few/npu few/golden", 7), "x", 15);
    printRow("its peak memory, with --json", costOf(scratch, "tilescope-cli diff many/npu many/golden --json").peakMiB,
             "MiB", 300);
}

void benchFolders(const Path& under) {
    const Tensor one = tensorOf(DType::Float16, {1});
    const auto times = [&](int count) {
        const Scratch scratch(under);
        std::string mapping;
        for (int op = 0; op < count; ++op) {
            scratch.dump(fmt::format("mapped/{}", op), {one}, {one});
            mapping += fmt::format("{0},Relu.op{0}.{0}.5.{1}\n", op, 1'700'000'000'000'000 + op);
            scratch.dump(fmt::format("npu/{}/Relu.op.1.5.1700000000000000", op), {}, {one});
            if (op > 0) scratch.npy(fmt::format("golden/iteration{}/op.0.1700000000000000.npy", op), one);
        }
        scratch.write("mapped/mapping.csv", mapping);
        return std::pair(timeOf(scratch, "tilescope-cli check mapped"),
                         timeOf(scratch, "tilescope-cli diff npu golden"));
    };
    const auto few = times(2000);
    const auto many = times(20'000);
    printRow("check of 20,000 dumps with a mapping.csv, over 2,000", many.first / few.first, "x", 15);
    printRow("diff of 20,000 iteration folders with one fewer, over 2,000", many.second / few.second, "x", 15);
}

void benchGraph(const Path& under) {
    const Scratch scratch(under);
    runPython(R"(
import json
keys = ["origin_shape", "pads", "strides"] + [f"_note{i}" for i in range(17)]
attributes = [{"key": key, "value": {"list": {"i": [1, 2, 3, 4]}}} for key in keys]
ops = [{"name": f"op{i}", "attr": attributes, "output_desc": [{"attr": attributes}]} for i in range(38_000)]
json.dump({"graph": [{"op": ops}]}, open("graph.json", "w"))
text = "".join('attr { key: "%s" value { list { i: 1 i: 2 i: 3 i: 4 } } }\n' % key for key in keys)
open("graph.txt", "w").write("graph {%s}" % "".join('op { name: "op%d" %s output_desc { %s } }' % (i, text, text) for i in range(36_000)))
)",
              scratch.path());
    const Tensor one = tensorOf(DType::Float16, {1});
    const std::string dump = scratch.dump("Relu.op1.1.5.1700000000000000", {one}, {one});
    for (const char* name : {"graph.json", "graph.txt"}) {
        const double size = static_cast<double>(file_size(scratch / name)) / (1 << 20);
        printRow(fmt::format("peak memory with a {} of {:.0f} MiB, over its size", name, size),
                 costOf(scratch, fmt::format("tilescope-cli check {} --graph {}", dump, name)).peakMiB / size, "x", 3);
    }
}

void benchModels(const Path& under) {
    const Scratch scratch(under);
    for (const char* fault : {"", "rope"}) {
        writeModelRuns(scratch, "layers=24, hidden=512, tokens=24", fmt::format("fault='{}', at=20", fault));
        const double cat = timeOf(scratch, "find actual golden -type f -exec cat {} +", 7);
        printRow(fmt::format("a model of 24 layers{}, over cat of both", *fault != 0 ? " with a fault" : ""),
                 timeOf(scratch, "tilescope-cli diff actual golden", 7) / cat, "x", 8);
    }
    printRow("its peak memory, with --json", costOf(scratch, "tilescope-cli diff actual golden --json").peakMiB, "MiB",
             300);
    for (const bool hasModules : {false, true}) {
        const Scratch calls(under);
        writeManyCalls(calls, "few", 100'000, hasModules);
        writeManyCalls(calls, "many", 1'000'000, hasModules);
        printRow(fmt::format("a million calls of statistics {} modules, over 100,000", hasModules ? "in" : "without"),
                 timeOf(calls, "tilescope-cli diff many/actual many/golden") /
                     timeOf(calls, "tilescope-cli diff few/actual few/golden"),
                 "x", 15);
    }
}

/// The worst of four faults: a lost tail, a factor, a transpose, and unrelated values.
void benchFindings(const Path& under) {
    const Scratch scratch(under);
    for (const int64_t side : {72, 520, 4104}) {
        const Shape shape{side, side};
        std::mt19937 random(1);
        std::vector<double> sound(shape.count());
        for (double& value : sound) value = std::normal_distribution<double>()(random);
        const Path golden = scratch.npy("golden.npy", tensorFrom(DType::Float32, Layout::plain(shape), sound));
        const std::vector<std::function<double(int64_t)>> faults{
            [&](int64_t i) { return i % side >= side - 8 ? 0 : sound[i]; }, [&](int64_t i) { return 2 * sound[i]; },
            [&](int64_t i) { return sound[i % side * side + i / side]; },
            [&](int64_t i) { return sound[sound.size() - 1 - i]; }};
        double worst = 0;
        for (const auto& fault : faults) {
            std::vector<double> values;
            for (int64_t i = 0; i < shape.count(); ++i) values.push_back(fault(i));
            const Path dump =
                scratch.dump("dump", {}, {tensorFrom(DType::Float16, layoutOf("FRACTAL_NZ", shape), values)});
            const auto timeWith = [&](const char* options) {
                return timeOf(scratch,
                              fmt::format("tilescope-cli diff {} {} {}", dump.string(), golden.string(), options), 5);
            };
            // With every mismatch allowed the pair passes, and all is done but the findings.
            worst = std::max(worst, timeWith("") / timeWith("--allow 1"));
        }
        printRow(fmt::format("a failing pair of {} with findings, over without", shape.text()), worst, "x", 3);
    }
}

}  // namespace
}  // namespace tilescope::test

int main(int argc, char** argv) {
    using namespace tilescope::test;
    runBenches({{"listing", &benchListing},
                {"growth", &benchGrowth},
                {"inflating", &benchInflating},
                {"runs", &benchRuns},
                {"folders", &benchFolders},
                {"graph", &benchGraph},
                {"models", &benchModels},
                {"findings", &benchFindings}},
               {argv, argv + argc}, std::filesystem::temp_directory_path());
}
