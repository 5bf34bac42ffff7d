#include <QAbstractItemModelTester>

#include "tests/support/model_runs.h"
#include "tests/ui/suite.h"

namespace tilescope::test {

/// The dumps of a model, as a tree of modules.
class ModelTest : public Suite {
    Q_OBJECT

    QTreeView& tree() const { return user().find<QTreeView>("run table"); }
    QTreeWidget& operands() const { return user().find<QTreeWidget>("operands"); }
    QString words(const char* name) const { return user().find<QLabel>(name).text().remove(QChar(0x200B)); }
    QString title() const { return static_cast<ui::ElidedLabel&>(user().find<QLabel>("call title")).fullText(); }
    void openRuns(const std::string& options, const std::string& changes) const {
        writeModelRuns(files(), options, changes);
        user().openPair(files() / "actual", files() / "golden");
    }
    void clickOperand(int row, int column) const {
        const QModelIndex cell = operands().model()->index(row, column);
        operands().scrollTo(cell);
        user().click(*operands().viewport(), operands().visualRect(cell).topLeft() + QPoint(8, 6));
    }

private slots:
    void theTreeOpensOnTheCulpritAndMarksWhatIsFolded() {
        const QAbstractItemModelTester tester(tree().model());
        openRuns("layers=3", "fault='rope'");
        QCOMPARE(words("run headline"), "model.layers.1.attn (Attention), step 0");
        const QModelIndex row = tree().currentIndex();
        QCOMPARE(row.data().toString(), "attn");
        QCOMPARE(row.parent().data().toString(), "layers.1");
        QCOMPARE(row.parent().siblingAtColumn(ui::RunModel::kVerdict).data().toString(), "fault inside");
        QVERIFY(tree().viewport()->rect().contains(tree().visualRect(row)));
        QVERIFY(!row.parent().siblingAtRow(1).data(ui::RunModel::kHiddenFailureRole).isValid());
        QVERIFY(row.parent().siblingAtRow(3).data(ui::RunModel::kHiddenFailureRole).isValid());
        VERIFY_MENTIONS(words("call source"), "rotate(q) * sin");
        VERIFY_MENTIONS(words("call evidence"), "between two calls");
        QCOMPARE(words("badge"), "FAIL");
    }

    void oneKeyStepsToTheSameCallInTheNextLayerAndRank() {
        openRuns("ranks=2", "fault='stale', at=0");
        QCOMPARE(title(), "model.layers.0.mlp.up_proj (Linear), step 0, rank 0");
        user().press("}");
        QCOMPARE(title(), "model.layers.1.mlp.up_proj (Linear), step 0, rank 0");
        user().press("}");
        QCOMPARE(title(), "model.layers.0.mlp.up_proj (Linear), step 0, rank 1");
        user().press("{");
        QCOMPARE(tree().currentIndex().parent().parent().data().toString(), "layers.1");
    }

    void anOperandOpensItsPairAndLeadsToTheCallThatFeedsIt() {
        openRuns("", "ranks=2, fault='stale'");
        QCOMPARE(operands().currentItem()->text(0), "parameters.weight");
        QCOMPARE(words("badge"), "FAIL");
        QCOMPARE(user().map("expected").field()->space.cells(), Shape({32, 32}));
        clickOperand(1, 0);
        QCOMPARE(words("badge"), "PASS");
        clickOperand(1, operands().columnCount() - 1);
        QTRY_VERIFY(title().contains("model.layers.1.post_norm"));
    }

    void aSmallFaultOfAKernelShowsBesideItsReference() {
        writeModelRuns(files(), "", "fault='kernel'");
        user().open(files() / "actual");
        user().window().openAndCheck({files() / "actual"});
        Driver::settle();
        VERIFY_MENTIONS(title(), "Functional.linear in model.layers.1.mlp.up_proj");
        user().press("W");
        VERIFY_PINNED(0, 7, 3);
    }

    void aCallThatCannotBeCheckedSaysWhy() {
        writeModelRuns(files(), "level='L0', experts=4", "");
        user().open(files() / "actual");
        user().window().openAndCheck({files() / "actual"});
        Driver::settle();
        user().fill(user().find("run filter"), "unchecked");
        user().click(*tree().viewport(), tree().visualRect(tree().model()->index(0, 0)).center());
        VERIFY_MENTIONS(user().map("actual").message(), "Not checked: there is no reference for the type");
    }

    void masksOfAnyDepthPass() {
        openRuns("", "dtype='float16'");
        user().fill(user().find("run filter"), "softmax");
        user().click(*tree().viewport(), tree().visualRect(tree().model()->index(0, 0)).center());
        clickOperand(0, 0);
        QCOMPARE(words("badge"), "PASS");
    }

    void statisticsStandSideBySide() {
        openRuns("task='statistics'", "fault='eps'");
        VERIFY_MENTIONS(words("call evidence"), "1e-05");
        QVERIFY(!user().find("diff").isVisible());
        QVERIFY(!operands().isColumnHidden(2) && operands().topLevelItem(0)->text(2).contains(" / "));
        VERIFY_MENTIONS(words("call hint"), R"("list": [".model.layers.0.norm."])");
        user().press("Ctrl+1");
        QVERIFY(user().find("inspect").isVisible());
    }

    void manyCallsComeInGroups() {
        writeManyCalls(files(), ".", 25'000, false);
        user().openPair(files() / "actual", files() / "golden");
        QCOMPARE(words("run badge"), "PASS");
        QCOMPARE(tree().model()->index(2, 0).data().toString(), "Calls 20,001 to 25,000");
    }
};

[[maybe_unused]] const bool kModelTestAdded = Suite::add<ModelTest>("model");

}  // namespace tilescope::test

#include "model_test.moc"
