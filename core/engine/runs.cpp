#include <chrono>

#include "core/engine/handlers.h"
#include "core/engine/opening.h"
#include "core/engine/run_stamps.h"
#include "core/run/import.h"
#include "core/verdict/judge.h"

namespace tilescope {
namespace {

uint32_t tellingCall(const RunResult& result) {
    if (result.culprit() != nullptr) return result.culprit()->call;
    const auto weightOf = [](const CallResult& call) { return std::pair(call.state, call.error); };
    return static_cast<uint32_t>(std::ranges::max_element(result.calls, {}, weightOf) - result.calls.begin());
}

JudgedRun judgedOf(RunResult own, bool isComplete) {
    const auto result = std::make_shared<const RunResult>(std::move(own));
    JudgedRun judged{.result = result, .held = result, .counts = result->counts()};
    if (!isComplete && result->culprit() == nullptr) return judged;
    judged.summary = RunSummary::of(*result);
    judged.passes = result->passes();
    judged.telling = tellingCall(*result);
    return judged;
}

}  // namespace

JudgedRun handle(const requests::JudgeRun& request, const Answering<JudgedRun>& task) {
    using Clock = std::chrono::steady_clock;
    RunRequest run = request.request;
    if (std::optional<SourceName>& baseline = run.options.kernel.baseline) baseline = resolved(*baseline);
    if (request.mayBeOnePair && !run.isCheck() && !areRuns(resolved({run.actual}), resolved({run.expected}), task))
        return {};
    if (task.advanced) task.advanced({});

    FileStamps files;
    bool isFirst = true;
    Clock::time_point nextCopy;
    const auto listen = [&](const RunResult& result) {
        if (isFirst && request.report) tryReport(*request.report, inputsOf(result));
        if (std::exchange(isFirst, false) && request.isWatched) files = withFilesOf(result, std::move(files), task);
        const Clock::time_point start = Clock::now();
        if (!task.advanced || start < nextCopy) return;
        task.advanced(judgedOf(result, false));
        // Copies take a tenth of the time at most.
        nextCopy = Clock::now() + std::chrono::milliseconds(100) + 10 * (Clock::now() - start);
    };
    JudgedRun judged;
    try {
        if (request.isWatched) files = stampsOf(run, task);
        judged = judgedOf(judgeRun(run, task, listen), true);
    } catch (const Error& error) {
        judged.problem = error.problem();
    }
    judged.files = std::move(files);
    return judged;
}

}  // namespace tilescope
