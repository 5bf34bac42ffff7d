#include "ui/support/jobs.h"

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <QCoreApplication>
#include <QPointer>

#include "core/base/error.h"
#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

constexpr int kThreads = 48;  // Most of them only wait.
constexpr int kLongAfterMs = 250;
constexpr int kNiceness = 10;

}  // namespace

JobHub::JobHub(QObject* parent) : QObject(parent) {
    pool_.setMaxThreadCount(kThreads);
}

/// Each thread has an arena of its own, which would keep the memory of the rasters that it once made. Mapping every
/// raster anew, or sharing arenas, makes the interface thread wait.
void JobHub::prepareProcess() {
    ::mallopt(M_TRIM_THRESHOLD, 16'000'000);
    ::mallopt(M_MMAP_THRESHOLD, 33'000'000);
}

JobHub& JobHub::instance() {
    static QPointer<JobHub> hub;
    if (hub.isNull()) hub = new JobHub(QCoreApplication::instance());
    return *hub;
}

JobHub::~JobHub() {
    abandon();
}

void JobHub::abandon() {
    for (const auto& state : running_) state->dropped = true;
    pool_.waitForDone();
}

void JobHub::start(const std::shared_ptr<State>& state, std::function<std::function<void()>(const Job&)> work) {
    state->age.start();
    running_.push_back(state);
    Job job;
    job.cancelled = [state] { return state->dropped || state->cancelled; };
    job.progress = [state](double done) { state->progress = done; };
    job.post = [this, state](std::function<void()> action) {
        QMetaObject::invokeMethod(
            this,
            [state, action = std::move(action)] {
                if (!state->dropped) action();
            },
            Qt::QueuedConnection);
    };
    pool_.start([this, state, job, work = std::move(work)] {
        // Frames come first. The core's own threads start from here and inherit this.
        ::setpriority(PRIO_PROCESS, ::gettid(), kNiceness);
        if (!state->dropped) job.post(work(job));
        QMetaObject::invokeMethod(
            this, [this, state] { std::erase(running_, state); }, Qt::QueuedConnection);
    });
    if (!state->label.isEmpty()) Q_EMIT started();
}

bool JobHub::idle() const {
    return std::ranges::all_of(running_, [](const auto& state) { return state->routine; });
}

std::optional<JobHub::Progress> JobHub::longWork() const {
    for (const auto& state : running_) {
        if (state->label.isEmpty() || state->dropped || state->cancelled || state->age.elapsed() < kLongAfterMs)
            continue;
        return Progress{state->label, state->progress};
    }
    return std::nullopt;
}

void JobHub::cancelLongWork() {
    for (const auto& state : running_) state->cancelled = !state->label.isEmpty();
}

void JobHub::settle() {
    // A result may lead to a layout, that to a paint, and only that to the next job.
    constexpr int kQuietTurns = 6;
    for (int quiet = 0; quiet < kQuietTurns; quiet = idle() ? quiet + 1 : 0) {
        QCoreApplication::processEvents(idle() ? QEventLoop::AllEvents : QEventLoop::WaitForMoreEvents);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    Q_EMIT settled();
}

void JobSlot::drop() {
    if (state_) std::exchange(state_, nullptr)->dropped = true;
}

void JobSlot::launch(std::function<std::function<void()>(const Job&)> work, Failed failed) {
    drop();
    state_ = std::make_shared<JobHub::State>();
    state_->label = label_;
    state_->routine = routine_;
    JobHub::instance().start(
        state_, [this, work = std::move(work), failed = std::move(failed)](const Job& job) -> std::function<void()> {
            std::function<void()> report;
            const auto fail = [&](const QString& message, bool isLinkLost = false) {
                report = [failed, failure = Failure{message, isLinkLost}] {
                    if (failed) failed(failure);
                };
            };
            try {
                report = work(job);
            } catch (const Cancelled&) {
                fail(JobHub::tr("Cancelled."));
            } catch (const LinkLost& error) {
                fail(wordsOf(error.problem()), true);
            } catch (const Error& error) {
                fail(wordsOf(error.problem()));
            } catch (const std::exception& error) {
                fail(qs(messageOf(error)));
            }
            return [this, report, failed] {
                state_ = nullptr;
                try {
                    report();
                } catch (const Error& error) {
                    if (failed) failed({wordsOf(error.problem())});
                }
            };
        });
}

}  // namespace tilescope::ui
