#include "core/lesson/keys.h"

#include <algorithm>

#include "core/base/text.h"

namespace tilescope {

std::string KeyReader::subjectOf(std::string_view key) {
    return excerpt(key);
}

int64_t KeyReader::number(const char* key, int64_t otherwise, int64_t least, int64_t most) {
    return read(key, std::to_string(otherwise), [&](const std::string& text) {
        const int64_t value = parseCount(text).value_or(-1);
        if (value < least || value > most)
            throw Error("expected a whole number from {} to {}, found {}", least, most, excerpt(text));
        return value;
    });
}

DType KeyReader::dtype() {
    const DType type = read("dtype", "float16", parseDType);
    used_["dtype"] = nameOf(type);
    return type;
}

size_t KeyReader::positionIn(const char* key, const std::vector<std::string>& names) {
    const size_t position = read(key, names.front(), [&](const std::string& text) {
        const auto found = std::ranges::find(names, lowerCase(trimmed(text)), lowerCase);
        if (found == names.end()) throw Error("expected one of {}, found {}", joined(names, ", "), excerpt(text));
        return static_cast<size_t>(found - names.begin());
    });
    used_[key] = names[position];
    return position;
}

Shape KeyReader::shape(size_t rank) {
    Shape shape = read("shape", "", [&](const std::string& text) {
        if (text.empty()) throw Error("this key is missing");
        Shape parsed = Shape::parse(text);
        parsed.checkLimits();
        if (parsed.count() == 0 || parsed.rank() == 0) throw Error("expected at least one axis, and no size of 0");
        if (rank != 0 && parsed.rank() != rank) throw Error("expected {} sizes, found {}", rank, parsed.text());
        return parsed;
    });
    used_["shape"] = shape.text();
    return shape;
}

std::optional<Index> KeyReader::markIn(const Shape& shape, bool isNeeded) {
    if (!has("mark") && !isNeeded) return std::nullopt;
    return read("mark", "", [&](const std::string& text) {
        if (text.empty()) throw Error("this key is missing");
        Index mark = parseIndex(text);
        if (isEdited_) mark.resize(shape.rank());
        for (size_t axis = 0; isEdited_ && axis < mark.size(); ++axis)
            mark[axis] = std::min(mark[axis], shape[axis] - 1);
        if (!shape.contains(mark)) throw Error("the index {} is outside the shape {}", indexText(mark), shape.text());
        return mark;
    });
}

void checkSceneCells(int64_t cells, int64_t most) {
    if (cells > most)
        throw Error("that takes {} cells, and a lesson shows at most {}", grouped(cells), grouped(most))
            .about(KeyReader::subjectOf("shape"));
}

}  // namespace tilescope
