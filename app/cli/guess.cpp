
#include "app/cli/command.h"

namespace tilescope::cli {
namespace {

Json guessJson(const GuessedReading& guess) {
    Json json = describe(guess.dtype, guess.layout);
    if (!json.contains("c0")) json["c0"] = nullptr;
    json.update({{"skip", guess.options.skip.value_or(0)},
                 {"score", guess.score},
                 {"matching", orNull(guess.matching)},
                 {"ties_with_best", guess.tiesWithBest},
                 {"reason", guess.reason}});
    return json;
}

/// Advice about the reference names the reference's own options.
Guesses ask(const requests::GuessReadings& request, Console& console) {
    try {
        return console.ask(request);
    } catch (const Error& error) {
        if (!request.like || error.problem().subject != request.like->name.text()) throw;
        throw Error(
            Problem(error.problem().text([](Setting setting) { return "--like-" + flagOf(setting).substr(2); })));
    }
}

ExitCode run(const requests::GuessReadings& request, Console& console) {
    const Guesses found = ask(request, console);
    console.warn(found.warnings);
    const std::vector<GuessedReading>& guesses = found.readings;
    const GuessedReading& best = guesses.front();
    const int64_t ties = std::ranges::count(guesses, true, &GuessedReading::tiesWithBest);
    if (ties > 1) {
        console.warn({fmt::format("several readings fit equally, so the first is no more than the most usual of them{}",
                                  request.like ? "" : "; --like or --shape may tell them apart")});
    }
    if (best.matching.value_or(1) < 0.5)
        console.warn({Problem("no reading makes even half of the values match the reference")});

    Json candidates = Json::array();
    std::string text =
        line("{}: {}", found.source.text(),
             request.like ? "by the match with " + request.like->name.text() : "guessed from its values alone");
    for (const GuessedReading& guess : guesses) {
        candidates.push_back(guessJson(guess));
        text += line("{:>4}  {}: {}", guess.tiesWithBest && ties > 1 ? "1=" : fmt::format("{} ", candidates.size()),
                     description(guess.dtype, guess.layout), guess.reason);
    }
    text += line("To read it as the first:{}", optionWords(best.options));
    console.result({{{"best", guessJson(best)}, {"ambiguous", ties > 1}, {"candidates", candidates}}, text});
    return kSuccess;
}

}  // namespace

Action declareGuess(Arguments& arguments) {
    const auto options = std::make_shared<requests::GuessReadings>();
    using Text = const std::string&;
    arguments.required("SOURCE", "", "Raw bytes, or a tensor whose layout is in doubt",
                       [=](Text text) { options->source.name = {text}; });
    const auto ofLike = std::make_shared<ReadOptions>();
    arguments.option(
        "--like", "SOURCE",
        "A tensor that should hold the same values. --like-dtype, --like-shape and so on say how to read it",
        [=](Text text) { options->like = Wanted{{text}}; });
    arguments.readOptions(options->source.options, false);
    arguments.readOptionsOf("like-", *ofLike);
    return [=](Console& console) {
        if (options->like) options->like->options = *ofLike;
        return run(*options, console);
    };
}

}  // namespace tilescope::cli
