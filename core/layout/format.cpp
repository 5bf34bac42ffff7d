#include "core/layout/format.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/layout/catalogue.h"
#include "core/layout/onednn_tag.h"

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
    if (auto format = find(text)) return *format;
    if (auto definition = parseOneDnnTag(trimmed(text))) return Format(std::move(*definition));
    std::vector<std::string> known;
    for (const Format& format : all()) known.push_back(format.name());
    throw Error("unknown layout '{}'; the layouts are {}, and oneDNN tags such as nChw8c", text, joined(known, ", "));
}

}  // namespace tilescope
