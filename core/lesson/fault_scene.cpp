#include "core/lesson/fault_scene.h"

#include <algorithm>

#include "core/base/text.h"

namespace tilescope {
namespace {

const std::vector<std::string>& faultNames() {
    static const std::vector<std::string> names{"wrong C0", "lost tail", "dirty padding", "read as ND"};
    return names;
}

}  // namespace

FaultScene::FaultScene(KeyReader& reader)
    : TensorScene(reader), asks_(reader.flag("ask")), fault_(reader.choice<ExampleFault>("fault", faultNames())) {
    about(KeyReader::subjectOf("fault"), [&] { checkFault(); });
}

void FaultScene::checkFault() const {
    const std::string& format = layout().format().name();
    if (format != "NC1HWC0" && (format != "FRACTAL_NZ" || fault_ == ExampleFault::LostTail))
        throw Error("this fault cannot be shown in {}", format);
    // The values must be whole numbers that the type tells apart.
    if (dtype() != DType::Float32 && dtype() != DType::Int32 &&
        (dtype() != DType::Float16 || layout().shape().count() > 2048))
        throw Error("{} cannot tell {} values apart", nameOf(dtype()), grouped(layout().shape().count()));
    const bool canBe = (fault_ != ExampleFault::WrongC0 || layout().tiling().c0 % 2 == 0) &&
                       (fault_ != ExampleFault::DirtyPadding || layout().mapping().paddingCount() > 0);
    if (!canBe || (asks_ && fault_ != ExampleFault::DirtyPadding && wrongElements() == 0))
        throw Error("the shape {} hides this fault", layout().shape().text());
}

Layout FaultScene::withHalfC0() const {
    Tiling tiling = layout().tiling();
    tiling.c0 /= 2;
    return {layout().format(), layout().shape(), layout().axes(), tiling};
}

int64_t FaultScene::tailStart() const {
    return layout().shape()[axisCalled("C")] / layout().tiling().c0 * layout().tiling().c0;
}

int64_t FaultScene::wrongElements() const {
    const Mapping& mapping = layout().mapping();
    if (fault_ == ExampleFault::DirtyPadding) return 0;
    if (fault_ == ExampleFault::LostTail)
        return elementsWhere(
            [axis = axisCalled("C"), start = tailStart()](const Index& at) { return at[axis] >= start; });
    const Mapping other = fault_ == ExampleFault::WrongC0 ? withHalfC0().mapping() : Mapping::rowMajor(mapping.shape());
    return elementsWhere([&](const Index& at) { return mapping.offsetOf(at) != other.offsetOf(at); });
}

Scene::Figures FaultScene::figures() const {
    Figures all = TensorScene::figures();
    all["wrong"] = [this](const std::string&) { return grouped(wrongElements()); };
    return all;
}

std::vector<CodeLine> FaultScene::code() const {
    const Shape& shape = layout().shape();
    std::vector<CodeLine> lines{{"x = 1 + " + arangeCode(shape), "expected"}};
    const auto add = [&](const std::vector<CodeLine>& more) {
        for (const CodeLine& line : more) lines.push_back({line.code, line.comment, std::nullopt, true});
    };
    switch (fault_) {
        case ExampleFault::WrongC0: {
            const Shape& storage = layout().storageShape();
            const int64_t missing = storage.count() - withHalfC0().storageShape().count();
            add(packingCode(withHalfC0()));
            add({{fmt::format("y = {}.reshape({})",
                              missing > 0 ? fmt::format("np.pad(y.ravel(), (0, {}))", missing) : "y",
                              joined(storage.extents(), ", ")),
                  "the bug"}});
            add(unpackingCode(layout(), "y"));
            break;
        }
        case ExampleFault::LostTail: {
            std::vector<std::string> slices(axisCalled("C"), ":");
            slices.push_back(fmt::format("{}:", tailStart()));
            add({{"y = x.copy()"}, {fmt::format("y[{}] = 0", joined(slices, ", ")), "the bug"}});
            break;
        }
        case ExampleFault::DirtyPadding:
            add(packingCode(layout()));
            add({{"y[y == 0] = 90", "the bug"}});
            add(unpackingCode(layout(), "y"));
            break;
        case ExampleFault::ReadAsNd:
            add(packingCode(layout()));
            add({{fmt::format("y = y.ravel()[:{}].reshape(x.shape)", shape.count()), "the bug"}});
    }
    add({{fmt::format("assert (y != x).sum() == {}", wrongElements())}});
    return lines;
}

std::optional<Index> FaultScene::answer() const {
    return asks_ ? std::optional(Index{static_cast<int64_t>(fault_)}) : std::nullopt;
}

std::string FaultScene::explanation() const {
    const int64_t c0 = layout().tiling().c0;
    const std::string count = grouped(layout().shape().count());
    switch (fault_) {
        case ExampleFault::WrongC0:
            return phrase("The data was written with a C0 of {} and read with {}, so {} of the {} elements are wrong.",
                          c0 / 2, c0, grouped(wrongElements()), count);
        case ExampleFault::LostTail:
            return phrase("The kernel looped over the whole blocks only, so the channels from {} on are zero.",
                          tailStart());
        case ExampleFault::DirtyPadding:
            return phrase(
                "Every element matches, but the {} cells of padding are not zero. That becomes a fault when "
                "the next kernel sums over a whole block.",
                grouped(layout().mapping().paddingCount()));
        case ExampleFault::ReadAsNd: break;
    }
    return phrase("The data lies in {} and was read as if it were plain, so only {} of the {} elements stay in place.",
                  layout().format().name(), figure("in place"), count);
}

std::string FaultScene::hintAfter(const std::optional<Index>& given) const {
    switch (static_cast<ExampleFault>(given.value_or(Index{0}).at(0))) {
        case ExampleFault::WrongC0:
            return translated("A wrong C0 mixes up the channels and the pixels of a feature map.");
        case ExampleFault::LostTail:
            return translated("A lost tail leaves the first blocks right, and the last channels zero.");
        case ExampleFault::DirtyPadding: return translated("Dirty padding changes no element.");
        case ExampleFault::ReadAsNd: break;
    }
    return translated("A matrix in NZ that is read as ND shows one column of tiles after the other.");
}

SceneKeys FaultScene::drawn(std::mt19937& random) const {
    const auto any = [&](int64_t least, int64_t most) {
        return least + static_cast<int64_t>(random() % (most - least + 1));
    };
    const int64_t fault = any(0, 3);
    const bool isMatrix = static_cast<ExampleFault>(fault) == ExampleFault::ReadAsNd;
    const bool isWhole = static_cast<ExampleFault>(fault) == ExampleFault::WrongC0;
    const Shape shape = isMatrix ? Shape{16 * any(1, 2), 16 * any(2, 3)}
                                 : Shape{1, isWhole ? 16 * any(1, 2) : any(17, 31), any(2, 4), any(3, 5)};
    // An empty key takes its default, whatever the lesson says.
    return {{"fault", faultNames()[fault]},
            {"layout", isMatrix ? "FRACTAL_NZ" : "NC1HWC0"},
            {"shape", shape.text()},
            {"dtype", "float32"},
            {"axes", ""},
            {"only", ""},
            {"c0", ""},
            {"m0", ""}};
}

}  // namespace tilescope
