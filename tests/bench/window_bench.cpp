// Drives the real window on a 1 GiB float16 FRACTAL_NZ tensor, on a folder of 20,000 dumps, on a run of a million calls
// and on the teaching pages. Then it does the like through a slow link to a server.
// window-bench [all|local|teaching|server|workbench [FOLDER]]   FOLDER takes 11 GiB for a while; the default is
// /dev/shm.

#include <sys/resource.h>

#include <QApplication>
#include <QScopedValueRollback>
#include <cmath>
#include <fstream>

#include "core/base/text.h"
#include "core/formats/dump_writer.h"
#include "core/img2col/presets.h"
#include "core/number/small_float.h"
#include "tests/support/model_runs.h"
#include "tests/support/simulated_run.h"
#include "tests/support/window_driver.h"

namespace tilescope::test {
namespace {

using Clock = std::chrono::steady_clock;
using Times = std::vector<double>;

constexpr int64_t kRows = 16384;
constexpr int64_t kColumns = 32768;
constexpr int kRounds = 5;

double millisecondsSince(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

double percentile(Times times, double share) {
    std::ranges::sort(times);
    return times[static_cast<size_t>(share * static_cast<double>(times.size() - 1))];
}

/// Times each event that the interface thread handles.
class TimedApplication : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override {
        if (QThread::currentThread() != thread() || busy_) return QApplication::notify(receiver, event);
        const QScopedValueRollback nested(busy_, true);
        const auto start = Clock::now();
        const bool handled = QApplication::notify(receiver, event);
        const double taken = millisecondsSince(start);
        longest_ = std::max(longest_, taken);
        total_ += taken;
        return handled;
    }

    double takeLongest() { return std::exchange(longest_, 0); }
    double takeTotal() { return std::exchange(total_, 0); }

private:
    bool busy_ = false;
    double longest_ = 0;
    double total_ = 0;
};

Path writeTensor(const Scratch& scratch, const char* name = "tensor.bin", unsigned seed = 1) {
    std::mt19937 random(seed);
    std::normal_distribution<double> normal;
    std::vector<uint16_t> codes(size_t{1} << 21);
    for (uint16_t& code : codes) code = smallFloatCode(DType::Float16, normal(random));
    std::ofstream file(scratch / name, std::ios::binary);
    const size_t half = codes.size() / 2;
    for (size_t written = 0; written < kRows * kColumns; written += half) {
        file.write(reinterpret_cast<const char*>(&codes[random() % half]), static_cast<std::streamsize>(2 * half));
    }
    if (!file.flush()) throw Error("there is no room in {}", scratch.path().string());
    return scratch / name;
}

double peakMebibytes() {
    const std::string status = contentsOf("/proc/self/status");
    return std::stod(status.substr(status.find("VmHWM:") + 6)) / 1024;
}

struct Opening {
    double first = 0;
    double complete = 0;
};

Opening timeOpening(Driver& user, const Path& path) {
    const auto start = Clock::now();
    Opening times;
    ui::Heatmap& source = user.map("source");
    QObject listener;
    QObject::connect(&source, &ui::Heatmap::pictureChanged, &listener, [&] {
        if (times.first > 0) return;
        QCoreApplication::processEvents();  // Counts the frame too.
        times.first = millisecondsSince(start);
    });
    user.open(path, "",
              optionsOf({{"dtype", "float16"}, {"layout", "NZ"}, {"shape", fmt::format("{},{}", kRows, kColumns)}}));
    times.complete = millisecondsSince(start);
    if (!user.window().problem().isEmpty() || user.fact("statistics", "elements") != "536,870,912")
        throw Error("the tensor did not open");
    return times;
}

/// A frame is all that the interface thread does in the 16 ms from one input to the next.
double timeFrame(TimedApplication& application, const std::function<void()>& input) {
    QEventLoop loop;
    const QDeadlineTimer end(16, Qt::PreciseTimer);
    application.takeTotal();
    input();
    // Only now, since input can handle events too, and a loop forgets a quit that comes before it runs.
    QTimer::singleShot(static_cast<int>(end.remainingTime()), Qt::PreciseTimer, &loop, &QEventLoop::quit);
    loop.exec();
    return application.takeTotal();
}

Times timeFrames(TimedApplication& application, Driver& user, ui::Heatmap& heatmap) {
    Times frames;
    const auto frame = [&](const std::function<void()>& input) { frames.push_back(timeFrame(application, input)); };
    QWindow* window = user.frame().windowHandle();
    const QPoint middle = heatmap.rect().center();
    const QPoint start = heatmap.mapTo(&user.window(), middle);
    // From the whole tensor down to its values and back, with a pan at every fourth notch.
    for (int notch = 0; notch < 64; ++notch) {
        frame([&] { user.sendWheel(heatmap, middle, notch < 32 ? 1 : -1); });
        if (notch % 4 != 3) continue;
        QTest::mousePress(window, Qt::LeftButton, {}, start);
        for (int step = 1; step <= 20; ++step)
            frame([&] { QTest::mouseMove(window, start + QPoint(12, 7) * step * (notch % 8 == 3 ? 1 : -1)); });
        QTest::mouseRelease(window, Qt::LeftButton, {}, start);
    }
    return frames;
}

void report(const char* what, double value, const char* unit, double target) {
    fmt::print("{:<52} {:>7.2f} {:<4} target {:<4} {}\n", what, value, unit, target,
               value <= target ? "met" : "MISSED");
}

/// Runs before this process has grown, since a child starts with its parent's peak.
void benchImg2col(const Scratch& scratch) {
    for (const Preset& preset : cusImg2colPresets()) {
        resize_file(scratch.write("x.bin", ""), 2 * preset.shape().count());
        const Outcome outcome = runShell(
            fmt::format("tilescope-cli img2col x.bin --dtype fp16 --layout NC1HWC0 --shape {} --kernel {} --stride {} "
                        "--pad {} -o m.bin && rm m.bin",
                        joined(preset.shape().extents(), ","), preset.kernel, preset.stride, (preset.kernel - 1) / 2),
            scratch.path());
        if (outcome.status != 0) throw Error("{}", outcome.err);
    }
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    report("peak memory of img2col over the 19 presets", static_cast<double>(usage.ru_maxrss) / 1024, "MiB", 200);
}

void benchTensor(TimedApplication& application, const Scratch& scratch) {
    const Path path = writeTensor(scratch);
    Times copies;
    Times firsts;
    Times completes;
    Times ratios;
    Times frames;
    double held = 0;
    for (int round = 0; round < kRounds; ++round) {
        const auto start = Clock::now();
        if (runShell("cp tensor.bin copy.bin", scratch.path()).status != 0) throw Error("cp failed");
        copies.push_back(millisecondsSince(start));
        std::filesystem::remove(scratch / "copy.bin");

        Driver user({}, {1600, 900});
        application.takeLongest();
        const Opening opening = timeOpening(user, path);
        firsts.push_back(opening.first);
        completes.push_back(opening.complete);
        ratios.push_back(opening.complete / copies.back());
        if (round < 2)
            std::ranges::copy(timeFrames(application, user, user.map(round == 0 ? "source" : "target")),
                              std::back_inserter(frames));
        Driver::settle();
        held = std::max(held, application.takeLongest());
    }
    fmt::print("1 GiB float16 FRACTAL_NZ at 1600×900; medians of {} rounds; complete in {:.0f} ms, cp in {:.0f} ms\n",
               kRounds, percentile(completes, 0.5), percentile(copies, 0.5));
    report("first picture", percentile(firsts, 0.5), "ms", 300);
    report("both pictures and the statistics complete", percentile(ratios, 0.5), "× cp", 2);
    report("frame while panning and zooming, 95th percentile", percentile(frames, 0.95), "ms", 16);
    report("longest hold of the interface thread", held, "ms", 50);
    report("peak memory", peakMebibytes(), "MiB", 400);
}

/// What the interface thread does in each 16 ms of a playback.
Times timePlayback(TimedApplication& application, Driver& user, int frames) {
    Times times;
    QTest::keySequence(user.frame().windowHandle(), QKeySequence("Shift+Space"));
    for (int frame = 0; frame < frames; ++frame) times.push_back(timeFrame(application, [] {}));
    user.press("Shift+Space");
    if (percentile(times, 0.99) < 0.3) throw Error("nothing has played");
    return times;
}

void benchTeaching(TimedApplication& application) {
    Driver user({}, {1600, 900});
    user.press("Ctrl+4");
    fmt::print("Teaching at 1600×900\n");
    // Smooth animations move in every frame, and the others in every few.
    for (const auto& [lesson, step, frames, share] : {std::tuple{2, 2, 280, 0.95},
                                                      {2, 3, 280, 0.95},
                                                      {3, 1, 280, 0.95},
                                                      {5, 1, 180, 0.95},
                                                      {8, 4, 90, 0.95},
                                                      {4, 0, 200, 1},
                                                      {4, 4, 200, 1},
                                                      {6, 4, 150, 1},
                                                      {9, 0, 200, 1}}) {
        user.window().learnPage().showStep(lesson, step);
        Driver::settle();
        report(fmt::format("frame of lesson {}, step {}, {}", lesson + 1, step + 1,
                           share < 1 ? "95th percentile" : "the slowest")
                   .c_str(),
               percentile(timePlayback(application, user, frames), share), "ms", 16);
    }
    const Scratch handouts;
    double longest = 0;
    for (size_t lesson = 0; lesson < ui::builtInLessons().size(); ++lesson) {
        user.window().learnPage().showStep(lesson, 0);
        Driver::settle();
        const auto begun = Clock::now();
        user.window().learnPage().exportHandout(handouts / "handout.pdf", true);
        Driver::settle();
        longest = std::max(longest, millisecondsSince(begun));
        throwIfAny(user.window().learnPage().publisher().problem().toStdString());
    }
    report("slowest handout of any lesson", longest, "ms", 3000);

    user.press("Ctrl+3");
    const auto start = Clock::now();
    user.pick(user.find<QComboBox>("input choice"), "32×16×224×224, kernel 7, stride 2");
    fmt::print("The 629 MB img2col preset opens in {:.0f} ms\n", millisecondsSince(start));
    // A step comes only every few frames, so a percentile would miss them.
    double slowest = 0;
    for (const char* unit : {"by window", "by fractal", "by load3d call"}) {
        user.pick(user.find<QComboBox>("sweep unit"), unit);
        slowest = std::max(slowest, std::ranges::max(timePlayback(application, user, 150)));
    }
    report("slowest frame of its playback", slowest, "ms", 16);
}

void benchCalls(TimedApplication& application, const Scratch& scratch) {
    for (const bool hasModules : {false, true}) {
        const Scratch runs(scratch.path());
        writeManyCalls(runs, ".", 1'000'000, hasModules);
        Driver user({}, {1600, 900});
        application.takeLongest();
        user.openPair(runs / "actual", runs / "golden");
        fmt::print("A million calls {} modules\n", hasModules ? "in" : "without");
        report("longest hold while the tree fills", application.takeLongest(), "ms", 100);
        auto& tree = user.find<QTreeView>("run table");
        Times frames;
        for (int turn = 0; turn < 200; ++turn) {
            application.takeTotal();
            turn % 2 == 0 ? user.wheel(*tree.viewport(), {50, 50}, -3) : user.press("[");
            frames.push_back(application.takeTotal());
        }
        report("scrolling and stepping, 95th percentile", percentile(frames, 0.95), "ms", 16);
    }
}

/// From the last key of a view to its first picture.
void benchViewLine(const Scratch& scratch) {
    Driver user({}, {1600, 900});
    timeOpening(user, writeTensor(scratch));
    auto& line = user.find<QLineEdit>("view");
    for (const char* view : {"x[100:-100, 3:]", "x.T", "x.reshape(-1, 4096)", "x.T.reshape(8192, -1)", "x[::-3, ::2]",
                             "(x - 3) * arange(32768)"}) {
        Times firsts;
        for (int round = 0; round < 3; ++round) {
            user.fill(line, "x[:1, :1]");
            line.setText(QString(view).chopped(1));
            QEventLoop loop;
            QObject::connect(&user.map("source"), &ui::Heatmap::pictureChanged, &loop, &QEventLoop::quit);
            const auto start = Clock::now();
            QTest::keyClick(&line, QString(view).back().toLatin1());
            loop.exec();
            QCoreApplication::processEvents();
            firsts.push_back(millisecondsSince(start));
        }
        report(fmt::format("first picture of {}", view).c_str(), percentile(firsts, 0.5), "ms", 300);
    }
}

/// Through a link of 50 ms and 20 Mbit/s, once it is connected.
void benchServer(TimedApplication& application, const Scratch& scratch) {
    const Scratch link;
    const Address address = relayed(link.path(), 50, 20e6);
    const auto connected = [](Driver& user) {
        if (!QTest::qWaitFor(
                [&] { return user.window().workspace().machine().state() == ui::Machine::State::Connected; }))
            throw Error("the server did not start");
    };
    const Path actual = writeTensor(scratch);
    const Path golden = writeTensor(scratch, "golden.bin", 2);
    Times firsts, mebibytes, frames, hovers;
    for (int round = 0; round < 3; ++round) {
        Driver user({}, {1600, 900}, address);
        connected(user);
        for (const Path& path : {actual, golden})
            user.window().workspace().setOptions(
                {path},
                optionsOf({{"dtype", "float16"}, {"layout", "NZ"}, {"shape", fmt::format("{},{}", kRows, kColumns)}}));
        auto& heatmap = user.find<ui::Heatmap>("actual", &user.window().diffPage());
        const auto start = Clock::now();
        QObject::connect(
            &heatmap, &ui::Heatmap::pictureChanged, &heatmap, [&] { firsts.push_back(millisecondsSince(start)); },
            Qt::SingleShotConnection);
        user.openPair(actual, golden);
        if (user.find<QLabel>("badge").text() != "FAIL") throw Error("the pair did not open");
        mebibytes.push_back(std::stod(contentsOf(link / "bytes")) / (1 << 20));
        if (round > 0) continue;
        frames = timeFrames(application, user, heatmap);
        for (int step = 0; step < 100; ++step) {
            const std::optional<ui::Spot> before = heatmap.pageCursor().hovered();
            hovers.push_back(timeFrame(application, [&] {
                QTest::mouseMove(user.frame().windowHandle(),
                                 heatmap.mapTo(&user.window(), heatmap.rect().center() + QPoint(step + 1, 0)));
                if (heatmap.pageCursor().hovered() == before) throw Error("the cursor waited for the server");
            }));
        }
    }
    fmt::print("Two tensors of 1 GiB of different noise, through 50 ms and 20 Mbit/s; medians of 3 rounds\n");
    report("first picture", percentile(firsts, 0.5), "ms", 1000);
    report("on the wire until all is complete", percentile(mebibytes, 0.5), "MiB", 10);
    report("frame while panning and zooming, 95th percentile", percentile(frames, 0.95), "ms", 16);
    report("frame while hovering, 95th percentile", percentile(hovers, 0.95), "ms", 16);
    remove(golden);

    const auto timeRun = [&](const char* what, const Path& run, const Path& reference) {
        std::array<Times, 2> times;
        for (int round = 0; round < 6; ++round) {
            Driver user({}, {1600, 900}, round % 2 == 0 ? Address() : address);
            connected(user);
            const auto start = Clock::now();
            user.window().open({{run}, {reference}});
            if (!QTest::qWaitFor([&] { return user.find("report").isEnabled(); }, 60'000))
                throw Error("the run was not judged");
            times[round % 2].push_back(millisecondsSince(start));
        }
        const double local = percentile(times[0], 0.5);
        report(fmt::format("{}; locally {:.0f} ms", what, local).c_str(), percentile(times[1], 0.5), "ms",
               std::round(2 * local + 1000));
    };
    const Scratch runs(scratch.path());
    writeManyCalls(runs, "calls", 10'000, true);
    timeRun("10,000 calls of msprobe", runs / "calls/actual", runs / "calls/golden");
    writeSimulatedRun(runs, 10'000);
    timeRun("10,000 dumps with inputs", runs / "npu", runs / "golden");
}

void benchFolder(TimedApplication& application, const Scratch& scratch) {
    constexpr int kDumps = 20000;
    const std::string dump = encodeDump("op", {}, {tensorOf(DType::Float16, {1, 2, 3})});
    for (int i = 0; i < kDumps; ++i)
        scratch.write(fmt::format("run/Add.layer{}_add.{}.5.{}", i, i, 1700000000000000 + i), dump);
    Driver user({}, {1600, 900});
    application.takeLongest();
    const auto start = Clock::now();
    user.open(scratch / "run");
    fmt::print("A folder of {} dumps lists, and shows its first, in {:.0f} ms\n", grouped(kDumps),
               millisecondsSince(start));
    user.press("Ctrl+L");
    user.type("layer1");
    for (int letter = 0; letter < 6; ++letter) user.press("Backspace");
    const double held = application.takeLongest();
    if (user.rows().size() != kDumps + 1) throw Error("the folder did not list");
    report("longest hold while listing and filtering", held, "ms", 50);
}

void benchTabs(const Scratch& scratch) {
    constexpr int kTabs = 10;
    const Path tensor = writeTensor(scratch);
    Driver user({}, {1600, 900});
    for (int tab = 0; tab < kTabs; ++tab) {
        const Path own = scratch / fmt::format("tab{}.bin", tab);
        create_hard_link(tensor, own);
        if (tab > 0) user.press("Ctrl+N");
        timeOpening(user, own);
    }
    Times switches;
    for (int turn = 0; turn < 2 * kTabs; ++turn) {
        const auto start = Clock::now();
        QTest::keySequence(user.frame().windowHandle(), QKeySequence("Ctrl+Tab"));
        // The first turn draws the plots, and the second puts them on the screen.
        for (int pass = 0; pass < 2; ++pass) QCoreApplication::processEvents();
        switches.push_back(millisecondsSince(start));
        Driver::settle();
    }
    report("switching tabs, 95th percentile", percentile(switches, 0.95), "ms", 50);
    report("peak memory with ten tabs of 1 GiB", peakMebibytes(), "MiB", 600);
    for (int tab = 0; tab < kTabs; ++tab) remove(scratch / fmt::format("tab{}.bin", tab));
    remove(tensor);
}

/// 320 tensors of 32 MiB each.
Path writeCheckpoint(const Scratch& scratch, DType dtype) {
    constexpr int64_t kTensors = 320;
    constexpr int64_t kBytes = int64_t{32} << 20;
    const int64_t rows = kBytes / cellBytes(dtype) / 4096;
    std::mt19937 random(1);
    std::normal_distribution<double> normal(0, 0.02);
    const std::string noise =
        storageOf(tensorOf(dtype, layoutOf("ND", {rows / 8, 4096}), [&](const Index&) { return normal(random); }));
    std::vector<std::string> entries;
    for (int64_t i = 0; i < kTensors; ++i) {
        entries.push_back(fmt::format(R"("layers.{}.w{}":{{"dtype":"{}","shape":[{},4096],"data_offsets":[{},{}]}})",
                                      i / 8, i % 8, dtype == DType::Float32 ? "F32" : "BF16", rows, i * kBytes,
                                      (i + 1) * kBytes));
    }
    const std::string header = fmt::format("{:<65528}", "{" + joined(entries, ",") + "}");
    std::ofstream file(scratch / "model.safetensors", std::ios::binary);
    file << std::string("\xf8\xff\0\0\0\0\0\0", 8) << header;
    for (int64_t part = 0; part < 8 * kTensors; ++part) file << noise;
    if (!file.flush()) throw Error("there is no room in {}", scratch.path().string());
    return scratch / "model.safetensors";
}

void benchOverview(TimedApplication& application, const Scratch& scratch, DType dtype) {
    const Path checkpoint = writeCheckpoint(scratch, dtype);
    Times ratios;
    double held = 0;
    for (int round = 0; round < 3; ++round) {
        auto start = Clock::now();
        runShell("cat model.safetensors >/dev/null", scratch.path());
        const double cat = millisecondsSince(start);
        Driver user({}, {1600, 900});
        user.open(checkpoint);
        auto& table = user.find<QTreeView>("overview table");
        QTimer::singleShot(400, &table, [&] { table.sortByColumn(ui::OverviewModel::kAbsMax, Qt::DescendingOrder); });
        application.takeLongest();
        start = Clock::now();
        user.press("Ctrl+0");
        ratios.push_back(millisecondsSince(start) / cat);
        held = std::max(held, application.takeLongest());
        if (!user.window().findChild<ui::OverviewModel*>()->rows().at(319).figures)
            throw Error("the overview did not fill");
    }
    report(fmt::format("overview of 10 GiB of {}, over cat", nameOf(dtype)).c_str(), percentile(ratios, 0.5), "x", 2);
    report("longest hold while it fills and is sorted", held, "ms", 50);
    remove(checkpoint);
}

}  // namespace
}  // namespace tilescope::test

int main(int argc, char** argv) {
    using namespace tilescope::test;
    tilescope::ui::JobHub::prepareProcess();
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    try {
        const std::string_view part = argc > 1 ? argv[1] : "all";
        if (part != "all" && part != "local" && part != "server" && part != "workbench" && part != "teaching")
            throw tilescope::Error("expected all, local, teaching, server or workbench, found '{}'", part);
        const Scratch scratch(argc > 2 ? argv[2] : "/dev/shm");
        const bool isLocal = part == "all" || part == "local";
        if (isLocal) benchImg2col(scratch);
        isolateQt(scratch);
        TimedApplication application(argc, argv);
        if (isLocal) benchTensor(application, scratch);
        if (part == "all" || part == "workbench") {
            benchTabs(scratch);
            for (const auto dtype : {tilescope::DType::BFloat16, tilescope::DType::Float32})
                benchOverview(application, scratch, dtype);
        }
        if (isLocal) {
            benchViewLine(scratch);
            benchFolder(application, scratch);
            benchCalls(application, scratch);
        }
        if (part == "all" || part == "teaching") benchTeaching(application);
        if (part == "all" || part == "server") benchServer(application, scratch);
        return 0;
    } catch (const std::exception& error) {
        fmt::print(stderr, "error: {}\n", error.what());
        return 2;
    }
}
