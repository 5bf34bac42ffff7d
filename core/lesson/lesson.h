#pragma once

#include "core/file/file_bytes.h"
#include "core/lesson/scene.h"

namespace tilescope {

/// A step with all its figures worked out.
struct ShownStep {
    ScenePtr scene;
    std::string text;
    std::vector<CodeLine> code;
    Problem refusal;  ///< Why it shows its own example, and not what the student has typed.
};

struct LessonStep {
    /// A figure is written as [[byte]], or as [[6,786|byte]] to have it checked when the lesson is read.
    std::string text;
    SceneKeys keys;                 ///< Its own over its lesson's.
    std::vector<std::string> code;  ///< In place of the scene's. It is only ever shown.
    bool keepsShape = false;        ///< Its text is about this very tensor.

    /// `typed` goes over its keys, and `drawn` over that.
    ShownStep shown(SceneKeys typed = {}, const SceneKeys& drawn = {}) const;
};

/// docs/teaching.md describes the file.
struct Lesson {
    std::string title;
    std::vector<std::string> editable;  ///< The keys that a student may set.
    std::vector<LessonStep> steps;

    /// Throws on any mistake, and names its step and its key.
    static Lesson parse(std::string_view text);
    static Lesson read(const Path& path);
};

/// The keys that have a field in the window, in the order of the fields.
inline constexpr std::array kEditableKeys{"shape", "dtype", "fill",   "axes",   "from",      "layout",
                                          "c0",    "m0",    "kernel", "stride", "pad",       "groups",
                                          "page",  "label", "colour", "banks",  "bank bytes"};

}  // namespace tilescope
