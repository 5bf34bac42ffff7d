#include <QApplication>
#include <QClipboard>

#include "tests/ui/suite.h"

namespace tilescope::test {

/// Mends, clues, baselines and a kernel's tiles.
class CausesTest : public Suite {
    Q_OBJECT

    QString said(const char* name) { return user().find<QLabel>(name).text(); }
    /// The script makes `a` of `b`. Each pair gets new files.
    void openMade(const std::string& script) {
        const std::string number = std::to_string(++pairs_);
        runPython("r = np.random.default_rng(1); b = r.standard_normal((48, 64)).astype('f4')\n" + script +
                      "\nnp.save('a" + number + "', a.copy()); np.save('b" + number + "', b)",
                  files().path());
        user().openPair(files() / ("a" + number + ".npy"), files() / ("b" + number + ".npy"));
    }

    int pairs_ = 0;

private slots:
    void eachMendTurnsFailIntoPass() {
        for (const char* script : {"a = np.pad(b, [(0, 9), (0, 0)])", "a = b[:, 32:48]", "a = b.T",
                                   "a = b.reshape(48, 4, 16).swapaxes(0, 1).reshape(b.shape).astype('f2')",
                                   "a = b.reshape(48, 2, 32).swapaxes(1, 2).reshape(b.shape)",
                                   "a = b[r.permutation(48)]", "a = np.roll(b, 5, 0)", "a = b / 8", "a = b + 0.25",
                                   "a = 3 * b - 1", "a = (b.view('u4') >> 16).astype('u2')"}) {
            openMade(script);
            QCOMPARE(said("badge"), "FAIL");
            user().click(user().find("apply finding"));
            QVERIFY2(said("badge") == "PASS", script);
            QVERIFY(!user().find("findings").isVisible());
        }
    }

    void aClueStandsWhereNoFindingDoesAndLeadsToItsElement() {
        openMade("a = b.copy(); a[7, 9] = 5");
        VERIFY_MENTIONS(said("clue"), "The one mismatch is at [7,9]");
        user().click(user().find("clue"));
        QCOMPARE(user().pinned(), Index({7, 9}));
    }

    void aBaselineDecidesAndShowsItsOwnError() {
        openMade("np.save('good', b + r.normal(0, 0.01, b.shape)); a = b + r.normal(0, 0.015, b.shape)");
        QCOMPARE(said("badge"), "FAIL");
        QVERIFY(!user().map("baseline").isVisible());
        user().pickCommand("use baseline");
        user().answerDialog(files() / "good.npy");
        QCOMPARE(said("badge"), "PASS");
        QVERIFY(user().map("baseline").isVisible() && user().map("baseline").field());
        VERIFY_MENTIONS(user().find<ui::ElidedLabel>("remark").fullText(), "times the baseline's");
        QVERIFY(std::abs(user().fact("metrics", "baseline rel_l2").toDouble() - 0.01) < 0.001);
        user().pickCommand("copy command");
        VERIFY_MENTIONS(QApplication::clipboard()->text(), "--baseline");
        user().click(user().find("close kernel"));
        QCOMPARE(said("badge"), "FAIL");
        QVERIFY(!user().map("baseline").isVisible());
    }

    void aKernelsTilesAreMarkedAndNamed() {
        openMade("a = b.copy(); a[:16, 32:] += r.random((16, 32)); a[32:, 32:] += r.random((16, 32))");
        ui::Heatmap& difference = user().map("difference");
        const auto marksAt = [&](const Index& corner) {
            const QRect area(Driver::pixelOf(difference, corner), QSize(24, 24));
            const QImage picture = difference.grab(area).toImage();
            int lean = 0;
            for (int i = 0; i < picture.width() * picture.height(); ++i) {
                const QColor colour = picture.pixelColor(i % picture.width(), i / picture.width());
                lean += colour.green() > colour.red() + 40 && colour.green() > colour.blue() + 20 ? 1 : 0;
            }
            return lean > 5 ? "tick" : "none";
        };
        QCOMPARE(marksAt({16, 32}), "none");
        user().pickCommand("kernel tiles");
        user().type("16x32");
        user().press("Return");
        user().fill(user().find("cores"), "4");
        VERIFY_MENTIONS(said("finding"), "only in the tiles of core 1");
        QCOMPARE(marksAt({16, 32}), "tick");
        QCOMPARE(marksAt({32, 32}), "none");
        user().moveTo(difference, Driver::pixelOf(difference, {40, 50}));
        VERIFY_MENTIONS(user().readout(), "tile 5 on core 1");
        user().pick(user().find<QComboBox>("deal"), "in blocks");
        VERIFY_MENTIONS(said("finding"), "on core 0 and 2");
        user().fill(user().find("tiling"), "0x2");
        VERIFY_MENTIONS(user().find("tiling").toolTip(), "size of a tile");
    }
};

[[maybe_unused]] const bool kCausesTestAdded = Suite::add<CausesTest>("causes");

}  // namespace tilescope::test

#include "causes_test.moc"
