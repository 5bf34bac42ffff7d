#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tilescope {

/// Something that a user can set. It is a flag on the command line, and a control in the window.
enum class Setting : uint8_t {
    Type,
    Layout,
    ActualLayout,
    ExpectedLayout,
    Origin,
    Shape,
    Skip,
    Cast,
    Attribute,
    Pairing,
    AllowUnmatched,
    SkipUnreadable,
};

/// What a front end calls a setting.
using SettingName = std::string (*)(Setting);
/// "--dtype".
std::string flagOf(Setting setting);

/// What the user can do about a problem.
struct Remedy {
    std::vector<Setting> settings;
    /// As "say it with {}" or "it would fit with {} {}". The first field takes the settings, and a second the value.
    std::string advice;
    std::string value;

    std::string text(SettingName nameOf = flagOf) const;
    bool operator==(const Remedy&) const = default;
};

/// An error or a warning, in parts that each front end puts together in its own words.
struct Problem {
    std::string subject;  ///< The file or the tensor that it is about, if that is known yet.
    std::string message;  ///< What was expected and what was found.
    std::optional<Remedy> remedy;

    Problem() = default;
    Problem(std::string what) : message(std::move(what)) {}
    Problem(std::string what, Remedy advice) : message(std::move(what)), remedy(std::move(advice)) {}

    bool empty() const { return message.empty(); }
    /// The same about a wider subject. One that names a part of it, as "a.h5::x" does of "a.h5", stays.
    Problem about(const std::string& wider) const;
    /// The same with what follows from it: "…; it is left out".
    Problem so(const std::string& consequence) const;
    /// "a.bin: its 64 bytes are raw, so their type is unknown; say it with --dtype".
    std::string text(SettingName nameOf = flagOf) const;

    bool operator==(const Problem&) const = default;
};

/// Things that the user should know although the work succeeded.
using Warnings = std::vector<Problem>;

Warnings warningsAbout(const std::string& subject, Warnings warnings);
std::vector<std::string> textsOf(const Warnings& warnings);

}  // namespace tilescope
