#include <QImageReader>
#include <QSvgRenderer>

#include "tests/ui/suite.h"
#include "ui/support/text.h"

namespace tilescope::test {

class LearnTest : public Suite {
    Q_OBJECT

    ui::LearnPage& page() { return user().window().learnPage(); }
    QString remark() { return user().find<ui::MessageBar>("remark").text(); }
    QString notice() { return user().find<ui::MessageBar>("notice", &page()).text(); }
    QString text() { return user().find<QLabel>("lesson text").text(); }
    QPlainTextEdit& code() { return user().find<QPlainTextEdit>("lesson code"); }
    QString litCode() {
        QStringList lines;
        for (const QTextEdit::ExtraSelection& line : code().extraSelections()) lines << line.cursor.selectedText();
        return lines.join('\n');
    }
    QString caption() { return static_cast<ui::Caption&>(user().find("board caption")).text(); }
    void showStep(size_t lesson, size_t step) {
        user().press("Ctrl+4");
        page().showStep(lesson, step);
        Driver::settle();
    }
    void clickOn(const char* name, const Index& element) {
        user().click(user().map(name), Driver::pixelOf(user().map(name), element));
    }
    void save(const char* command, const char* name) {
        user().pickCommand(command);
        user().answerDialog(files() / name);
    }
    std::string pdfText(const char* name) {
        return runShell(std::string("pdftotext ") + name + " -", files().path()).out;
    }
    bool hasBitmap(const char* pdf) {
        return runShell(std::string("pdfimages -list ") + pdf, files().path()).out.find(" image ") != std::string::npos;
    }

    void give(const Scene& scene, Index answer, bool isRight) {
        const std::string& kind = scene.keys().at("kind");
        if (kind == "diff")
            return user().click(
                *page().findChildren<QPushButton*>("fault choice")[(answer[0] + (isRight ? 0 : 1)) % 4]);
        if (!isRight) answer.back() = answer.back() == 0 ? 1 : answer.back() - 1;
        if (kind == "matmul") return clickOn("panel 1", {4 * answer[0], 4 * answer[1]});
        if (kind == "paged") return clickOn("panel 0", {answer[0], answer[1], 0});
        user().moveTo(user().map("stored"), Driver::pixelOf(user().map("stored"), answer));
        QVERIFY2(isRight || !user().readout().contains("stored at"), "pointing gives the answer away");
        clickOn("stored", answer);
    }
    void answerWronglyAndRightly() {
        const ScenePtr scene = page().shown().scene;
        const qsizetype lines = code().blockCount();
        give(*scene, scene->answer().value(), false);
        VERIFY_MENTIONS(remark(), "Not yet");
        QCOMPARE(code().blockCount(), lines);
        give(*scene, scene->answer().value(), true);
        VERIFY_MENTIONS(remark(), "Right. " + ui::qs(scene->explanation()));
        QCOMPARE(code().blockCount(), std::ssize(scene->code()));
    }

private slots:
    void everyStepDrawsAndEveryQuestionTellsRightFromWrong() {
        user().click(user().find<QPushButton>("lessons", &user().find("welcome")));
        QCOMPARE(ui::builtInLessons().size(), 11);
        for (const Lesson& lesson : ui::builtInLessons()) {
            for (const LessonStep& step : lesson.steps) {
                QCOMPARE(text(), ui::qs(step.shown().text));
                VERIFY_MENTIONS(code().toPlainText(), "np.");
                QVERIFY(page().shownHeatmaps().size() >= 2 &&
                        user().window().findChild<QAction*>("export picture")->isEnabled());
                for (const ui::Heatmap* heatmap : page().shownHeatmaps())
                    QVERIFY2(heatmap->renderer().detail(), qPrintable(text()));
                if (page().shown().scene->answer()) {
                    answerWronglyAndRightly();
                    user().click(user().find("draw another"));
                    answerWronglyAndRightly();
                }
                &step == &lesson.steps.back() ? user().click(user().find("next step")) : user().press("]");
            }
        }
        QVERIFY(!user().find("next step").isEnabled());
    }

    void theMarkedElementIsReadOutAfterAStepOfAnotherKind() {
        showStep(4, 4);
        user().press("]");
        VERIFY_MENTIONS(user().readout(), "[m0 k16] = 16");
    }

    void noLessonsTitleIsCutShort() {
        showStep(0, 0);
        const auto& list = user().find<QListWidget>("lessons", &page());
        QVERIFY(list.sizeHintForColumn(0) + 2 * list.spacing() <= list.viewport()->width());
    }

    void theBugIsHiddenUntilItIsFound() {
        showStep(7, 0);
        QVERIFY(!user().find("findings", &page()).isVisible() && !code().toPlainText().contains("y["));
        user().click(*page().findChildren<QPushButton*>("fault choice")[1]);
        VERIFY_MENTIONS(remark(), "the channels from 16 on are zero");
        QVERIFY(user().find("findings", &page()).isVisible());
        VERIFY_MENTIONS(code().toPlainText(), "y[:, 16:] = 0");
    }

    void theScrubberCarriesEachCellToItsPlaceAndLightsItsLine() {
        showStep(3, 1);
        const Index element{17, 3};
        auto& flight = static_cast<ui::Flight&>(user().find("flight"));
        auto& scrubber = user().find<QSlider>("scrubber");
        const auto distanceTo = [&](const char* name) {
            return (flight.rectOf(element).center() + flight.pos() - user().map(name).pos() -
                    Driver::pixelOf(user().map(name), element))
                .manhattanLength();
        };
        user().drag(scrubber, {scrubber.width() - 6, scrubber.height() / 2}, {-20, 8});
        QVERIFY(flight.isVisible() && distanceTo("logical") < 2);
        VERIFY_MENTIONS(litCode(), "np.pad(x, [(0, 12), (0, 4)])");
        const QPoint inWindow =
            flight.mapTo(&user().window(), flight.rectOf(element).topLeft().toPoint() + QPoint(2, 2));
        QCOMPARE(user().window().grab().toImage().pixel(inWindow),
                 ui::colourOfShade(dynamic_cast<const LayoutScene&>(*page().shown().scene).shadeOf(element)));
        user().press("PgUp, Right");
        VERIFY_MENTIONS(litCode(), "y.reshape(2, 16, 2, 16)");
        user().press("End, Left");
        QVERIFY(flight.isVisible() && distanceTo("stored") < 4);
        VERIFY_MENTIONS(litCode(), "y.transpose(2, 0, 1, 3)");
        user().click(user().find("play"));
        QTRY_VERIFY(!flight.isVisible());
    }

    void theStripOfMemorySharesTheCursor() {
        showStep(0, 1);
        auto& strip = user().find<ui::MemoryStrip>("memory");
        user().moveTo(strip, strip.rectOf(5).center());
        VERIFY_MENTIONS(user().readout(), "[n0 c2 h0 w1] = 17");
        VERIFY_MENTIONS(user().readout(), "byte 10");
    }

    void aTypedShapeStaysForTheLessonAndTheTextFollowsIt() {
        showStep(2, 1);
        user().fill(user().find("lesson shape"), "2,40,1,2");
        user().pick(user().find<QComboBox>("lesson dtype"), "int8");
        user().click(user().find("next step"));
        QCOMPARE(user().map("stored").view().space().cells().text(), "2×2×1×2×32");
        VERIFY_MENTIONS(text(), "The shape in memory is 2×2×1×2×32. The 96 hatched");
        VERIFY_MENTIONS(code().toPlainText(), "np.arange(160).reshape(2, 40, 1, 2)");
        save("save session", "class.tilescope");
        user().fill(user().find("lesson shape"), "9,999,99,99");
        VERIFY_MENTIONS(remark(), "at most 16,384");
        user().click(user().find("reset keys"));
        VERIFY_MENTIONS(text(), "1×2×2×3×16");
        save("open session", "class.tilescope");
        VERIFY_MENTIONS(text(), "2×2×1×2×32");
    }

    void theSandboxTakesAnyLayoutAndColoursBanks() {
        user().pickCommand("new tensor");
        user().type("8,8");
        user().press("Return");
        user().pick(user().find<QComboBox>("lesson dtype"), "float32");
        user().fill(*user().find<QComboBox>("lesson layout").lineEdit(), "Sw<3,0,3> o (8,8):(8,1)");
        user().pick(user().find<QComboBox>("lesson colour"), "Bank");
        user().fill(user().find("lesson banks"), "8");
        const auto colourOf = [&](const Index& element) { return Driver::colourOf(user().map("logical"), element); };
        QCOMPARE(remark(), "");
        QVERIFY(colourOf({0, 3}) == colourOf({1, 2}) && colourOf({0, 3}) != colourOf({1, 3}));

        user().fill(*user().find<QComboBox>("lesson from").lineEdit(), "m (n n0) -> n m n0, n0=3");
        QCOMPARE(user().map("logical").view().space().cells().text(), "3×8×3");
        auto& flight = static_cast<ui::Flight&>(user().find("flight"));
        user().click(user().find("step on"));
        QVERIFY((flight.rectOf({5, 6}).center() - Driver::pixelOf(user().map("logical"), {5, 6})).manhattanLength() <
                2);
        VERIFY_MENTIONS(litCode(), "x = x[:, :8]");
        user().click(user().find("step on"));
        user().click(user().find("step on"));
        VERIFY_MENTIONS(litCode(), "offset ^= ");
    }

    void everyLayoutOfTheCatalogueFliesInTheSandbox() {
        user().pickCommand("new tensor");
        user().fill(user().find("lesson shape"), "2,3,2,5");
        auto& flight = static_cast<ui::Flight&>(user().find("flight"));
        for (const Format& format : Format::all()) {
            user().fill(*user().find<QComboBox>("lesson layout").lineEdit(), ui::qs(format.name()));
            QCOMPARE(remark(), "");
            flight.setProgress(static_cast<double>(flight.phases().size()) - 1e-6);
            const Index last{1, 2, 1, 4};
            QVERIFY2((flight.rectOf(last).center() - user().map("stored").pos() -
                      Driver::pixelOf(user().map("stored"), last))
                             .manhattanLength() < 3,
                     format.name().c_str());
        }
    }

    void theMatmulStepsToTheProduct() {
        showStep(4, 2);
        VERIFY_MENTIONS(caption(), "m = 0, n = 1, k = 1.");
        clickOn("panel 2", {5, 4});
        // Row 5 of A is 2 3 4 0 1 2 3, and column 4 of B is 1 0 1 0 2 0 2.
        QCOMPARE(caption(), "m = 1, n = 1, k = 1.   L0C[1, 0] = 14 = 6 + 1·2 + 2·0 + 3·2 + 0·0");
        QCOMPARE(user().map("panel 2").accessibleName(), "C equals A @ B");
        user().click(user().find("step on"));
        VERIFY_MENTIONS(caption(), "m = 0, n = 0, k = 0.");
        user().press("]");
        QCOMPARE(user().map("panel 2").accessibleName(), "C differs from A @ B in 30 elements");
    }

    void aLessonCanBeTriedOnMyTensor() {
        showStep(3, 3);
        user().click(user().find("try it"));
        user().answerDialog(files().npy("t.npy", tensorOf(DType::Float16, {1, 2, 3})));
        QVERIFY(user().map("target").isVisible());
        QCOMPARE(user().map("target").view().space().layout().format().name(), "FRACTAL_NZ");
    }

    void aLecturersFileOpensAsPlainTextAndAMistakeIsNamed() {
        const std::string good = contentsOf(Path(TILESCOPE_TEST_DATA) / "lesson-1.json");
        files().write("own.json", good);
        save("open lesson", "own.json");
        VERIFY_MENTIONS(text(), "<i>The element</i> (0, 5, 1, 0)");
        QCOMPARE(user().find<QLabel>("lesson text").textFormat(), Qt::PlainText);
        user().press("]");
        QCOMPARE(code().toPlainText(), "open('ran', 'w')  # never run");
        save("handout", "own.pdf");
        VERIFY_MENTIONS(pdfText("own.pdf").c_str(), "Tiles of <b>four</b>");
        files().write("own.json", QString(good.c_str()).replace("split", "spilt").toStdString());
        user().press("F5");
        VERIFY_MENTIONS(notice(), "step 2: 'stop': expected one of");
        VERIFY_MENTIONS(text(), "The shape in memory is 1×2×2×2×4");
    }

    void projectorModeGivesThePicturesThreeQuartersOfEveryStep() {
        showStep(0, 0);
        const int usual = user().find("lesson text").fontMetrics().height();
        user().press("F11");
        user().frame().setGeometry(0, 0, 1280, 720);
        Driver::settle();
        QCOMPARE(user().frame().size(), QSize(1280, 720));
        for (; user().find("next step").isEnabled(); user().press("]")) {
            QVERIFY2(user().find("stages").height() >= 540,
                     qPrintable(QString::number(user().find("stages").height()) + text()));
            for (const ui::Heatmap* heatmap : page().shownHeatmaps()) {
                const std::optional<QFont> font = heatmap->cellPainter().labelFont(heatmap->viewport().cellSize());
                QVERIFY(!font || font->pixelSize() >= 14);
            }
        }
        QVERIFY(user().find("lesson text").fontMetrics().height() > usual &&
                !user().find<QListWidget>("lessons").isVisible());
        user().press("Esc");
        QCOMPARE(user().find("lesson text").fontMetrics().height(), usual);
    }

    void aFigureIsVectorsAndTextWithNoControls() {
        showStep(2, 2);
        const QPoint inCell =
            Driver::pixelOf(user().map("stored"), {0, 5, 1, 1}) - QPoint(10, 11) + user().map("stored").pos();
        save("export picture", "step.svg");
        const QString svg = ui::qs(contentsOf(files() / "step.svg"));
        QVERIFY(svg.contains(">119</text>") && svg.contains("NC1HWC0") && !svg.contains("<image") &&
                !svg.contains("Next"));
        QSvgRenderer renderer(ui::pathText(files() / "step.svg"));
        QImage image(renderer.viewBox().size(), QImage::Format_RGB32);
        QPainter painter(&image);
        renderer.render(&painter);
        QCOMPARE(image.pixel(inCell), Driver::colourOf(user().map("stored"), {0, 5, 1, 1}));
        save("export picture", "step.pdf");
        QVERIFY(!hasBitmap("step.pdf"));
        VERIFY_MENTIONS(pdfText("step.pdf").c_str(), "119");
        save("export picture", "step.jpg");
        VERIFY_MENTIONS(notice(), "Nothing was written. The name must end in .png or");
    }

    void aHandoutHasItsAnswersOnlyIfAsked() {
        showStep(7, 0);
        save("handout", "bare.pdf");
        VERIFY_MENTIONS(notice(), "Wrote");
        save("handout with answers", "solved.pdf");
        const QString bare = ui::qs(pdfText("bare.pdf"));
        const QString solved = ui::qs(pdfText("solved.pdf"));
        for (const char* both : {"Find the bug", "Lost Tail Block", "np.arange(320)", "FAIL", "Click where it lands"})
            QVERIFY2(bare.contains(both) && solved.contains(both), both);
        for (const char* answer : {"Answer:", "y[:, 16:] = 0", "dirty padding", "assert y.flat"})
            QVERIFY2(!bare.contains(answer) && solved.contains(answer), answer);
        QVERIFY(!hasBitmap("solved.pdf"));
    }

    void anAnimationExportsAsAGifThatEndsWhereItShould() {
        showStep(4, 0);
        save("export animation", "cube.gif");
        QImageReader gif(ui::pathText(files() / "cube.gif"));
        QCOMPARE(gif.imageCount(), 8);
        QCOMPARE(gif.loopCount(), -1);
        QList<QImage> frames;
        while (gif.canRead()) frames << gif.read();
        const QRgb canvas = ui::Theme::current().canvas.rgb();
        const auto filledShareOfC = [&](const QImage& frame) {
            int filled = 0;
            for (int y = 90; y < 200; ++y) filled += frame.pixel(frame.width() * 5 / 6 + 40, y) != canvas;
            return filled / 110.0;
        };
        QCOMPARE(frames.front().pixel(2, 2), canvas);
        QVERIFY(filledShareOfC(frames.front()) < 0.2 && filledShareOfC(frames.back()) > 0.9);
        VERIFY_MENTIONS(caption(), "m = 0, n = 0, k = 0.");
        user().press("Ctrl+3");
        save("export animation", "windows.gif");
        QCOMPARE(QImageReader(ui::pathText(files() / "windows.gif")).imageCount(), 4);
    }
};

[[maybe_unused]] const bool kLearnTestAdded = Suite::add<LearnTest>("learn");

}  // namespace tilescope::test

#include "learn_test.moc"
