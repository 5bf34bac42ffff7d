#include "core/layout/format.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/layout/catalogue.h"
#include "core/layout/onednn_tag.h"
#include "core/layout/pattern.h"
#include "core/layout/strides.h"

namespace tilescope {

Format::Format() : Format(Origin::ND) {}

Format::Format(Origin origin) : Format(*std::ranges::find(all(), nameOf(origin), &Format::name)) {}

const std::vector<Format>& Format::all() {
    static const std::vector<Format> formats = [] {
        std::vector<Format> made;
        for (Definition& definition : catalogue()) made.push_back(Format(std::move(definition)));
        return made;
    }();
    return formats;
}

std::optional<Format> Format::find(std::string_view text) {
    const std::string upper = upperCase(trimmed(text));
    std::string_view name = upper;
    for (const std::string_view prefix : {"ACL_", "FORMAT_"}) {
        if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
    }
    for (const Format& format : all()) {
        const bool isAlias = !name.empty() && std::ranges::count(split(format->aliases, ' '), name) > 0;
        if (isAlias || name == upperCase(format.name())) return format;
    }
    return std::nullopt;
}

Format Format::parse(std::string_view text) {
    // The metadata of an export must hold it.
    constexpr size_t kLongest = 2000;
    if (text.size() > kLongest)
        throw Error("a layout has at most {} characters, and this has {}", kLongest, text.size());
    if (auto format = find(text)) return *format;
    if (auto definition = parseOneDnnTag(trimmed(text))) return Format(std::move(*definition));
    if (text.find("->") != std::string_view::npos) return Format(parsePatternLayout(text));
    if (looksLikeStrides(text)) return Format(parseStrides(text));
    std::vector<std::string> known;
    for (const Format& format : all()) known.push_back(format.name());
    throw Error(
        "unknown layout '{}'; the layouts are {}, oneDNN tags such as nChw8c, patterns such as "
        "'m (n n0) -> n m n0, n0=16', and strides such as (300,520):(528,1)",
        text, joined(known, ", "));
}

void Format::checkWritable() const {
    if (definition_->overlaps)
        throw Error("the strides of {} overlap or interleave, so it can be read but not written", name());
}

}  // namespace tilescope
