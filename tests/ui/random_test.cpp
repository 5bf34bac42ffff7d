#include <QApplication>
#include <QListWidget>
#include <QTimer>

#include "tests/ui/suite.h"

namespace tilescope::test {

class RandomTest : public Suite {
    Q_OBJECT

    /// One click, move, turn of the wheel, drag or key, on any visible part but the menu bar.
    void act(std::mt19937& random) {
        constexpr std::array kKeys{"Up",         "Down",   "Left",   "Right",       "PgUp",   "PgDown", "Home", "End",
                                   "Shift+Down", "Tab",    "Space",  "Shift+Space", "Return", "Esc",    "[",    "]",
                                   "{",          "}",      "A",      "C",           "D",      "E",      "F",    "K",
                                   "L",          "N",      "O",      "P",           "R",      "S",      "T",    "V",
                                   "W",          "X",      "Z",      "-",           "2",      "F3",     "F5",   "F11",
                                   "Ctrl+A",     "Ctrl+C", "Ctrl+F", "Ctrl+G"};
        QList<QWidget*> parts = user().window().findChildren<QWidget*>();
        parts.removeIf([](QWidget* part) {
            return !part->isVisible() || part->isWindow() || part->size().isEmpty() ||
                   qobject_cast<QMenuBar*>(part) != nullptr;
        });
        for (ui::Heatmap* heatmap : user().window().currentPage().shownHeatmaps()) parts.insert(0, 5, heatmap);
        QWidget& part = *parts[static_cast<qsizetype>(random() % parts.size())];
        const auto anywhere = [&] {
            return QPoint(static_cast<int>(random() % part.width()), static_cast<int>(random() % part.height()));
        };
        const QPoint here = anywhere();
        const QPoint there = anywhere();
        switch (random() % 10) {
            case 0: return user().moveTo(part, here);
            case 1: return user().wheel(part, here, static_cast<int>(random() % 7) - 3);
            case 2:
                return user().drag(user().window(), part.mapTo(&user().window(), here),
                                   part.mapTo(&user().window(), there));
            case 3:
            case 4:
            case 5: return user().click(part, here);
            default: return user().press(kKeys[random() % kKeys.size()]);
        }
    }

    static void closePopups() {
        for (QWidget* open : {QApplication::activePopupWidget(), QApplication::activeModalWidget()}) {
            if (open != nullptr) open->close();
        }
    }

private slots:
    void aKeyInTheListOfLessonsChangesTheStageUnderThePointer() {
        user().press("Ctrl+4");
        user().window().learnPage().showStep(5, 1);
        Driver::settle();
        const auto shown = [&] { return user().window().currentPage().shownHeatmaps(); };
        auto& list = user().find<QListWidget>("lessons");
        user().click(*shown().front(), shown().front()->viewport().frame().center().toPoint());
        user().click(*list.viewport(), list.visualItemRect(list.item(5)).center());
        user().moveTo(*shown().back(), shown().back()->viewport().frame().center().toPoint());
        user().press("Down");
        QCOMPARE(user().find<QLabel>("lesson text").text(),
                 QString::fromStdString(ui::builtInLessons()[6].steps[0].shown().text));
    }

    void noClicksAndKeysBreakAPage_data() {  // NOLINT(readability-identifier-naming): Qt Test finds it by this name.
        QTest::addColumn<QByteArray>("page");
        for (const char* page : {"Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4"}) QTest::newRow(page) << QByteArray(page);
    }

    /// TILESCOPE_SEED chooses another walk.
    void noClicksAndKeysBreakAPage() {
        QFETCH(QByteArray, page);
        std::mt19937 random(qEnvironmentVariableIntValue("TILESCOPE_SEED"));
        openFaultyRun();
        // A button's menu runs an event loop of its own.
        QTimer closer;
        closer.callOnTimeout(closePopups);
        closer.start(std::chrono::milliseconds(20));
        for (int step = 0; step < 300; ++step) {
            if (step % 20 == 0) user().press(page);
            act(random);
            closePopups();
            user().frame().activateWindow();
        }
        user().window().showPage(Page::Inspect);
        openValues({3, 5}, rampOver({3, 5}));
        QCOMPARE(user().fact("statistics", "max"), "14");
    }
};

[[maybe_unused]] const bool kRandomTestAdded = Suite::add<RandomTest>("random");

}  // namespace tilescope::test

#include "random_test.moc"
