#include "core/formats/kernel_log.h"

#include <algorithm>
#include <deque>
#include <map>

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/file/line_reader.h"
#include "core/formats/bracket_list.h"
#include "core/formats/limits.h"

namespace tilescope {
namespace {

constexpr std::string_view kLogMarker = "DumpTensor:";

bool startsLikeText(const FileBytes& file) {
    const auto isControl = [](unsigned char c) { return c < '\a' || (c > '\r' && c < ' ' && c != '\x1b'); };
    return std::ranges::none_of(file.text(0, 512), isControl);
}

std::string_view logField(std::string_view line, const std::string& key) {
    const size_t at = line.find(key + "=");
    if (at == std::string_view::npos) return {};
    line.remove_prefix(at + key.size() + 1);
    return line.substr(0, line.find_first_of(",. \t"));
}

std::optional<int64_t> numberAt(std::string_view text) {
    return parseDigits(text.substr(0, text.find_first_not_of("0123456789")));
}

/// One line, without what a core and the plog put before it.
struct LogLine {
    std::string_view text;
    std::string core;  ///< "AIV Block 3", if it says so.
    bool isMarked = false;

    explicit LogLine(std::string_view line) : text(trimmed(line)) {
        const size_t marker = text.find(kLogMarker);
        isMarked = marker != std::string_view::npos;
        const std::string_view before = text.substr(0, isMarked ? marker : 4);
        const size_t open = std::min(before.rfind("[AI"), before.rfind("[MIX"));
        const size_t close = text.find(']', open);
        if (close != std::string_view::npos) core = text.substr(open + 1, close - open - 1);
        text = trimmed(text.substr(isMarked ? marker + kLogMarker.size() : core.empty() ? 0 : close + 1));
    }

    /// The plog mixes the lines of other writers in.
    bool isForeign() const {
        const auto starts = [&](std::string_view level) { return text.starts_with(level); };
        return !isMarked && std::ranges::any_of(split("[DEBUG] [INFO] [WARNING] [EVENT]", ' '), starts);
    }

    /// The number in "[AIV Block 3/8]", "DumpHead: AIV-3," or "DumpHead: block_id=3,".
    std::optional<int64_t> coreNumber() const {
        if (!core.empty()) return numberAt(core.substr(core.rfind(' ') + 1));
        const size_t head = text.find("DumpHead:");
        if (head == std::string_view::npos) return std::nullopt;
        return numberAt(text.substr(text.find_first_of("-=", head) + 1));
    }
};

/// One tensor, from its heading to its last bracket.
class PrintedTensor {
public:
    PrintedTensor(StoredArray& array, std::string_view heading, int64_t line)
        : array_(array),
          type_(logField(heading, "data_type")),
          promised_(parseCount(logField(heading, "dump_size"))),
          headingLine_(line) {}

    /// False once it wants no more lines.
    bool take(std::string_view line, int64_t number) {
        constexpr int kMostRemarks = 3;
        if (line.empty()) return true;
        if (!list_.started() && !BracketList::opens(line)) return ++remarks_ <= kMostRemarks;
        array_.attempt([&] { about(phrase("line {}", number), [&] { list_.add(line); }); });
        return array_.problem.empty() && !list_.complete();
    }

    void finish() {
        if (array_.problem.empty()) array_.attempt([&] { describe(); });
    }

private:
    void describe() {
        if (!list_.started()) throw Error("no values follow its heading in line {}", headingLine_);
        if (!list_.complete()) throw Error("its values after line {} are cut short: a ']' is missing", headingLine_);
        list_.describe(chooseType(), array_);
        const Shape& shape = *array_.shape;
        if (list_.missing() > 0)
            array_.warnings.push_back(phrase("{} printed as '-' read as NaN", counted(list_.missing(), "value")));
        if (promised_ && shape.rank() == 1 && promised_ != shape.count())
            array_.warnings.push_back(phrase("its dump_size is {}, but {} are printed", *promised_, shape.count()));
    }

    DType chooseType() {
        if (type_.ends_with("_t")) type_.resize(type_.size() - 2);
        const std::optional<DType> dtype = findDType(type_);
        if (!dtype || !isInteger(*dtype))
            array_.warnings.emplace_back(
                translated("its values were printed with six decimals, so small ones are lossy"));
        if (dtype && bitsOf(*dtype) >= 8 && !isComplex(*dtype) && (!isInteger(*dtype) || list_.missing() == 0))
            return *dtype;
        array_.warnings.push_back(phrase("its type is {}, and it opens as float64", excerpt(type_)));
        return DType::Float64;
    }

    StoredArray& array_;
    std::string type_;
    std::optional<int64_t> promised_;
    int64_t headingLine_;
    int remarks_ = 0;
    BracketList list_;
};

}  // namespace

std::optional<TensorFile> readKernelLog(const Opening& opening) {
    if (opening.hasExtension(".bin .raw") || !startsLikeText(*opening.file)) return std::nullopt;
    std::deque<StoredArray> arrays;
    std::map<int64_t, int64_t> occurrences;
    std::map<std::string, PrintedTensor> unfinished;  // By core, since cores may print at the same time.
    std::string lastCore;
    std::optional<int64_t> headedCore;
    const auto finish = [&](const std::string& core) {
        if (auto tensor = unfinished.extract(core)) tensor.mapped().finish();
    };
    LineReader lines(*opening.file, opening.task);
    while (const auto text = lines.next()) {
        const LogLine line(*text);
        if (line.core.empty() && line.coreNumber()) headedCore = line.coreNumber();
        if (const auto desc = line.isMarked ? parseCount(logField(line.text, "desc")) : std::nullopt) {
            finish(lastCore = line.core);
            arrays.push_back({.name = fmt::format("desc{}.{}", *desc, occurrences[*desc]++),
                              .core = line.core.empty() ? headedCore : line.coreNumber()});
            checkTensorCount(arrays.size());
            unfinished.emplace(lastCore, PrintedTensor(arrays.back(), line.text, lines.number()));
            continue;
        }
        const std::string& core = line.core.empty() || lastCore.empty() ? lastCore : line.core;
        if (!line.isForeign() && unfinished.contains(core) && !unfinished.at(core).take(line.text, lines.number()))
            finish(core);
    }
    for (auto& [core, tensor] : unfinished) tensor.finish();
    if (arrays.empty()) return std::nullopt;
    return TensorFile{.kind = FileKind::KernelLog,
                      .arrays = {std::make_move_iterator(arrays.begin()), std::make_move_iterator(arrays.end())}};
}

}  // namespace tilescope
