// Times conversions from memory to memory, each beside a memcpy of its output on as many threads, and beside oneDNN.
// memory-bench [--benchmark_filter=REGEX]

#include <benchmark/benchmark.h>

#include <chrono>
#include <cstring>
#include <oneapi/dnnl/dnnl.hpp>
#include <random>
#include <thread>

#include "core/base/error.h"
#include "core/base/median.h"
#include "core/img2col/matrix.h"

namespace tilescope::test {
namespace {

constexpr int kRounds = 9;
constexpr double kPlainTarget = 1.2;
constexpr double kHardTarget = 3;

Layout layoutFor(const std::string& name, const Shape& shape, DType dtype, int64_t groups = 1) {
    const Format format = Format::parse(name);
    const Axes axes(shape.rank() == 4 ? Origin::NCHW : Origin::ND, shape.rank());
    return {format, shape, axes, TileChoice{.groups = groups}.resolve(format, dtype)};
}

/// Normal noise.
Tensor noiseIn(const Layout& layout, DType dtype) {
    constexpr int64_t kPeriod = 1 << 16;
    std::mt19937 random(1);
    std::vector<double> values(kPeriod);
    for (double& value : values) value = std::normal_distribution<double>()(random);
    const Buffer cells(kPeriod * cellBytes(dtype));
    castCells(DType::Float64, reinterpret_cast<const std::byte*>(values.data()), dtype, cells.data(), kPeriod);
    const int64_t size = storedBytes(dtype, layout.storageShape().count());
    const auto bytes = std::make_shared<MemoryBytes>(size);
    for (int64_t at = 0; at < size; at += kPeriod)
        bytes->write(at, {cells.data(), static_cast<size_t>(std::min(kPeriod, size - at))});
    return {dtype, layout, bytes};
}

double secondsOf(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

dnnl::memory oneDnnMemory(const Mapping& mapping, DType dtype, const dnnl::engine& engine, const std::byte* data) {
    dnnl_memory_desc_t desc{.ndims = static_cast<int>(mapping.shape().rank()),
                            .data_type = dtype == DType::Float32 ? dnnl_f32 : dnnl_s8,
                            .format_kind = dnnl_blocked};
    std::ranges::copy(mapping.shape().extents(), desc.dims);
    std::fill_n(desc.padded_dims, desc.ndims, 1);
    dnnl_blocking_desc_t& blocks = desc.format_desc.blocking;
    for (size_t i = 0; i < mapping.parts().size(); ++i) {
        const Mapping::Part& part = mapping.parts()[i];
        for (const size_t axis : mapping.axesOf(part)) {
            desc.padded_dims[axis] *= part.extent;
            if (part.inTile) {
                blocks.inner_idxs[blocks.inner_nblks] = static_cast<int64_t>(axis);
                blocks.inner_blks[blocks.inner_nblks++] = part.extent;
            } else if (part.extent > 1 || blocks.strides[axis] == 0) {
                blocks.strides[axis] = mapping.partShape().strides()[i];
            }
        }
    }
    return {dnnl::memory::desc(desc), engine, const_cast<std::byte*>(data)};
}

/// Throws unless oneDNN writes the bytes that we do.
double oneDnnSeconds(const Tensor& source, const Mapping& target, const MemoryBytes& ours) {
    const dnnl::engine engine(dnnl::engine::kind::cpu, 0);
    dnnl::stream stream(engine);
    const Buffer theirs = Buffer::filled(std::ssize(ours.resident()), 0);
    dnnl::memory from = oneDnnMemory(source.mapping(), source.dtype, engine, source.bytes->resident().data());
    dnnl::memory to = oneDnnMemory(target, source.dtype, engine, theirs.data());
    const dnnl::reorder reorder(from, to);
    std::vector<double> times(kRounds);
    for (double& time : times) {
        time = secondsOf([&] {
            reorder.execute(stream, from, to);
            stream.wait();
        });
    }
    if (std::memcmp(theirs.data(), ours.resident().data(), ours.resident().size()) != 0)
        throw Error("oneDNN disagrees");
    return median(times);
}

/// Takes turns with memcpy, so that both meet the same machine. Returns the median time of `work`.
double raceMemcpy(benchmark::State& state, int64_t bytes, double target, const std::function<void()>& work) {
    const Buffer from = Buffer::filled(bytes, 1);
    const Buffer to = Buffer::filled(bytes, 2);
    const int64_t threads = std::thread::hardware_concurrency();
    const auto copyShare = [&](int64_t share) {
        const int64_t begin = bytes / threads * share;
        std::memcpy(to.data() + begin, from.data() + begin, share + 1 < threads ? bytes / threads : bytes - begin);
    };
    std::vector<double> times;
    std::vector<double> ratios;
    while (state.KeepRunning()) {
        const double copy = secondsOf([&] { parallelFor(threads, {}, copyShare); });
        times.push_back(secondsOf(work));
        ratios.push_back(times.back() / copy);
        state.SetIterationTime(times.back());
    }
    state.counters["memcpy"] = median(ratios);
    state.counters["target"] = target;
    return median(times);
}

void add(const std::string& name, const std::function<void(benchmark::State&)>& run) {
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns it
    benchmark::RegisterBenchmark(name.c_str(), run)->Iterations(kRounds)->UseManualTime();
}

struct Conversion {
    std::string from;
    std::string to;
    Shape shape;
    DType dtype;
    double target = kHardTarget;
    int64_t groups = 1;
    DType cast = dtype;
};

void add(const Conversion& job) {
    const std::string name =
        fmt::format("{} > {} {}{} {}{}", job.from, job.to, nameOf(job.dtype),
                    job.cast == job.dtype ? "" : fmt::format(" > {}", nameOf(job.cast)), job.shape.text(),
                    job.groups == 1 ? "" : fmt::format(" in {} groups", job.groups));
    add(name, [job](benchmark::State& state) {
        const Tensor source = noiseIn(layoutFor(job.from, job.shape, job.dtype, job.groups), job.dtype);
        const Layout target = layoutFor(job.to, job.shape, job.cast, job.groups);
        MemoryBytes sink(storedBytes(job.cast, target.storageShape().count()));
        // A cast is measured against the larger of its two sides.
        const int64_t bytes =
            std::max(std::ssize(sink.resident()), job.cast == job.dtype ? 0 : std::ssize(source.bytes->resident()));
        const double ours =
            raceMemcpy(state, bytes, job.target, [&] { convert(source, target.mapping(), job.cast, sink); });
        if (job.target == kPlainTarget && job.dtype != DType::Float16)
            state.counters["oneDNN"] = ours / oneDnnSeconds(source, target.mapping(), sink);
    });
}

void addBothWays(Conversion job) {
    add(job);
    std::swap(job.from, job.to);
    add(job);
}

void addImg2col(const Shape& shape, DType dtype, const Slide& slide, const std::string& from) {
    add(fmt::format("img2col {0}×{0}, stride {1}, of {2} {3} {4}", slide.kernel, slide.stride, from, nameOf(dtype),
                    shape.text()),
        [=](benchmark::State& state) {
            const Tensor input = noiseIn(layoutFor(from, shape, dtype), dtype);
            const Img2colMatrix matrix(input,
                                       {.slides = {Slide(), slide, slide}, .c0 = columnC0(input.layout, dtype, {})});
            const Layout target = matrix.geometry().matrixLayout(Format::parse("FRACTAL_NZ"), dtype);
            MemoryBytes sink(storedBytes(dtype, target.storageShape().count()));
            raceMemcpy(state, std::ssize(sink.resident()), kPlainTarget,
                       [&] { convert(*matrix.elements(), target.mapping(), dtype, sink); });
        });
}

void addAll() {
    const Shape maps{32, 256, 56, 56};
    const Shape matrix{4096, 14336};
    const std::vector<Conversion> plain{{"NCHW", "NC1HWC0", maps},
                                        {"NCHW", "NC1HWC0", {32, 250, 57, 57}},
                                        {"NHWC", "NC1HWC0", maps},
                                        {"NCHW", "NHWC", maps},
                                        {"NCHW", "NHWC", {32, 250, 57, 57}},
                                        {"NCHW", "NHWC", {128, 3, 299, 299}},
                                        {"ND", "FRACTAL_NZ", matrix},
                                        {"ND", "FRACTAL_NZ", {4099, 14331}},
                                        {"NCHW", "FRACTAL_Z", {2048, 2048, 3, 3}},
                                        {"NCHW", "FRACTAL_Z", {2041, 2035, 3, 3}}};
    for (const DType dtype : {DType::Int8, DType::Float16, DType::Float32}) {
        for (const Conversion& job : plain) addBothWays({job.from, job.to, job.shape, dtype, kPlainTarget});
        add({"NCHW", "NC1HWC0", {32, 3, 224, 224}, dtype, kPlainTarget});
        addImg2col({32, 64, 56, 56}, dtype, {3, 1, 1, 1, 1}, "NC1HWC0");
        addImg2col({32, 250, 29, 29}, dtype, {3, 1, 1, 1, 1}, "NCHW");
        addImg2col({4, 3, 224, 224}, dtype, {7, 2, 1, 3, 3}, "NC1HWC0");
        addImg2col(maps, dtype, {1, 1, 1, 0, 0}, "NC1HWC0");
    }
    addBothWays({"NCHW", "FRACTAL_Z", {8192, 256, 3, 3}, DType::Float16, kHardTarget, 32});
    addBothWays({"NCHW", "FRACTAL_Z", {32768, 24, 3, 3}, DType::Float16, kHardTarget, 4096});
    add({"NCHW", "FRACTAL_Z", {65536, 1, 3, 3}, DType::Float16, kHardTarget, 65536});
    addBothWays({"NCHW", "NC1HWC0", {128, 256, 56, 56}, DType::Int4});
    addBothWays({"ND", "FRACTAL_NZ", {8192, 14336}, DType::Int4});
    addBothWays({"FRACTAL_NZ", "FRACTAL_ZN", matrix, DType::Float16});
    addBothWays({"FRACTAL_NZ", "FRACTAL_ZZ", matrix, DType::Float16});
    addBothWays({"NC1HWC0", "FRACTAL_Z", {2048, 2048, 3, 3}, DType::Float16});
    addBothWays({"NC1HWC0", "nChw8c", maps, DType::Float16});
    for (const auto& [from, to] : {std::pair(DType::Float32, DType::Float16),
                                   {DType::Float32, DType::BFloat16},
                                   {DType::Float64, DType::Float32},
                                   {DType::Float16, DType::BFloat16},
                                   {DType::Float16, DType::Int8},
                                   {DType::Float16, DType::Float8E4M3},
                                   {DType::Float16, DType::HiFloat8},
                                   {DType::Float32, DType::Float8E4M3}}) {
        add({"NCHW", "NC1HWC0", maps, from, kHardTarget, 1, to});
        add({"NC1HWC0", "NCHW", maps, to, kHardTarget, 1, from});
    }
}

class Table final : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override {
        fmt::print("{:<64} {:>8} {:>8} {:>8} {:>8}\n", "in memory", "ms", "x memcpy", "target", "x oneDNN");
        return true;
    }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            const double ratio = run.counters.at("memcpy");
            const double target = run.counters.at("target");
            const double oneDnn = run.counters.contains("oneDNN") ? run.counters.at("oneDNN").value : 0;
            fmt::print("{:<64} {:>8.1f} {:>8.2f} {:>8} {:>8} {}\n", run.run_name.function_name,
                       run.GetAdjustedRealTime() / 1e6, ratio, target, oneDnn > 0 ? fmt::format("{:.2f}", oneDnn) : "",
                       ratio <= target && oneDnn <= 1 ? "met" : "MISSED");
        }
        std::fflush(stdout);
    }
};

}  // namespace
}  // namespace tilescope::test

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    tilescope::test::addAll();
    tilescope::test::Table table;
    benchmark::RunSpecifiedBenchmarks(&table);
}
