#include <QCheckBox>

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
    void aDumpOpensOnTheDiffPageAndAsksForWhatIsMissing() {
        const std::vector<Path> dumps = writeCheckableRun(files());
        user().open(dumps[1]);
        user().press("V");
        QCOMPARE(&user().window().currentPage(), &user().window().diffPage());
        VERIFY_MENTIONS(user().window().problem(), "ksize is missing");
        QVERIFY(!user().find("badge").isVisible());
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
        QCOMPARE(verdictAt(1), "unchecked");
        QCOMPARE(verdictAt(2), "at fault");
        QCOMPARE(verdictAt(3), "pass");
        user().press("[");
        user().fill(user().find("ksize"), "2");
        user().fill(user().find("strides"), "2");
        QCOMPARE(verdictAt(1), "pass");
        QCOMPARE(textOf("badge"), "PASS");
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
