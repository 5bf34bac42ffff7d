#include "core/engine/handlers.h"
#include "core/engine/opening.h"
#include "core/guess/guess.h"
#include "core/io/overflow.h"
#include "core/io/viewing.h"
#include "core/printout/inventory.h"
#include "core/run/import.h"
#include "core/view/thumbnail.h"

namespace tilescope {
namespace {

/// What the file as a whole has to say.
Warnings notesOn(const TensorFile& file, const Task& task) {
    Warnings notes = file.warnings;
    if (!file.problem.empty()) notes.push_back(file.problem);
    if (!isOverflowRecord(file)) return notes;
    try {
        const std::vector<BlamedOverflow> overflows = blameOverflows(file, task);
        if (overflows.empty()) notes.emplace_back(translated("it records no overflow"));
        for (const BlamedOverflow& overflow : overflows) notes.push_back(overflow.text());
    } catch (const Error& error) {
        notes.emplace_back(error.problem());
    }
    return notes;
}

/// The axis orders that fit, for a dump that records none.
std::vector<Guess> ordersOf(const Source& source, const Reading& reading, const Task& task) {
    const Tensor tensor = load(source, reading, task);
    std::vector<Layout> layouts = reading.alternatives;
    layouts.insert(layouts.begin(), reading.layout);
    std::vector<Guess> guesses;
    for (const Layout& layout : layouts) {
        guesses.push_back({{tensor.dtype, layout, tensor.bytes},
                           ReadOptions{.origin = layout.axes().origin()}.orElse(source.options)});
        guesses.back().tiesWithBest = true;
    }
    return guesses;
}

}  // namespace

OpenedTensor handle(const requests::OpenTensor& request, const Task& task) {
    // Up to here the statistics come with the first picture, which then never changes colour.
    constexpr int64_t kQuickCells = int64_t{1} << 22;
    OpenedTensor opened;
    try {
        const Source source = openWanted(request.source, opened.files, task);
        opened.source = factsOf(source);
        opened.warnings = notesOn(*source.file, task);
        const Tensor stored = load(source, opened.reading.emplace(interpret(source)), task);
        opened.stored = factsOf(stored);
        const Tensor tensor = viewOf(source, stored, opened.warnings, task);
        std::ranges::copy(opened.reading->warnings, std::back_inserter(opened.warnings));
        if (isQuick(tensor, kQuickCells)) opened.summaries = {std::make_shared<const Summary>(summarize(tensor, task))};
        opened.tensor = factsOf(tensor);
    } catch (const Error& error) {
        opened.problem = error.problem();
    }
    return opened;
}

std::shared_ptr<const Summary> handle(const requests::Summarise& request, const Task& task) {
    return std::make_shared<const Summary>(summarize(tensorOf(request.elements), task));
}

bool handle(const requests::TryReading& request, const Task& /*task*/) {
    try {
        interpret({request.source->file, request.source->array, request.options});
        return true;
    } catch (const Error&) {
        return false;
    }
}

Problem handle(const requests::TryView& request, const Task& task) {
    try {
        Warnings unsaid;
        viewOf({request.source->file, request.source->array, request.options}, tensorOf(request.stored), unsaid, task);
        return {};
    } catch (const Error& error) {
        return error.problem().message;
    }
}

Guesses handle(const requests::GuessReadings& request, const Task& task) {
    constexpr Point kThumbnail{64, 128};
    FileStamps unwatched;
    const Source source = openWanted(request.source, unwatched, task);
    Guesses guesses{source.name()};
    std::vector<Guess> found;
    try {
        if (request.like && (source.raw() || !request.background)) {
            const Source like = openWanted(*request.like, unwatched, task);
            if (!request.background || hasOwnShape(like))
                found = guessReadings(source, openView(like, guesses.warnings, task), task);
        }
    } catch (const Error&) {
        if (!request.background) throw;
    }
    guesses.hasReference = !found.empty();
    if (found.empty())
        found = source.raw() || !request.background ? guessReadings(source, std::nullopt, task)
                                                    : ordersOf(source, interpret(source), task);
    for (const Guess& guess : found) {
        guesses.readings.push_back(
            {guess.tensor.dtype, guess.tensor.layout, guess.options, guess.score, guess.tiesWithBest, guess.matching,
             guess.reason,
             request.background ? thumbnail(guess.tensor, kThumbnail.row, kThumbnail.column, *request.background, task)
                                : Picture()});
    }
    return guesses;
}

Inventory handle(const requests::TakeInventory& request, const Task& task) {
    const ReadOptions& options = request.source.options;
    Inventory inventory;
    try {
        const auto keep = [&](const Printout& printout) {
            inventory.output = request.asJson ? jsonText(printout.json, inventory.warnings) : printout.text;
        };
        if (isRunFolder(request.source.name.path)) {
            keep(folderPrintout(request.source.name.path, options, request.withStatistics, inventory.warnings, task));
            return inventory;
        }
        const SourceName name = resolved(request.source.name);
        const auto file = openListing(name.path, task);
        const bool isBare = file->arrays.empty() && name.tensor.empty();
        keep(filePrintout(*file,
                          isBare ? std::vector<Source>() : sourcesIn(file, name.tensor, options, inventory.warnings),
                          request.withStatistics, inventory.warnings, task));
        if (name.tensor.empty()) file->checkComplete();
    } catch (const Error& error) {
        inventory.problem = error.problem();
    }
    return inventory;
}

}  // namespace tilescope
