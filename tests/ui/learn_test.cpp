#include <QRegularExpression>

#include "tests/support/lesson_figures.h"
#include "tests/ui/suite.h"
#include "ui/support/text.h"

namespace tilescope::test {

class LearnTest : public Suite {
    Q_OBJECT

    QString remark() { return user().find<ui::MessageBar>("remark").text(); }
    void showStep(size_t lesson, size_t step) {
        user().press("Ctrl+4");
        user().window().learnPage().showStep(lesson, step);
        Driver::settle();
    }
    void answer(const ui::Scene& scene) {
        ui::Heatmap& stored = user().map("stored");
        const Index right = scene.mark.value();
        const Index wrong(right.size());
        user().moveTo(stored, Driver::pixelOf(stored, right));
        QVERIFY2(!user().readout().contains("stored at"), "pointing gives the answer away");
        user().click(stored, Driver::pixelOf(stored, wrong));
        VERIFY_MENTIONS(remark(), "Not yet: that cell holds " + ui::qs(scene.layout.elementText(wrong)));
        user().click(stored, Driver::pixelOf(stored, right));
        QVERIFY2(remark().startsWith("Right"), qPrintable(remark()));
    }

private slots:
    void everyStepDrawsAndEveryQuestionTellsRightFromWrong() {
        user().click(user().find<QPushButton>("lessons", &user().find("welcome")));
        QCOMPARE(ui::lessons().size(), 8);
        for (const ui::Lesson& lesson : ui::lessons()) {
            QCOMPARE(lesson.steps.back().scene.kind, ui::Scene::Kind::Question);
            for (const ui::Step& step : lesson.steps) {
                QCOMPARE(user().find<QLabel>("lesson text").text(), step.text());
                QVERIFY(user().window().currentPage().shownHeatmaps().size() >= 2);
                for (const ui::Heatmap* heatmap : user().window().currentPage().shownHeatmaps()) {
                    QVERIFY2(heatmap->renderer().detail() && heatmap->renderer().detail()->picture.hasValues,
                             qPrintable(step.text()));
                }
                if (step.scene.kind == ui::Scene::Kind::Question) answer(step.scene);
                &step == &lesson.steps.back() ? user().click(user().find("next step")) : user().press("]");
            }
        }
        QVERIFY(!user().find("next step").isEnabled());
    }

    void everyFigureInTheTextAgreesWithTheModel() {
        const QRegularExpression figure(R"(\[\[([^|]+)\|([^\]]+)\]\])");
        const QRegularExpression namesWithDigits(R"(\b[A-Za-z]+\d\w*|Ascend 950)");
        int figures = 0;
        for (const ui::Lesson& lesson : ui::lessons()) {
            for (const ui::Step& step : lesson.steps) {
                for (const QRegularExpressionMatch& match : figure.globalMatch(step.source)) {
                    QCOMPARE(match.captured(2) + ": " + match.captured(1),
                             match.captured(2) + ": " + ui::qs(figureOf(step.scene, match.captured(2).toStdString())));
                    ++figures;
                }
                const QString rest = QString(step.source).remove(figure).remove(namesWithDigits);
                QVERIFY2(std::ranges::none_of(rest, [](QChar letter) { return letter.isDigit(); }),
                         qPrintable("a figure is unchecked in: " + rest));
            }
        }
        QVERIFY(figures > 0);
    }

    void theScrubberCarriesEachCellToItsPlace() {
        showStep(3, 1);
        const Index element{17, 3};
        auto& flight = static_cast<ui::Flight&>(user().find("flight"));
        auto& scrubber = user().find<QSlider>("scrubber");
        const auto distanceTo = [&](const char* name) {
            return (flight.rectOf(element).center() + flight.pos() - user().map(name).pos() -
                    Driver::pixelOf(user().map(name), element))
                .manhattanLength();
        };
        user().drag(scrubber, {scrubber.width() - 6, 8}, {-20, 8});
        QVERIFY(flight.isVisible() && distanceTo("logical") < 2);
        const QPoint inWindow = flight.mapTo(&user().window(), flight.rectOf(element).center().toPoint());
        QCOMPARE(user().window().grab().toImage().pixel(inWindow), ui::lessons()[3].steps[1].scene.colourOf(element));
        user().press("End, Left");
        QVERIFY(flight.isVisible() && distanceTo("stored") < 2);
        user().click(user().find("play flight"));
        QTRY_VERIFY(!flight.isVisible());
    }

    void theStripOfMemorySharesTheCursor() {
        showStep(0, 1);
        auto& strip = user().find<ui::MemoryStrip>("memory");
        user().moveTo(strip, strip.rectOf(5).center());
        VERIFY_MENTIONS(user().readout(), "[n0 c2 h0 w1] = 17");
        VERIFY_MENTIONS(user().readout(), "byte 10");
    }

    void shapeAndTypeCanBeEdited() {
        showStep(2, 2);
        user().fill(user().find("lesson shape"), "2,40,1,2");
        user().pick(user().find<QComboBox>("lesson type"), "int8");
        QCOMPARE(user().map("stored").view().space().cells().text(), "2×2×1×2×32");
        VERIFY_MENTIONS(remark(), "The text is about float16 1×20×2×3");
        user().fill(user().find("lesson shape"), "9,999,99,99");
        VERIFY_MENTIONS(remark(), "at most 16384");
    }

    void aLessonCanBeTriedOnMyTensor() {
        showStep(3, 3);
        user().click(user().find("try it"));
        user().answerDialog(files().npy("t.npy", tensorOf(DType::Float16, {1, 2, 3})));
        QVERIFY(user().map("target").isVisible());
        QCOMPARE(user().map("target").view().space().layout().format().name(), "FRACTAL_NZ");
    }

    void projectorModeEnlargesAndAStepExportsAsAPicture() {
        showStep(0, 0);
        const auto textHeight = [&] { return user().find("lesson text").fontMetrics().height(); };
        const int usual = textHeight();
        user().press("F11");
        QVERIFY(textHeight() > usual * 4 / 3 && !user().find<QListWidget>("lessons").isVisible());
        user().press("Esc");
        QCOMPARE(textHeight(), usual);
        user().press("Ctrl+Shift+E");
        user().answerDialog(files() / "step.png");
        QVERIFY(QImage(ui::pathText(files() / "step.png")).width() > 2 * user().map("stored").width());
    }
};

[[maybe_unused]] const bool kLearnTestAdded = Suite::add<LearnTest>("learn");

}  // namespace tilescope::test

#include "learn_test.moc"
