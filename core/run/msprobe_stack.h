#pragma once

#include <nlohmann/json_fwd.hpp>

#include <map>

#include "core/run/run.h"

namespace tilescope {

/// Turns the stacks of stack.json into sites, of which stacks that start alike share the outer ones.
class SiteReader {
public:
    /// The innermost frame that is no part of a framework. None if there is no such frame.
    std::optional<uint32_t> siteOf(const nlohmann::ordered_json& frames, std::vector<Site>& sites);

private:
    std::map<std::pair<std::optional<uint32_t>, std::string>, uint32_t> known_;
};

}  // namespace tilescope
