#pragma once

#include <functional>
#include <memory>
#include <string>

#include "core/verdict/run_request.h"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace tilescope {

enum ExitCode : uint8_t { kSuccess = 0, kDifference = 1, kFailure = 2 };

/// An option that does not exist, or one that is missing.
class Misuse : public Error {
public:
    using Error::Error;
};

/// The arguments of a program or of one of its commands. It keeps CLI11, which is slow to compile, in one file.
class Arguments {
public:
    /// Gets an argument's text, and throws an Error if it is no good.
    using Take = std::function<void(const std::string&)>;

    Arguments(const std::string& name, const std::string& description);
    Arguments command(const std::string& name, const std::string& description, const std::string& example);

    /// A name without dashes is a positional argument.
    void option(const std::string& name, const std::string& valueName, const std::string& help, const Take& take);
    void required(const std::string& name, const std::string& valueName, const std::string& help, const Take& take);
    void flag(const std::string& name, const std::string& help, bool& value);
    void readOptions(ReadOptions& options, bool takesView = true);
    /// The same for a second source, as --like-dtype with the prefix "like-". The help does not list them.
    void readOptionsOf(const std::string& prefix, ReadOptions& options);
    void tolerances(ToleranceOptions& options);
    /// --attr, any number of times.
    void attributes(AttributeBook& book);
    /// Tolerances, pairing, attributes, and read options for both sides and for each.
    void diffOptions(DiffOptions& options);

    /// The exit code if the program is done already, after --help or a mistake.
    std::optional<ExitCode> parse(int argc, const char* const* argv);
    /// For a caller that is no terminal. Throws a Misuse, or an Error on a bad value.
    void parse(std::vector<std::string> words);
    bool wasChosen() const;

private:
    Arguments(std::shared_ptr<CLI::App> root, CLI::App* app) : root_(std::move(root)), app_(app) {}

    std::shared_ptr<CLI::App> root_;
    CLI::App* app_;
};

}  // namespace tilescope
