#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QThreadPool>
#include <atomic>
#include <functional>
#include <memory>
#include <optional>

#include "core/session/session.h"

namespace tilescope::ui {

/// What work on another thread gets to hold.
struct Job : Task {
    /// Runs a function on the interface thread, unless the job is no longer wanted by then.
    std::function<void(std::function<void()>)> post;
};

/// Runs all background work, and knows how far the longest has come.
class JobHub : public QObject {
    Q_OBJECT

public:
    struct State {
        QString label;
        bool routine = false;
        QElapsedTimer age;
        std::atomic<bool> dropped = false;  ///< Nobody waits for it any more.
        std::atomic<bool> cancelled = false;
        std::atomic<double> progress = 0;
    };
    struct Progress {
        QString label;
        double done;
    };

    /// To call at the start of a program.
    static void prepareProcess();
    static JobHub& instance();
    ~JobHub() override;

    /// `work` returns what is to run on the interface thread afterwards.
    void start(const std::shared_ptr<State>& state, std::function<std::function<void()>(const Job&)> work);
    /// Routine work, such as watching files, does not count.
    bool idle() const;
    /// Of the oldest job that has a label and has run long enough to be worth showing.
    std::optional<Progress> longWork() const;
    void cancelLongWork();
    /// Stops all work, and waits until it has cleaned up.
    void abandon();
    /// Runs the event loop until no work is left or follows. For screenshots and tests.
    void settle();

signals:
    void started();
    /// By settle(), which leaves no time for a timer.
    void settled();

private:
    explicit JobHub(QObject* parent);

    QThreadPool pool_;
    std::vector<std::shared_ptr<State>> running_;
};

/// Why a job has no result.
struct Failure {
    QString text;
    bool isLinkLost = false;

    operator const QString&() const { return text; }
};

/// A place for one job at a time: the newest wins, and none reports back once the slot is gone.
class JobSlot {
public:
    using Failed = std::function<void(const Failure&)>;
    struct Routine {};

    /// Work without a label shows no progress.
    explicit JobSlot(QString label = {}) : label_(std::move(label)) {}
    explicit JobSlot(Routine /*unused*/) : routine_(true) {}
    JobSlot(const JobSlot&) = delete;
    JobSlot& operator=(const JobSlot&) = delete;
    ~JobSlot() { drop(); }

    /// Waits on another thread. The three functions run on this one, and `failed` also if `done` throws an Error.
    template <class Request, class Reply = typename Request::Reply>
    void ask(const SessionPtr& session, Request request, std::type_identity_t<std::function<void(Reply)>> done,
             const Failed& failed = {}, std::type_identity_t<std::function<void(Reply)>> advanced = {}) {
        prepare(
            [session, request = std::move(request), advanced](const Job& job) {
                std::function<void(Reply)> pass;
                if (advanced)
                    pass = [&](Reply soFar) {
                        job.post(
                            [advanced, own = std::make_shared<Reply>(std::move(soFar))] { advanced(std::move(*own)); });
                    };
                return session->ask(request, job, pass);
            },
            std::move(done), failed);
    }
    /// For the window's own slow work, such as colouring a raster. `work(job)` runs on another thread, so it must own
    /// all that it touches.
    template <class Work, class Done>
    void prepare(Work work, Done done, const Failed& failed = {}) {
        launch(
            [work = std::move(work), done = std::move(done)](const Job& job) -> std::function<void()> {
                return [done, result = std::make_shared<decltype(work(job))>(work(job))] { done(std::move(*result)); };
            },
            failed);
    }
    void drop();
    bool busy() const { return state_ != nullptr; }

private:
    void launch(std::function<std::function<void()>(const Job&)> work, Failed failed);

    QString label_;
    bool routine_ = false;
    std::shared_ptr<JobHub::State> state_;
};

}  // namespace tilescope::ui
