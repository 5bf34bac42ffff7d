#include <QLineEdit>

#include "tests/support/simulated_run.h"
#include "tests/ui/suite.h"

namespace tilescope::test {

/// Operators against their own inputs.
class CheckTest : public Suite {
    Q_OBJECT

    QString textOf(const char* name) const { return user().find<QLabel>(name).text(); }
    QString verdictAt(int row) const {
        return user().find<QTreeView>("run table").model()->index(row, ui::RunModel::kVerdict).data().toString();
    }

private slots:
    void aDumpOpensOnTheDiffPageWithTheAttributesThatWereFound() {
        const std::vector<Path> dumps = writeCheckableRun(files());
        user().open(dumps[1]);
        user().press("V");
        QCOMPARE(&user().window().currentPage(), &user().window().diffPage());
        QCOMPARE(textOf("badge"), "PASS");
        QCOMPARE(user().find<QLineEdit>("ksize").placeholderText(), "1,1,2,2");
        user().fill(user().find("ksize"), "two");
        VERIFY_MENTIONS(user().find("ksize").toolTip(), "whole numbers");
        user().fill(user().find("ksize"), "1,1,2,2");
        user().fill(user().find("strides"), "1,1,2,2");
        QCOMPARE(textOf("badge"), "PASS");
        VERIFY_MENTIONS(user().window().diffPage().commandLine(), "--attr MaxPool.strides=1,1,2,2");
        user().fill(user().find("strides"), "1");
        QCOMPARE(textOf("badge"), "FAIL");
    }

    void aFolderLandsOnTheCulpritAndAnAttributeChecksItAgain() {
        writeCheckableRun(files());
        user().open(files() / "npu");
        user().press("Shift+V");
        VERIFY_MENTIONS(textOf("run headline"), "add");
        VERIFY_MENTIONS(textOf("finding"), "C 16–19");
        QCOMPARE(verdictAt(1), "pass");
        QCOMPARE(verdictAt(2), "at fault");
        QCOMPARE(verdictAt(4), "unchecked");
        user().press("[");
        user().fill(user().find("ksize"), "1");
        QCOMPARE(verdictAt(1), "at fault");
        QCOMPARE(textOf("badge"), "FAIL");
    }

    void aMistakeIsShownBesideTheOutput() {
        const Layout square = Layout::plain({2, 2});
        const Tensor ramp = tensorOf(DType::Float16, square, rampOver(square.shape()));
        const Tensor unit = tensorOf(DType::Float16, square, [](const Index& at) { return at[0] == at[1] ? 1 : 0; });
        user().open(files().dump("MatMul.fc.1.5.1700000000000001", {unit, ramp},
                                 {tensorOf(DType::Float16, square,
                                           [](const Index& at) { return static_cast<double>(2 * at[1] + at[0]); })}));
        user().press("V");
        QCOMPARE(textOf("badge"), "PASS");
        QVERIFY(!user().find("mistaken").isVisible());
        user().fill(user().find("transpose_x2"), "false");
        VERIFY_MENTIONS(textOf("finding"), "with transpose_x2 true, and not false");
        QVERIFY(user().map("mistaken").isVisible());
        user().click(user().map("mistaken"), Driver::pixelOf(user().map("mistaken"), {0, 1}));
        VERIFY_MENTIONS(user().readout(), "MISMATCH");
        user().fill(user().find("transpose_x2"), "true");
        QVERIFY(!user().find("mistaken").isVisible());
    }

    void aGraphGivesTheAttributesAndIsReadAgainWhenItChanges() {
        const auto graphWith = [this](const std::string& strides) {
            return files().write("graph.json", R"({"graph": [{"op": [{"name": "pool", "attr": [
                {"key": "ksize", "value": {"list": {"i": [1, 1, 2, 2]}}},
                {"key": "strides", "value": {"list": {"i": [)" +
                                                   strides + "]}}}]}]}]}");
        };
        user().open(writeCheckableRun(files())[1]);
        user().press("V");
        user().pickCommand("use pairing");
        user().answerDialog(graphWith("1, 1, 2, 2"));
        QCOMPARE(textOf("badge"), "PASS");
        graphWith("1,1,1,1");
        QTRY_COMPARE(textOf("badge"), "FAIL");
    }

    void theReadoutUnpacksAScale() {
        user().open(files().npy("scale.npy", tensorOf(DType::Int64, {0x3E800000 + 0x1p37 * 5, 7})));
        user().click(user().map("source"), Driver::pixelOf(user().map("source"), {0}));
        VERIFY_MENTIONS(user().readout(), "packed scale: 0.25, offset 5, unsigned");
    }

    void theReadoutKeepsAllBitsOfACheckpointsScale() {
        user().open(files().npy("deq_scale.npy", tensorOf(DType::Int64, {0x3E801FFF, 7})));
        user().click(user().map("source"), Driver::pixelOf(user().map("source"), {0}));
        VERIFY_MENTIONS(user().readout(), "float32 scale: 0.2502441");
        QVERIFY(!user().readout().contains("unsigned"));
    }
};

[[maybe_unused]] const bool kCheckTestAdded = Suite::add<CheckTest>("check");

}  // namespace tilescope::test

#include "check_test.moc"
