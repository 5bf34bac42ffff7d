#include "app/arguments.h"

#include <CLI/CLI.hpp>

#include "app/process.h"
#include "core/base/text.h"

namespace tilescope {
namespace {

struct Help {
    const char* valueName;
    const char* text;
};

/// In the order of ReadOptions::kNames.
constexpr std::array<Help, ReadOptions::kNames.size()> kReadHelp{{
    {"LAYOUT",
     "How the bytes lie: a name such as NC1HWC0, FRACTAL_NZ or nChw8c, a pattern such as 'm (n n0) -> n m n0, n0=16', "
     "or strides such as '(300,520):(528,1)'"},
    {"ORDER", "The axis order of the logical shape: NCHW, NHWC, HWCN ..."},
    {"SHAPE", "The logical shape, as 1,3,8,8 or 1x3x8x8"},
    {"DTYPE", "The type of raw bytes; on a typed file, the same bits as another type"},
    {"N", "The tile's width"},
    {"N", "The tile's height in FRACTAL_NZ and FRACTAL_ZZ"},
    {"N", "The groups of a FRACTAL_Z filter"},
    {"BYTES", "Bytes before a raw file's data"},
    {"EXPR", "One line of NumPy on the tensor x, such as 'x[:300, :520]' or 'x.transpose(0, 2, 1, 3)'"},
    {"NAMES", "Names for the axes, as B,S,N,D. Two sides with the same names meet by name"},
}};

CLI::Option* add(CLI::App& app, const std::string& name, const std::string& valueName, const std::string& help,
                 const Arguments::Take& take) {
    const auto takeNamed = [name = std::string(split(name, ',').back()), take](const std::string& text) {
        about(name, [&] { take(text); });
    };
    return app.add_option_function<std::string>(name, takeNamed, help)->type_name(valueName);
}

void addReadOptions(CLI::App& app, const std::string& prefix, const std::string& group, ReadOptions& options,
                    bool takesView = true) {
    for (size_t i = 0; i < kReadHelp.size(); ++i) {
        const char* name = ReadOptions::kNames[i];
        if (!takesView && std::string_view(name) == "view") continue;
        add(app, prefix + name, kReadHelp[i].valueName, kReadHelp[i].text, [&options, name](const std::string& text) {
            options.set(name, text);
        })->group(group);
    }
}

}  // namespace

Arguments::Arguments(const std::string& name, const std::string& description)
    : root_(std::make_shared<CLI::App>(description, name)), app_(root_.get()) {
    app_->set_version_flag("--version", name + " " TILESCOPE_VERSION);
}

Arguments Arguments::command(const std::string& name, const std::string& description, const std::string& example) {
    app_->require_subcommand(1);
    return {root_, app_->add_subcommand(name, description)->footer("Example:\n  " + example)};
}

void Arguments::option(const std::string& name, const std::string& valueName, const std::string& help,
                       const Take& take) {
    add(*app_, name, valueName, help, take);
}

void Arguments::required(const std::string& name, const std::string& valueName, const std::string& help,
                         const Take& take) {
    add(*app_, name, valueName, help, take)->required();
}

void Arguments::flag(const std::string& name, const std::string& help, bool& value) {
    app_->add_flag(name, value, help);
}

void Arguments::readOptions(ReadOptions& options, bool takesView) {
    addReadOptions(*app_, "--", "Read options (they win over what a file says)", options, takesView);
}

void Arguments::readOptionsOf(const std::string& prefix, ReadOptions& options) {
    addReadOptions(*app_, "--" + prefix, "", options);
}

void Arguments::tolerances(ToleranceOptions& options) {
    using Text = const std::string&;
    option("--rtol", "X",
           "An element matches if |a - b| <= atol + rtol |b|. Default: by the types, and in a run by what went into a "
           "call",
           [&](Text text) { options.rtol = parseTolerance(text); });
    option("--atol", "X", "Default: rtol times the typical |b|, and at most rtol",
           [&](Text text) { options.atol = parseTolerance(text); });
    option("--allow", "SHARE", "The share of elements that may mismatch, as 0.01 or 1%",
           [&](Text text) { options.allowedShare = parseShare(text); });
}

void Arguments::attributes(AttributeBook& book) {
    const auto takeAll = [&book](const std::vector<std::string>& assignments) {
        for (const std::string& assignment : assignments) about("--attr", [&] { book.add(assignment); });
    };
    app_->add_option_function<std::vector<std::string>>(
            "--attr", takeAll,
            "An attribute for all operators that have it, for one type or for one operator; lists with commas")
        ->type_name("[OPERATOR.]NAME=VALUE");
}

void Arguments::diffOptions(DiffOptions& options) {
    const auto named = [&](const char* name, const char* valueName, const char* help) {
        return add(*app_, std::string("--") + name, valueName, help,
                   [&options, name](const std::string& text) { options.set(name, text); });
    };
    tolerances(options.tolerance);
    flag("--allow-unmatched", "In two runs, excuse tensors that have no partner", options.allowsUnmatched);
    named("graph", "FILE", "A compiled graph, which names the goldens of fused operators and has their attributes");
    attributes(options.attributes);
    named("map", "CSV", "Lines of 'actual name,expected name'");
    named("baseline", "SOURCE",
          "A known good kernel's result. Actual passes if its rel_l2 is at most 2 times this one's, and its max_abs 5 "
          "times");
    CLI::Option* tiling = named("tiling", "SIZE", "The kernel's own tiles on the last axes, as 128x256");
    CLI::Option* cores = named("cores", "N", "How many cores share those tiles")->needs(tiling);
    named("deal", "HOW", "rounds: tile n goes to core n % N (the default). blocks: each core takes a run of tiles")
        ->needs(cores);
    addReadOptions(*app_, "--", "Read options (for both sides; --a-layout, --b-dtype and so on are for one)",
                   options.both);
    readOptionsOf("a-", options.actual);
    readOptionsOf("b-", options.expected);
    readOptionsOf("baseline-", options.kernel.reading);
}

std::optional<ExitCode> Arguments::parse(int argc, const char* const* argv) {
    try {
        app_->parse(argc, argv);
        return std::nullopt;
    } catch (const CLI::Success& request) {
        app_->exit(request);
        return kSuccess;
    } catch (const std::runtime_error& error) {
        const bool lacksCommand = app_->get_require_subcommand_min() > 0 && app_->get_subcommands().empty();
        const std::vector<std::string> unknown = lacksCommand ? app_->remaining() : std::vector<std::string>();
        printError(unknown.empty() ? error.what() : "expected a command, found " + excerpt(unknown.front()));
        writeToStderr(lacksCommand ? "\n" + app_->help() : "Run with --help for the options.\n");
        return kFailure;
    }
}

void Arguments::parse(std::vector<std::string> words) {
    app_->set_help_flag();
    app_->set_version_flag();
    std::ranges::reverse(words);
    try {
        app_->parse(words);
    } catch (const CLI::ExtrasError&) {
        const std::string word = app_->remaining().front();
        std::string keyword = word.substr(0, word.find('='));
        keyword.erase(0, keyword.find_first_not_of('-'));
        std::ranges::replace(keyword, '-', '_');
        throw Misuse("there is no keyword {}", excerpt(keyword));
    } catch (const CLI::ParseError& error) {
        throw Misuse("{}", error.what());
    }
}

bool Arguments::wasChosen() const {
    return app_->parsed();
}

}  // namespace tilescope
