#include "core/guess/guess.h"

#include "app/cli/command.h"
#include "core/io/reading.h"
#include "core/io/viewing.h"
#include "core/view/command_line.h"

namespace tilescope::cli {
namespace {

struct GuessOptions {
    std::string source;
    std::optional<std::string> like;
    ReadOptions read;
};

Json guessJson(const Guess& guess) {
    Json json = describe(guess.tensor.dtype, guess.tensor.layout);
    if (!json.contains("c0")) json["c0"] = nullptr;
    json.update({{"skip", guess.options.skip.value_or(0)},
                 {"score", guess.score},
                 {"matching", orNull(guess.matching)},
                 {"ties_with_best", guess.tiesWithBest},
                 {"reason", guess.reason}});
    return json;
}

ExitCode run(const GuessOptions& options, Console& console) {
    const Task task = console.task();
    const Source source = Source::open(SourceName::parse(options.source), options.read, task);
    std::optional<Tensor> reference;
    if (options.like) {
        const Source like = Source::open(SourceName::parse(*options.like), {}, task);
        Warnings warnings;
        reference = openView(like, warnings, task);
        console.warn(warnings);
    }
    const std::vector<Guess> guesses = guessReadings(source, reference, task);
    const Guess& best = guesses.front();
    const int64_t ties = std::ranges::count(guesses, true, &Guess::tiesWithBest);
    if (ties > 1) {
        console.warn({fmt::format("several readings fit equally, so the first is no more than the most usual of them{}",
                                  reference ? "" : "; --like or --shape may tell them apart")});
    }
    if (best.matching.value_or(1) < 0.5)
        console.warn({Problem("no reading makes even half of the values match the reference")});

    Json candidates = Json::array();
    std::string text = line("{}: {}", source.label(),
                            reference ? "by the match with " + *options.like : "guessed from its values alone");
    for (const Guess& guess : guesses) {
        candidates.push_back(guessJson(guess));
        text += line("{:>4}  {}: {}", guess.tiesWithBest && ties > 1 ? "1=" : fmt::format("{} ", candidates.size()),
                     description(guess.tensor.dtype, guess.tensor.layout), guess.reason);
    }
    text += line("To read it as the first:{}", optionWords(best.options));
    console.result({{"best", guessJson(best)}, {"ambiguous", ties > 1}, {"candidates", candidates}}, text);
    return kSuccess;
}

}  // namespace

Action declareGuess(Arguments& arguments) {
    const auto options = std::make_shared<GuessOptions>();
    using Text = const std::string&;
    arguments.required("SOURCE", "", "Raw bytes, or a tensor whose layout is in doubt",
                       [=](Text text) { options->source = text; });
    arguments.option("--like", "SOURCE", "A tensor that should hold the same values",
                     [=](Text text) { options->like = text; });
    arguments.readOptions(options->read, false);
    return [options](Console& console) { return run(*options, console); };
}

}  // namespace tilescope::cli
