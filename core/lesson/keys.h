#pragma once

#include <map>
#include <span>

#include "core/base/box.h"
#include "core/base/error.h"
#include "core/number/dtype.h"

namespace tilescope {

/// A scene as a lesson file, a student or a drawn exercise states it: "shape" is "20,28".
using SceneKeys = std::map<std::string, std::string>;

/// Turns keys into values. An error names its key.
class KeyReader {
public:
    /// In keys that a student has changed, what no longer fits the shape is made to fit.
    KeyReader(SceneKeys keys, bool isEdited) : keys_(std::move(keys)), isEdited_(isEdited) {}

    bool isEdited() const { return isEdited_; }
    bool has(const char* key) const { return keys_.contains(key) && !keys_.at(key).empty(); }
    /// The text of each key that was asked for, or its default.
    const SceneKeys& used() const { return used_; }
    static std::string subjectOf(std::string_view key);

    template <class Parse>
    auto read(const char* key, const std::string& otherwise, const Parse& parse) {
        const std::string& text = used_[key] = has(key) ? keys_.at(key) : otherwise;
        return about(subjectOf(key), [&] { return parse(text); });
    }
    int64_t number(const char* key, int64_t otherwise, int64_t least, int64_t most);
    bool flag(const char* key) { return choice<bool>(key, {"false", "true"}); }
    /// The first name is the default.
    template <class Enum>
    Enum choice(const char* key, const std::vector<std::string>& names) {
        return static_cast<Enum>(positionIn(key, names));
    }
    DType dtype();
    /// With no axis of size 0. A rank of 0 allows any but that.
    Shape shape(size_t rank);
    std::optional<Index> markIn(const Shape& shape, bool isNeeded);

private:
    size_t positionIn(const char* key, const std::vector<std::string>& names);

    SceneKeys keys_;
    SceneKeys used_;
    bool isEdited_;
};

/// Throws, about the shape, if so many cells are too many to animate.
void checkSceneCells(int64_t cells, int64_t most = 16384);

}  // namespace tilescope
