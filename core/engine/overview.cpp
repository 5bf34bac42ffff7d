#include <mutex>

#include "core/base/text.h"
#include "core/engine/handlers.h"
#include "core/engine/opening.h"
#include "core/io/folder_tensors.h"
#include "core/io/viewing.h"

namespace tilescope {
namespace {

using Row = Overview::Row;

/// Goes through the files twice, and keeps none open in between, since a folder may have more than a process can.
class Surveyor {
public:
    Surveyor(const requests::TakeOverview& request, const Answering<Overview>& task) : request_(request), task_(task) {
        if (!isFolder(request.path)) {
            lone_ = openListing(request.path, task);
            return;
        }
        for (const FolderLevel& level : folder_.emplace(request.path, ReadOptions(), whole_.warnings, task).levels())
            stamps_.emplace(normalPath(request.path / level.relative), FileStamp::of(request.path / level.relative));
    }

    Overview run() {
        std::vector<std::vector<Row>> listed(folder_ ? folder_->files().size() : 1);
        parallelFor(std::ssize(listed), quiet(), [&](int64_t file) { listed[file] = rowsOf(file); });
        std::vector<Range> places;
        for (std::vector<Row>& rows : listed) {
            places.push_back({std::ssize(whole_.rows), std::ssize(whole_.rows) + std::ssize(rows)});
            for (Row& row : rows) {
                totalBytes_ += static_cast<double>(row.bytes);
                whole_.rows.push_back(std::move(row));
            }
        }
        advance();
        parallelFor(std::ssize(places), quiet(), [&](int64_t file) { measure(file, places[file]); });
        whole_.files = std::move(stamps_);
        return std::move(whole_);
    }

private:
    using Clock = std::chrono::steady_clock;

    Task quiet() const { return {task_.cancelled}; }

    std::vector<Source> open(int64_t file) const {
        std::vector<Source> sources = folder_ ? folder_->open(folder_->files()[file], quiet()) : sourcesOf(lone_);
        for (Source& source : sources) source.options = request_.readings.find(source.name()).withoutView();
        std::ranges::stable_sort(sources, naturalLess, [](const Source& each) -> auto& { return each.array->name; });
        return sources;
    }

    static void describe(const Source& source, Row& row) {
        try {
            const Reading reading = interpret(source);
            row.layout = reading.layout.format().name();
            row.dtype = reading.dtype;
            row.shape = reading.layout.shape();
            row.bytes = storedBytes(reading.dtype, reading.layout.storageShape().count());
        } catch (const Error& error) {
            row.problem = error.problem().message;
        }
    }

    std::vector<Row> rowsOf(int64_t number) {
        const FolderTensors::File* file = folder_ ? &folder_->files()[number] : nullptr;
        std::vector<Row> rows;
        try {
            const std::vector<Source> sources = open(number);
            for (const Source& source : sources) {
                describe(source, rows.emplace_back(Row{source.name(), file != nullptr
                                                                          ? nameInFolder(*file->level, *file->entry,
                                                                                         *source.file, *source.array)
                                                                          : source.array->name}));
            }
            if (sources.empty()) return rows;
            const TensorFile& opened = *sources.front().file;
            const std::scoped_lock lock(mutex_);
            stamps_.merge(FileStamps(opened.stamps()));
            std::ranges::copy(opened.labelledWarnings(), std::back_inserter(whole_.warnings));
            opened.checkComplete();
        } catch (const Error& error) {
            const Path path = file != nullptr ? file->entry->path : request_.path;
            const Path name = file != nullptr ? file->level->relative / file->entry->name : path.filename();
            rows.push_back({.source = {path}, .name = name, .problem = error.problem().message});
        }
        return rows;
    }

    TensorFigures figuresOf(const Source& source) const {
        const Tensor tensor = load(source, interpret(source), quiet());
        const Statistics all = statisticsOf(tensor, quiet());
        TensorFigures figures{.deviation = all.finite.deviation(), .nan = all.nan, .infinities = all.infinities()};
        if (all.finite.count() > 0)
            figures.absMax = std::max(std::abs(all.finite.min().value_or(0)), std::abs(all.finite.max().value_or(0)));
        if (all.nan > 0)
            figures.firstNaN =
                findNext(*elementsOf(tensor), Query::parse("nan", tensor.dtype), {}, Direction::Forward, quiet());
        return figures;
    }

    void measure(int64_t file, Range place) {
        std::vector<Source> sources;
        try {
            sources = open(file);
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): Its rows say why, or are about to.
        }
        parallelFor(place.size(), quiet(), [&](int64_t number) {
            Row& row = whole_.rows[place.begin + number];
            if (!row.problem.empty()) return;
            std::optional<TensorFigures> figures;
            std::string problem;
            try {
                if (number >= std::ssize(sources) || sources[number].name() != row.source) throw changedWhileRead();
                figures = figuresOf(sources[number]);
            } catch (const Error& error) {
                problem = error.problem().message;
            }
            const std::scoped_lock lock(mutex_);
            std::tie(row.figures, row.problem) = std::tie(figures, problem);
            doneBytes_ += static_cast<double>(row.bytes);
            if (Clock::now() >= nextAdvance_) advance();
        });
    }

    /// Each reply has all rows, so a long list advances less often.
    void advance() {
        using namespace std::chrono_literals;
        if (task_.progress) task_.progress(doneBytes_ / std::max(totalBytes_, 1.0));
        if (task_.advanced) task_.advanced(whole_);
        nextAdvance_ = Clock::now() + 150ms + std::ssize(whole_.rows) * 30us;
    }

    const requests::TakeOverview& request_;
    const Answering<Overview>& task_;
    Overview whole_;
    FileStamps stamps_;
    std::optional<FolderTensors> folder_;
    std::shared_ptr<const TensorFile> lone_;
    std::mutex mutex_;
    double totalBytes_ = 0;
    double doneBytes_ = 0;
    Clock::time_point nextAdvance_;
};

}  // namespace

Overview handle(const requests::TakeOverview& request, const Answering<Overview>& task) {
    return Surveyor(request, task).run();
}

}  // namespace tilescope
