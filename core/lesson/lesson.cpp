#include "core/lesson/lesson.h"

#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/formats/json.h"

namespace tilescope {
namespace {

using nlohmann::json;

constexpr const char* kLessonKey = "tilescope_lesson";
constexpr int kLessonVersion = 1;
constexpr size_t kMostSteps = 100;
constexpr size_t kLongestText = 2000;

/// So that "[[0, 1], [2, 3]]" stays a matrix.
bool isNameOfFigure(std::string_view name) {
    return !name.empty() && name[0] >= 'a' && name[0] <= 'z' &&
           std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) != 0 || c == ' ' || c == '_'; });
}

std::string withFigures(std::string_view text, const Scene& scene, bool checks) {
    std::string whole;
    for (size_t end = text.find("]]"); end != std::string_view::npos; end = text.find("]]")) {
        const size_t start = text.rfind("[[", end);
        const std::string_view inside = start < end ? text.substr(start + 2, end - start - 2) : "";
        const size_t bar = inside.rfind('|');
        const std::string name(inside.substr(bar + 1));
        const std::string value = isNameOfFigure(name) ? scene.figure(name) : "";
        if (checks && isNameOfFigure(name) && bar != std::string_view::npos && inside.substr(0, bar) != value)
            throw Error("it says {} for {}, but the scene gives {}", excerpt(inside.substr(0, bar)), name,
                        excerpt(value));
        whole +=
            isNameOfFigure(name) ? std::string(text.substr(0, start)) + value : std::string(text.substr(0, end + 2));
        text.remove_prefix(end + 2);
    }
    return whole + std::string(text);
}

/// Runs `take` on a member, if there is one.
void with(const json& object, const char* key, bool isNeeded, const std::function<void(const json&)>& take) {
    about(KeyReader::subjectOf(key), [&] {
        if (object.contains(key)) return take(object[key]);
        if (isNeeded) throw Error("this key is missing");
    });
}

void checkMembers(const json& object, const std::vector<std::string>& known) {
    if (!object.is_object()) throw Error("expected keys and values in braces");
    for (const auto& [key, value] : object.items()) {
        if (std::ranges::count(known, key) == 0)
            throw Error("expected one of {}, found {}", joined(known, ", "), excerpt(key));
    }
}

std::string textIn(const json& value) {
    if (!value.is_string()) throw Error("expected text in quotes");
    if (value.get_ref<const std::string&>().size() > kLongestText)
        throw Error("expected at most {} bytes of text", kLongestText);
    return value;
}

std::vector<std::string> textsIn(const json& value) {
    if (!value.is_array() || value.size() > kMostSteps)
        throw Error("expected a list of at most {} entries", kMostSteps);
    std::vector<std::string> texts;
    std::ranges::transform(value, std::back_inserter(texts), textIn);
    return texts;
}

/// A number, a flag and a list of numbers may come without quotes.
SceneKeys keysIn(const json& holder) {
    SceneKeys keys;
    const json scene = holder.value("scene", json::object());
    if (!scene.is_object()) throw Error("expected keys and values in braces").about(KeyReader::subjectOf("scene"));
    for (const auto& member : scene.items())
        with(scene, member.key().c_str(), true,
             [&](const json& value) { keys[member.key()] = value.is_string() ? textIn(value) : value.dump(); });
    return keys;
}

void checkUsed(const SceneKeys& given, const SceneKeys& used) {
    for (const auto& [key, text] : given) {
        if (used.contains(key) || text.empty()) continue;
        std::vector<std::string> names;
        for (const auto& each : used) names.push_back(each.first);
        throw Error("the scene has no use for this key; it takes {}", joined(names, ", "))
            .about(KeyReader::subjectOf(key));
    }
}

LessonStep stepIn(const json& stored, SceneKeys common, SceneKeys& used) {
    checkMembers(stored, {"text", "scene", "code", "keep shape"});
    const SceneKeys own = keysIn(stored);
    LessonStep step{.keys = own};
    step.keys.merge(common);
    with(stored, "code", false, [&](const json& value) { step.code = textsIn(value); });
    with(stored, "keep shape", false, [&](const json& value) {
        if (!value.is_boolean()) throw Error("expected one of {}, found {}", "false, true", excerpt(value.dump()));
        step.keepsShape = value;
    });
    const ScenePtr scene = Scene::of(step.keys);
    checkUsed(own, scene->keys());
    used.insert(scene->keys().begin(), scene->keys().end());
    with(stored, "text", true, [&](const json& value) { withFigures(step.text = textIn(value), *scene, true); });
    return step;
}

}  // namespace

ShownStep LessonStep::shown(SceneKeys typed, const SceneKeys& drawn) const {
    const auto under = [&](SceneKeys changes) {
        const bool isEdited = !changes.empty();
        changes.insert(keys.begin(), keys.end());
        ShownStep step{Scene::of(changes, isEdited)};
        step.text = withFigures(text, *step.scene, false);
        for (const std::string& line : code) step.code.push_back({line});
        if (code.empty()) step.code = step.scene->code();
        return step;
    };
    if (keepsShape) std::erase_if(typed, [](const auto& key) { return key.first == "shape" || key.first == "dtype"; });
    SceneKeys changes = drawn;
    changes.merge(typed);
    try {
        return under(changes);
    } catch (const Error& error) {
        ShownStep own = drawn.empty() ? under({}) : shown(drawn);
        own.refusal = error.problem();
        return own;
    }
}

Lesson Lesson::parse(std::string_view text) {
    const json stored = parseJson(text);
    if (!stored.contains(kLessonKey))
        throw Error("it is no lesson of Tilescope, which would have \"{}\": {}", kLessonKey, kLessonVersion);
    if (stored[kLessonKey] != kLessonVersion)
        throw Error("the lesson has format {}, and this Tilescope reads format {}", excerpt(stored[kLessonKey].dump()),
                    kLessonVersion);
    checkMembers(stored, {kLessonKey, "title", "edit", "scene", "steps"});
    Lesson lesson{.editable = {"shape", "dtype", "label", "colour"}};
    with(stored, "title", true, [&](const json& value) { lesson.title = textIn(value); });
    with(stored, "edit", false, [&](const json& value) {
        lesson.editable = textsIn(value);
        json named = json::object();
        for (const std::string& key : lesson.editable) named[key] = true;
        checkMembers(named, {kEditableKeys.begin(), kEditableKeys.end()});
    });
    with(stored, "steps", true, [&](const json& value) {
        if (!value.is_array() || value.empty() || value.size() > kMostSteps)
            throw Error("expected a list of 1 to {} steps", kMostSteps);
    });
    const SceneKeys common = keysIn(stored);
    SceneKeys used;
    for (const json& step : stored["steps"])
        lesson.steps.push_back(
            about(phrase("step {}", lesson.steps.size() + 1), [&] { return stepIn(step, common, used); }));
    about(KeyReader::subjectOf("scene"), [&] { checkUsed(common, used); });
    return lesson;
}

Lesson Lesson::read(const Path& path) {
    constexpr int64_t kLargest = int64_t{1} << 20;
    return about(path.string(), [&] {
        const FileBytes file(path);
        if (file.size() > kLargest) throw Error("expected a lesson of at most 1 MiB");
        return parse(readJsonText(file));
    });
}

}  // namespace tilescope
