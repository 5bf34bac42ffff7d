// Times whole tilescope-cli processes on one large tensor, beside cp and NumPy.
// process-bench [all|convert|pairs|diff|views|large [FOLDER]]
//   FOLDER takes 11 GiB for a while; the default is /dev/shm.

#include <algorithm>

#include "core/base/error.h"
#include "core/base/median.h"
#include "tests/support/timing.h"

namespace tilescope::test {
namespace {

constexpr int kTurns = 7;
constexpr std::array<std::string_view, 9> kLayouts{"NCHW",      "NHWC",       "HWCN",       "CHWN",      "NC1HWC0",
                                                   "FRACTAL_Z", "FRACTAL_NZ", "FRACTAL_ZZ", "FRACTAL_ZN"};

/// The median ratio of runs that take turns. Each starts without an output to replace.
double ratioOf(const Scratch& scratch, const std::string& command, const std::string& yardstick) {
    const auto time = [&](const std::string& what) {
        std::filesystem::remove(scratch / "out.npy");
        return timeOf(scratch, what, 1);
    };
    std::vector<double> ratios(kTurns);
    for (double& ratio : ratios) ratio = time(command) / time(yardstick);
    return median(ratios);
}

void benchConvert(const Path& under) {
    struct Job {
        std::string plain;
        std::string tiled;
        std::string shape;
        std::string byNumPy;  ///< What NumPy makes of the plain array x.
    };
    for (const Job& job : {Job{"NCHW", "NC1HWC0", "125,256,56,56", "x.reshape(125,16,16,56,56).transpose(0,1,3,4,2)"},
                           {"NCHW", "NHWC", "125,256,56,56", "x.transpose(0,2,3,1)"},
                           {"ND", "FRACTAL_NZ", "7168,14336", "x.reshape(448,16,896,16).transpose(2,0,1,3)"},
                           {"ND", "FRACTAL_ZZ", "7168,14336", "x.reshape(448,16,896,16).transpose(0,2,1,3)"},
                           {"ND", "FRACTAL_ZN", "7168,14336", "x.reshape(448,16,896,16).transpose(0,2,3,1)"},
                           {"NCHW", "HWCN", "3328,3328,3,3", "x.transpose(2,3,1,0)"},
                           {"NCHW", "FRACTAL_Z", "3328,3328,3,3", "x.reshape(3328,208,16,9).transpose(1,3,0,2)"}}) {
        const Scratch scratch(under);
        runPython(fmt::format("np.save('plain', np.resize(np.arange(2039, dtype='f2'), ({})))", job.shape),
                  scratch.path());
        const std::string there =
            fmt::format("tilescope-cli convert plain.npy --layout {} --to {} -o ", job.plain, job.tiled);
        const bool isOrder = job.tiled.size() == job.plain.size();
        const std::string back =
            fmt::format("tilescope-cli convert tiled.npy --layout {} --origin {} {} --to {} -o out.npy", job.tiled,
                        isOrder ? job.tiled : job.plain, isOrder ? "" : "--shape " + job.shape, job.plain);
        timeOf(scratch, there + "tiled.npy", 1);
        const std::string numPy = fmt::format(
            "/usr/bin/python3 -c \"import numpy as np; x = np.load('plain.npy'); np.save('out', {}.copy())\"",
            job.byNumPy);
        const std::string name = fmt::format("200 MB of float16, {} > {}", job.plain, job.tiled);
        printRow(name + ", over cp", ratioOf(scratch, there + "out.npy", "cp tiled.npy out.npy"), "x", 1.1);
        printRow("  and back", ratioOf(scratch, back, "cp plain.npy out.npy"), "x", 1.1);
        printRow("  over NumPy's load, transpose and save", ratioOf(scratch, there + "out.npy", numPy), "x", 1);
    }
}

void benchPairs(const Path& under) {
    const Scratch scratch(under);
    runPython("np.resize(np.arange(2039, dtype='f2'), 192 * 512 * 32 * 32).tofile('in.bin')", scratch.path());
    for (const std::string_view a : kLayouts) {
        for (const std::string_view b : kLayouts) {
            if (a == b) continue;
            const std::string convert = fmt::format(
                "tilescope-cli convert in.bin -o out.npy --dtype float16 --origin NCHW --shape 192,512,32,32 "
                "--layout {} --to {}",
                a, b);
            printRow(fmt::format("200 MB of float16, {} > {}, over cp", a, b),
                     ratioOf(scratch, convert, "cp in.bin out.npy"), "x", 1.1);
        }
    }
}

void benchDiff(const Path& under) {
    double peak = 0;
    for (const auto& [name, fault] :
         {std::pair("that match", "pass"),
          {"with a block of channels lost", "x[:, -16:] = 0"},
          {"that are unrelated", "x = np.random.default_rng(2).standard_normal(x.shape, 'f4')"},
          {"with the batch reversed", "x = x[::-1]"},
          {"shifted by a row", "x = np.roll(x, 1, 2)"},
          {"rearranged", "x = x.reshape(64, 2, 128, 56, 56).swapaxes(1, 2).reshape(x.shape)"},
          {"with a bias for each channel", "x += x[0, :, :1, :1].copy()"},
          {"halved", "x /= 2"},
          {"with half of them wrong for no reason", "x[32:] += x[:32] / 3"},
          {"with noise", "x += x[::-1] / 200"}}) {
        const Scratch scratch(under);
        runPython(fmt::format(R"(
x = np.random.default_rng(1).standard_normal((64, 256, 56, 56), "f4")
np.save("b", x)
{}
np.save("a", x.astype("f2").reshape(64, 16, 16, 56, 56).transpose(0, 1, 3, 4, 2).copy()))",
                              fault),
                  scratch.path());
        scratch.write("close.py", R"(
import numpy as np
b = np.load("b.npy")
np.isclose(np.load("a.npy").transpose(0, 1, 4, 2, 3).reshape(b.shape), b, 1e-3, 1e-3))");
        const std::string diff = "tilescope-cli diff a.npy b.npy --a-layout NC1HWC0 --json";
        printRow(fmt::format("diff of 51 million elements {}, over NumPy's isclose", name),
                 ratioOf(scratch, diff, "/usr/bin/python3 close.py"), "x",
                 std::string_view(fault) == "pass" ? 0.4 : 0.8);
        peak = std::max(peak, costOf(scratch, diff).peakMiB);
    }
    printRow("the largest peak of those", peak, "MiB", 200);
}

void benchViews(const Path& under) {
    const Scratch scratch(under);
    runPython(
        "x = np.resize(np.arange(2039, dtype='f2'), (125, 256, 56, 56))\n"
        "np.save('maps', x); np.save('matrix', x.reshape(-1, 14336)); np.save('rows', x.reshape(-1, 64))",
        scratch.path());
    const auto convert = [](const std::string& arguments) { return "tilescope-cli convert -o out.npy " + arguments; };
    for (const auto& [file, builtIn, pattern] :
         {std::tuple{"matrix.npy", "FRACTAL_NZ", "(m m0) (n n0) -> n m m0 n0, m0=16, n0=16"},
          {"maps.npy --layout NCHW", "NC1HWC0", "n (c c0) h w -> n c h w c0, c0=16"}}) {
        printRow(fmt::format("200 MB into a pattern, over {}", builtIn),
                 ratioOf(scratch, convert(fmt::format("{} --to '{}'", file, pattern)),
                         convert(fmt::format("{} --to {}", file, builtIn))),
                 "x", 1.05);
    }
    for (const std::string job :
         {"maps.npy --view 'x.transpose(0, 2, 3, 1)'", "maps.npy --view 'x.transpose(0, 2, 1, 3)'",
          "matrix.npy --view x.T", "maps.npy --view 'x.reshape(-1, 7168)'",
          "maps.npy --view 'x.swapaxes(1, 2).reshape(125, 56, -1)'", "matrix.npy --view 'x[3:, 5:-9]'",
          "maps.npy --view 'x[:, 1:, :, 1:]'", "maps.npy --view 'x.flatten()' --to '(a b) -> b a, b=2'",
          "rows.npy --to 'Sw<3,3,3> o (1568000,64):(64,1)'", "rows.npy --layout 'Sw<3,3,3> o (1568000,64):(64,1)'"}) {
        printRow(job + ", over NCHW > NHWC",
                 ratioOf(scratch, convert(job), convert("maps.npy --layout NCHW --to NHWC")), "x", 1.5);
    }
    std::filesystem::resize_file(scratch.write("in.bin", ""), int64_t{10} << 30);
    double peak = 0;
    for (const char* job :
         {"--view 'x.T'", "--view 'x.swapaxes(0, 1).reshape(1024, -1)[:, 1:]'", "--view 'x[::-1, :, ::3]'",
          "--view '(x - x.mean(axis=0)).astype(float16)'", "--to 'Sw<3,3,3> o (10240,512,1024):(524288,1024,1)'"}) {
        std::filesystem::remove(scratch / "out.npy");
        const Cost cost =
            costOf(scratch, convert(fmt::format("in.bin --dtype float16 --shape 10240,512,1024 {}", job)));
        fmt::print("{} takes {:.1f} s for 10 GiB\n", job, cost.milliseconds / 1000);
        peak = std::max(peak, cost.peakMiB);
    }
    printRow("the largest peak of those", peak, "MiB", 200);
}

/// Runs every command at 1 GiB, and the slowest and the hungriest again at 10 GiB.
void benchAtScale(const Scratch& scratch, const std::string& name, const std::vector<std::string>& commands) {
    const auto costAt = [&](const std::string& command, int64_t gibibytes) {
        // The zeros of a sparse file leave the room to the output.
        std::filesystem::resize_file(scratch.write("in.bin", ""), gibibytes << 30);
        std::filesystem::remove(scratch / "out.npy");
        return costOf(scratch, fmt::format("tilescope-cli {} --dtype float16 --origin NCHW --shape {},512,32,32",
                                           command, 1024 * gibibytes));
    };
    std::vector<Cost> costs;
    costs.reserve(commands.size());
    for (const std::string& command : commands) costs.push_back(costAt(command, 1));
    const auto slowest = std::ranges::max_element(costs, {}, &Cost::milliseconds) - costs.begin();
    const auto hungriest = std::ranges::max_element(costs, {}, &Cost::peakMiB) - costs.begin();
    fmt::print("{} takes {:.0f} to {:.0f} ms for 1 GiB; the slowest is {}\n", name,
               std::ranges::min(costs, {}, &Cost::milliseconds).milliseconds, costs[slowest].milliseconds,
               commands[slowest]);
    printRow(fmt::format("  the largest peak of {} layouts or pairs of them", commands.size()),
             costs[hungriest].peakMiB, "MiB", 200);
    const Cost large = costAt(commands[slowest], 10);
    printRow("  at 10 GiB", std::max(large.peakMiB, costAt(commands[hungriest], 10).peakMiB), "MiB", 200);
    printRow("  the slowest at 10 GiB, over 1 GiB; linear is 10", large.milliseconds / costs[slowest].milliseconds, "x",
             15);
}

void benchLarge(const Path& under) {
    std::vector<std::string> converts;
    std::vector<std::string> diffs;
    std::vector<std::string> infos;
    for (const std::string_view a : kLayouts) {
        infos.push_back(fmt::format("info in.bin --stats --layout {}", a));
        for (const std::string_view b : kLayouts) {
            if (a != b) converts.push_back(fmt::format("convert in.bin -o out.npy --layout {} --to {}", a, b));
            if (a < b) diffs.push_back(fmt::format("diff in.bin in.bin --a-layout {} --b-layout {}", a, b));
        }
    }
    const Scratch scratch(under);
    benchAtScale(scratch, "convert", converts);
    benchAtScale(scratch, "diff", diffs);
    benchAtScale(scratch, "info --stats", infos);
}

}  // namespace
}  // namespace tilescope::test

int main(int argc, char** argv) {
    using namespace tilescope::test;
    runBenches({{"convert", &benchConvert},
                {"pairs", &benchPairs},
                {"diff", &benchDiff},
                {"views", &benchViews},
                {"large", &benchLarge}},
               {argv, argv + argc}, "/dev/shm");
}
