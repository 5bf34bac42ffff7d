#include "core/formats/polygraphy.h"

#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/formats/json.h"
#include "core/formats/npy.h"

namespace tilescope {
namespace {

std::string fromBase64(std::string_view text) {
    static const auto values = [] {
        constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<int8_t, 256> table{};
        for (size_t c = 0; c < table.size(); ++c) table[c] = static_cast<int8_t>(kDigits.find(static_cast<char>(c)));
        return table;
    }();
    std::string bytes;
    uint32_t bits = 0;
    int count = 0;
    for (const unsigned char digit : text.substr(0, text.find_last_not_of('=') + 1)) {
        if (values[digit] < 0) throw Error("it is damaged: its values are not in base64");
        bits = bits << 6 | static_cast<uint8_t>(values[digit]);
        count += 6;
        if (count < 8) continue;
        count -= 8;
        bytes += static_cast<char>(bits >> count);
    }
    return bytes;
}

void describeEncoded(const nlohmann::ordered_json& value, StoredArray& array) {
    const auto& holder = value.contains("values") ? value["values"] : value;
    if (!holder.contains("array") || !holder["array"].is_string()) throw NoTensors("it was not saved as a NumPy array");
    const std::string npy = fromBase64(holder["array"].get_ref<const std::string&>());
    if (!describeNpy({std::ssize(npy), [&](int64_t length) { return npy.substr(0, length); },
                      [bytes = bytesOf(npy)](const Task&) { return bytes; }},
                     array))
        throw Error("it is damaged: it does not start with \\x93NUMPY");
}

/// The first runner and the first iteration go without saying, so that files of different runners pair.
std::string groupOf(std::string_view what, const std::string& position) {
    return position == "0" ? "" : fmt::format("{}{}/", what, position);
}

bool hasPolygraphyMarks(const FileBytes& file) {
    constexpr int64_t kTailBytes = 256;
    return file.text(std::max<int64_t>(file.size() - kTailBytes, 0), kTailBytes).find(R"("polygraphy_class")") !=
               std::string::npos ||
           file.text(0, kTailBytes).find(R"("lst":)") != std::string::npos;
}

}  // namespace

bool isPolygraphy(const Path& path) {
    return hasExtension(path.string(), ".json") && isReadableFile(path) && hasPolygraphyMarks(FileBytes(path));
}

std::optional<TensorFile> readPolygraphy(const Opening& opening) {
    if (!opening.hasExtension(".json") || !hasPolygraphyMarks(*opening.file)) return std::nullopt;
    const std::string text = readJsonText(*opening.file);
    const bool holdsInputs = trimmed(text).starts_with('[');
    TensorFile file{.kind = FileKind::Polygraphy};
    try {
        forEachJsonValue(
            text, holdsInputs ? JsonPath{"[]", "*"} : JsonPath{"lst", "[]", "[]", "[]", "outputs", "*"},
            [&](auto keys, const nlohmann::ordered_json& value) {
                opening.task.check();
                const std::string group = holdsInputs ? groupOf("iteration", keys[0])
                                                      : groupOf("runner", keys[1]) + groupOf("iteration", keys[3]);
                file.admit(group + keys.back(), [&](StoredArray& array) { describeEncoded(value, array); });
            });
    } catch (const Error& error) {
        file.problem = error.what();
    }
    return file;
}

}  // namespace tilescope
