#include "tests/fuzz/targets.h"

#include <sys/mman.h>

#include <array>

#include "core/base/text.h"
#include "core/convert/convert.h"
#include "core/expression/evaluate.h"
#include "core/file/unique_names.h"
#include "core/formats/dump_name.h"
#include "core/formats/json.h"
#include "core/formats/name_mapping.h"
#include "core/formats/overflow_record.h"
#include "core/formats/torch_objects.h"
#include "core/io/reading.h"
#include "core/layout/code.h"
#include "core/lesson/board_scene.h"
#include "core/lesson/lesson.h"
#include "core/report/reports.h"
#include "core/run/msprobe_rank.h"
#include "core/run/routing.h"
#include "core/session/saved_tabs.h"
#include "core/steps/making.h"
#include "core/steps/values.h"
#include "core/verdict/pairing.h"
#include "core/verdict/walk.h"
#include "tests/fuzz/protocol.h"

namespace tilescope::test {
namespace {

class MemoryFile {
public:
    explicit MemoryFile(std::string_view bytes) : descriptor_(::memfd_create("fuzz", 0)), file_(descriptor_, "fuzz") {
        file_.write(0, std::as_bytes(std::span(bytes)));
    }
    Path path() const { return "/proc/self/fd/" + std::to_string(descriptor_); }

private:
    int descriptor_;
    FileBytes file_;
};

void tolerate(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error&) {
        return;
    }
}

/// Lists the file, and converts those of its tensors that are small, as a user would.
std::shared_ptr<const TensorFile> readAll(std::string_view bytes, const std::string& name) {
    constexpr int64_t kMostCells = 1 << 16;
    constexpr size_t kMostTensors = 64;
    const MemoryFile memory(bytes);
    auto file = TensorFile::open(memory.path(), {}, name);
    const std::vector<Source> sources = sourcesOf(file);
    for (const Source& source : std::span(sources).first(std::min(sources.size(), kMostTensors))) {
        tolerate([&] {
            const Reading reading = interpret(source);
            const Layout& layout = reading.layout;
            if (layout.storageShape().count() > kMostCells) return;
            converted(load(source, reading), Layout::plain(layout.shape(), layout.axes()), reading.dtype);
        });
    }
    return file;
}

void parsePickle(std::string_view bytes) {
    const Pickle pickle(bytes);
    for (const PickledTensor& found : findPickledTensors(pickle)) {
        if (found.form == PickledTensor::Form::Torch) tolerate([&] { TorchTensor::from(*found.node); });
        if (found.form == PickledTensor::Form::Numpy) tolerate([&] { PickledArray::from(*found.node); });
    }
}

void parseDump(std::string_view bytes) {
    tolerate([&] { decodeFloatStatus(bytes); });
    readOverflows(*readAll(bytes, "Opdebug.Node_OpDebug.1.2.3"));
}

/// All that is read from names, from the files that explain them, and from options.
void parseNames(std::string_view bytes) {
    const std::string text(bytes);
    DumpName::parse(text);
    tolerate([&] { readAll(std::string(1024, '\1'), text); });
    for (const auto rule : {UniqueNames::Rule::Tree, UniqueNames::Rule::Files}) {
        UniqueNames names(rule);
        for (const std::string_view line : split(bytes, '\n')) {
            const std::string name = "/" + names.claim(line) + "/";
            if (name.find("/../") != std::string::npos || name.starts_with("//")) throw std::logic_error("it escapes");
        }
    }
    const MemoryFile memory(bytes);
    tolerate([&] { readNamePairs(memory.path()); });
    tolerate([&] { jsonKeys(readJsonText(memory.path())); });
    for (const char* option : ReadOptions::kNames) tolerate([&] { ReadOptions().set(option, text); });
}

/// dump.json, construct.json and stack.json of two runs, with a zero byte between each and the next. The runs are
/// judged.
void parseMsprobe(std::string_view bytes) {
    const std::vector<std::string_view> texts = split(bytes, '\0');
    const auto runAt = [&](size_t first) {
        const auto textAt = [&](size_t number) {
            return MsprobeText{"fuzz",
                               [text = texts[number % texts.size()]] { return readJsonText(MemoryFile(text).path()); }};
        };
        Run run;
        readMsprobeRank({textAt(first), textAt(first + 1), textAt(first + 2)}, run, {});
        markRouting(run);
        return std::make_shared<const Run>(std::move(run));
    };
    RunResult result{
        .request = {"a", "b"}, .actual = runAt(0), .expected = runAt(3), .graph = std::make_shared<const Graph>()};
    if (!result.actual->isOfFramework() || !result.expected->isOfFramework()) return;
    NameMap names(std::nullopt);
    pairByStructure(result, names);
    if (result.calls.empty()) return;
    walk(result, {}, {});
    htmlReport(result, {});
}

/// A result that is cheap must read, and give the same whole as element by element.
void parseView(std::string_view bytes) {
    constexpr double kCheap = 1 << 20;
    const Shape shape{2, 6, 4, 5};
    const ArrayPtr x =
        elementsOf(converted(tensorOver(numbersOf(shape)), Layout(Format::parse("NZ"), shape, {}), DType::Float16));
    const ArrayPtr result = evaluate(Expression::parse(bytes), x, [](const std::string&, std::optional<DType> dtype) {
        return asType(numbersOf({5}, 1, -1), dtype.value_or(DType::Int32));
    });
    const Box whole = wholeBox(result->shape());
    if (volumeOf(whole) == 0 || volumeOf(whole) > 4096 || result->effortOf(whole).cost() > kCheap) return;
    const Tensor kept = converted(tensorOver(result), Layout::plain(result->shape()), result->dtype());
    const Index last = result->shape().indexAt(volumeOf(whole) - 1);
    if (const auto from = result->trace(last);
        from && from->tensor.elementAt(from->index).bytes != kept.elementAt(last).bytes)
        throw std::logic_error("an element is traced to another");
}

/// A small layout must give back what it was given.
void parseLesson(std::string_view bytes) {
    std::mt19937 random(1);
    for (const LessonStep& step : Lesson::parse(bytes).steps) {
        const ScenePtr scene = step.shown().scene;
        if (scene->answer()) step.shown({}, scene->drawn(random)).scene->remarkOn(scene->answer());
        if (const auto* board = dynamic_cast<const BoardScene*>(scene.get()))
            board->boardAt({board->length() - 1}, false);
    }
}

void parseLayout(std::string_view bytes) {
    const Format format = Format::parse(bytes);
    if (Format::parse(format.name()) != format) throw std::logic_error("its name is another layout");
    const Shape shape = format->shape.value_or(Shape{3, 1, 7});
    const Layout layout(format, shape, {});
    for (const CodeLanguage language : {CodeLanguage::NumPy, CodeLanguage::C}) codeOf(layout, DType::Int32, language);
    if (format->overlaps || layout.storageShape().count() > (1 << 14)) return;
    const Tensor plain = converted(tensorOver(numbersOf(shape, 1)), Layout::plain(shape), DType::Int32);
    const Tensor packed = converted(plain, layout, DType::Int32);
    if (!std::ranges::equal(converted(packed, plain.layout, DType::Int32).bytes->resident(), plain.bytes->resident()))
        throw std::logic_error("the way back gives other values");
}

constexpr std::array kFuzzTargets{
    FuzzTarget{"npy", [](std::string_view bytes) { readAll(bytes, "x.npy"); }},
    FuzzTarget{"zip", [](std::string_view bytes) { readAll(bytes, "x.pt"); }},
    FuzzTarget{"pickle", parsePickle},
    FuzzTarget{"safetensors", [](std::string_view bytes) { readAll(bytes, "x.safetensors"); }},
    FuzzTarget{"dump", parseDump},
    FuzzTarget{"atb", [](std::string_view bytes) { readAll(bytes, "x.bin"); }},
    FuzzTarget{"log", [](std::string_view bytes) { readAll(bytes, "x.log"); }},
    FuzzTarget{"table", [](std::string_view bytes) { readAll(bytes, "x.csv"); }},
    FuzzTarget{"printed", [](std::string_view bytes) { readAll(bytes, "x.txt"); }},
    FuzzTarget{"kernel", [](std::string_view bytes) { readAll(bytes, "asc_kernel_data_aiv_0.bin"); }},
    FuzzTarget{"slices", [](std::string_view bytes) { readAll(bytes, "Add.a.1.2.1700000000000000.4.0.1.0"); }},
    FuzzTarget{"onnx", [](std::string_view bytes) { readAll(bytes, "x.onnx"); }},
    FuzzTarget{"mindspore", [](std::string_view bytes) { readAll(bytes, "x.ckpt"); }},
    FuzzTarget{"polygraphy", [](std::string_view bytes) { readAll(bytes, "x.json"); }},
    FuzzTarget{"shards", [](std::string_view bytes) { readAll(bytes, "x.index.json"); }},
    FuzzTarget{"graph", [](std::string_view bytes) { Graph::parse(bytes); }},
    FuzzTarget{"names", parseNames},
    FuzzTarget{"msprobe", parseMsprobe},
    FuzzTarget{"session", [](std::string_view bytes) { SavedTabs::parse(bytes, "/"); }},
    FuzzTarget{"lesson", parseLesson},
    FuzzTarget{"view", parseView},
    FuzzTarget{"layout", parseLayout},
    FuzzTarget{"request", takeRequest, requestSeeds},
    FuzzTarget{"reply", takeReply, replySeeds},
};

}  // namespace

void FuzzTarget::run(std::string_view bytes) const {
    tolerate([&] { parse(bytes); });
}

std::span<const FuzzTarget> fuzzTargets() {
    return kFuzzTargets;
}

}  // namespace tilescope::test
