#include <unistd.h>
#include <QApplication>
#include <QLoggingCategory>
#include <QPointer>
#include <QTimer>
#include <csignal>

#include "app/arguments.h"
#include "app/placing.h"
#include "app/process.h"
#include "core/base/text.h"
#include "core/file/output_file.h"
#include "core/io/destination.h"
#include "core/io/viewing.h"
#include "core/session/folders.h"
#include "ui/dialogs/prompt_dialog.h"
#include "ui/figure/figure.h"
#include "ui/support/theme.h"
#include "ui/window/launcher.h"
#include "ui/window/window_host.h"

namespace tilescope {
namespace {

struct Launch {
    std::vector<SourceName> sources;
    Address address;
    DiffOptions options;
    std::optional<Format> target;
    std::optional<Page> page;
    std::optional<LessonPlace> lesson;
    std::optional<Path> screenshot;
    std::optional<Path> figure;
    std::optional<Path> handout;
    std::optional<Shape> size;
    std::optional<bool> dark;
    std::optional<ui::Language> language;
    bool example = false;
    bool check = false;
    bool answers = false;
    bool projector = false;

    /// It only writes files, and exits.
    bool isBatch() const { return screenshot || figure || handout; }
};

size_t choiceOf(const std::string& text, const std::vector<std::string>& names) {
    const auto found = std::ranges::find(names, lowerCase(text), lowerCase);
    if (found == names.end()) throw Error("expected one of {}, found '{}'", joined(names, ", "), text);
    return found - names.begin();
}

LessonPlace lessonPlace(const std::string& text) {
    constexpr std::string_view kEnding = ".json";
    const size_t ending = lowerCase(text).rfind(kEnding);
    const bool isFile = ending != std::string::npos;
    const Path file = isFile ? std::filesystem::absolute(text.substr(0, ending + kEnding.size())) : Path();
    Index numbers;
    try {
        numbers = parseIndex(isFile ? "1" + text.substr(ending + kEnding.size()) : text);
    } catch (const Error&) {
        throw Error("expected a lesson's number, as 5 or 5,2 for its second step, or a .json file, found {}",
                    excerpt(text));
    }
    numbers.resize(2, 1);
    const std::vector<Lesson> lessons = isFile ? std::vector{Lesson::read(file)} : ui::builtInLessons();
    const auto lesson = static_cast<size_t>(numbers[0] - 1);
    const auto step = static_cast<size_t>(numbers[1] - 1);
    if (lesson >= lessons.size() || step >= lessons[lesson].steps.size())
        throw Error("there is no lesson or step '{}'", text);
    return {lesson, step, file};
}

Shape windowSize(const std::string& text) {
    Shape size = Shape::parse(text);
    if (size.rank() != 2 || std::min(size[0], size[1]) < 200 || std::max(size[0], size[1]) > 8192) {
        throw Error("expected a width and a height from 200 to 8192, such as 1280x720, found '{}'", text);
    }
    return size;
}

void declare(Arguments& arguments, Launch& launch) {
    using Text = const std::string&;
    const auto addSource = [&launch](Text text) { launch.sources.push_back({text}); };
    arguments.option("SOURCE", "", "A folder, a file, FILE::TENSOR, or a saved session. On a server, HOST:PATH",
                     addSource);
    arguments.option("EXPECTED", "", "A second one opens the diff; two runs open on the call that is at fault",
                     addSource);
    arguments.option("--via", "COMMAND",
                     "Starts tilescope-cli on the machine that has the files, as 'ssh npu7 docker exec -i box'",
                     [&](Text text) {
                         launch.address.command = trimmed(text);
                         if (launch.address.command.empty()) throw Error("expected a command such as 'ssh npu7'");
                     });
    arguments.option("--server", "PATH", "Where tilescope-cli is on that machine, if it is not on the PATH",
                     [&](Text text) { launch.address.program = text; });
    arguments.option("--to", "LAYOUT", "The target layout", [&](Text text) { launch.target = Format::parse(text); });
    arguments.option("--page", "PAGE", "inspect, diff, img2col or learn", [&](Text text) {
        launch.page = static_cast<Page>(choiceOf(text, {"inspect", "diff", "img2col", "learn"}));
    });
    arguments.option("--lesson", "L[,STEP]", "Open a lesson, counting from 1. L may be a FILE.json of your own",
                     [&](Text text) { launch.lesson = lessonPlace(text); });
    arguments.flag("--projector", "Show the lesson in projector mode", launch.projector);
    arguments.option("--figure", "FILE",
                     "Save the pictures as .png, .svg or .pdf, or their animation as .gif, and exit",
                     [&](Text text) { launch.figure = text; });
    arguments.option("--handout", "FILE.pdf", "Save the lesson as a handout, and exit",
                     [&](Text text) { launch.handout = text; });
    arguments.flag("--answers", "The handout has the answers too", launch.answers);
    arguments.option("--screenshot", "FILE.png", "Save the window once its pictures are complete, and exit",
                     [&](Text text) {
                         launch.screenshot = text;
                         if (lowerCase(Path(text).extension().string()) != ".png")
                             throw Error("expected a name that ends in .png, found '{}'", text);
                     });
    arguments.option("--size", "WxH", "The window's size", [&](Text text) { launch.size = windowSize(text); });
    arguments.option("--theme", "THEME", "dark or light", [&](Text text) {
        launch.dark = choiceOf(text, {"dark", "light"}) == 0;
    });
    arguments.option("--language", "CODE", "en, zh_CN or system", [&](Text text) {
        std::vector<std::string> codes;
        for (const QString& code : ui::languageCodes()) codes.push_back(code.toStdString());
        launch.language = static_cast<ui::Language>(choiceOf(text, codes));
    });
    arguments.flag("--example", "Without a source, open the built-in example", launch.example);
    arguments.flag("--check", "Check the dump, or each dump of the folder, against its own inputs", launch.check);

    arguments.diffOptions(launch.options);
}

/// What follows once the sources are open.
void arrange(const Launch& launch, ui::MainWindow& window) {
    if (launch.sources.empty() && launch.example) window.openExample();
    if (launch.sources.empty() && !launch.example && !launch.isBatch()) window.browseOnceConnected();
    if (launch.page) window.showPage(*launch.page);
    if (launch.lesson) {
        const auto& [number, step, file, typed] = *launch.lesson;
        file.empty() ? window.learnPage().showStep(number, step) : window.learnPage().openLesson(file, step);
        window.showPage(Page::Learn);
        window.setProjecting(launch.projector);
        // A picture of the window has the size that was asked for, and not the screen's.
        if (launch.isBatch()) window.window()->showNormal();
    }
}

/// --theme and --language are for this start alone. What the user then chooses in the window is kept.
void save(ui::Preferences preferences, const ui::Preferences& stored, Launch& launch) {
    if (launch.dark != preferences.dark) launch.dark.reset();
    if (launch.language != preferences.language) launch.language.reset();
    if (launch.dark) preferences.dark = stored.dark;
    if (launch.language) preferences.language = stored.language;
    preferences.save();
}

ExitCode fail(const std::string& message) {
    printError(message);
    return kFailure;
}

void finishExport(ui::PicturePage& page) {
    ui::JobHub::instance().settle();
    throwIfAny(page.publisher().problem().toStdString());
    if (const QString& remark = page.publisher().remark(); !remark.isEmpty())
        writeToStderr("warning: " + remark.toStdString() + "\n");
}

ExitCode writeFiles(ui::WindowHost& host, const Launch& launch) {
    ui::JobHub::instance().settle();
    ui::MainWindow& window = host.current();
    // After a reconnection the pictures may not be complete.
    if (const QString& lost = window.workspace().machine().reason(); !lost.isEmpty()) return fail(lost.toStdString());
    if (const QString problem = window.problem(); !problem.isEmpty()) return fail(problem.toStdString());
    try {
        Inputs inputs;
        if (const auto& baseline = launch.options.kernel.baseline) inputs.add(baseline->path);
        for (const SourceName& source : launch.sources) {
            inputs.add(source.path);
            if (!launch.address.isLocal()) continue;
            if (isExpression(source.path)) inputs.add(openListing(source.path)->stamps());
            for (const ReadOptions& read : {launch.options.both, launch.options.actual, launch.options.expected}) {
                if (read.view) inputs.add(filesLoadedBy(*read.view, source.path));
            }
        }
        for (const std::optional<Path>& path : {launch.screenshot, launch.figure, launch.handout}) {
            if (path) inputs.checkIsNot(*path);
        }
        if (launch.screenshot) ui::writePng(host.grab().toImage(), *launch.screenshot);
        if (launch.figure) {
            if (!window.hasPicture()) throw Error("there is no picture to save as a figure");
            window.currentPage().exportFigure(*launch.figure);
            finishExport(window.currentPage());
        }
        if (launch.handout) {
            window.learnPage().exportHandout(*launch.handout, launch.answers);
            finishExport(window.learnPage());
        }
        return kSuccess;
    } catch (const Error& error) {
        return fail(error.what());
    }
}

/// ssh starts the program so to ask a question, and reads the answer from its output.
int runPrompt(const char* question, char** argv) {
    int onlyTheName = 1;
    const QApplication application(onlyTheName, argv);
    const ui::Preferences preferences = ui::Preferences::load();
    ui::applyLanguage(preferences.language);
    ui::Theme::apply(preferences.dark);
    ui::PromptDialog dialog(question, qEnvironmentVariable("SSH_ASKPASS_PROMPT"));
    if (dialog.exec() != QDialog::Accepted) {
        // ssh would try an empty password and ask again, which can lock the account.
        if (dialog.asksForSecret()) ::kill(::getppid(), SIGTERM);
        return kDifference;
    }
    fmt::print("{}\n", dialog.answer().toStdString());
    return kSuccess;
}

int runWindow(int argc, char** argv) {
    if (argc == 2 && qEnvironmentVariableIsSet(ui::Machine::kPromptVariable)) return runPrompt(argv[1], argv);
    Launch launch;
    Arguments arguments("tilescope", "Shows, converts and compares tensors in Ascend's tiled layouts.");
    declare(arguments, launch);
    if (const auto done = arguments.parse(argc, argv)) return *done;
    try {
        placeSources(launch.sources, launch.options, launch.address);
    } catch (const Error& error) {
        return fail(error.what());
    }
    if (launch.check && launch.sources.size() != 1) return fail("--check takes one dump or one folder");
    if ((launch.handout || launch.projector) && !launch.lesson) return fail("--handout and --projector need --lesson");
    if (launch.answers && !launch.handout) return fail("--answers needs --handout");
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        if (!launch.isBatch())
            return fail("there is no display; use tilescope-cli, or save the window with --screenshot FILE.png");
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }

    // Qt's remarks about having no desktop would bury our own message.
    if (launch.isBatch()) QLoggingCategory::setFilterRules("default.warning=false");
    int onlyTheName = 1;
    const QApplication application(onlyTheName, argv);
    QGuiApplication::setDesktopFileName("tilescope");
    // A screenshot depends on its arguments and the locale alone, and leaves the user's settings as they are.
    ui::Preferences preferences = launch.isBatch() ? ui::Preferences() : ui::Preferences::load();
    const ui::Preferences stored = preferences;
    preferences.dark = launch.dark.value_or(preferences.dark);
    preferences.language = launch.language.value_or(preferences.language);
    const QString program = qEnvironmentVariable("TILESCOPE_LAUNCHER", QCoreApplication::applicationFilePath());
    const Path prompter = launch.isBatch() ? Path() : ui::toPath(program);
    ui::WindowHost host(preferences, std::make_shared<ui::Machine>(launch.address, prompter));
    ui::MainWindow& window = host.current();
    if (!launch.isBatch())
        QObject::connect(&host, &ui::WindowHost::preferencesChanged, [&] { save(preferences, stored, launch); });
    if (!launch.address.host.empty()) {
        preferences.server = ui::qs(launch.address.host);
        preferences.serverProgram = ui::qs(launch.address.program);
    }
    if (launch.size) host.resize(static_cast<int>((*launch.size)[0]), static_cast<int>((*launch.size)[1]));
    if (launch.target) window.inspectPage().targetBar().setFormat(*launch.target);
    catchSignals();
    // A signal's handler may do next to nothing, so the event loop looks for it.
    QTimer signalWatch;
    signalWatch.callOnTimeout([] {
        if (!wasSignalled()) return;
        ui::JobHub::instance().abandon();
        passOnSignal();
    });
    signalWatch.start(std::chrono::milliseconds(200));

    new ui::Launcher(window, {launch.sources, launch.options, launch.check}, [&](const ui::Launcher::Order& opened) {
        launch.sources = opened.sources;
        launch.options = opened.options;
        arrange(launch, window);
    });
    host.show();
    if (launch.isBatch()) return writeFiles(host, launch);
    host.listen();
    return QApplication::exec();
}

}  // namespace
}  // namespace tilescope

int main(int argc, char** argv) {
    tilescope::ui::JobHub::prepareProcess();
    return tilescope::runWindow(argc, argv);
}
