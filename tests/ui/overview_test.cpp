#include <QAbstractItemModelTester>
#include <QApplication>
#include <QHeaderView>
#include <QMenu>
#include <QTextBrowser>

#include "tests/ui/suite.h"
#include "ui/support/text.h"

namespace tilescope::test {

/// Finding one's way: the overview, reductions, menus and the marks of a picture.
class OverviewTest : public Suite {
    Q_OBJECT

    using Column = ui::OverviewModel::Column;

    QTreeView& table() const { return user().find<QTreeView>("overview table"); }
    QString headline() const {
        return static_cast<ui::ElidedLabel&>(user().find<QLabel>("overview headline")).fullText();
    }
    QString cell(int row, Column column, const QModelIndex& parent = {}) const {
        return table().model()->index(row, column, parent).data().toString();
    }
    void clickHeading(Column column) const {
        user().click(*table().header()->viewport(), QPoint(table().header()->sectionViewportPosition(column) + 20, 8));
    }
    void openCheckpoint() const {
        runPython(
            "w = {f'model.layers.{i}.{p}.weight': np.full((8, 40), i, 'f2') for i in range(100) for p in ['q', 'k', "
            "'v']}\n"
            "w['model.layers.71.k.weight'][5, 33] = np.nan\n"
            "w['model.layers.9.v.weight'][[1, 2], [17, 30]] = -500, 300\n"
            "np.savez('model.npz', **w)",
            files().path());
        user().open(files() / "model.npz");
    }
    QString largest(int row) const {
        const QTreeWidgetItem* item = user().find<QTreeWidget>("largest").topLevelItem(row);
        return item != nullptr ? item->text(0) + ": " + item->text(1) : QString();
    }

private slots:
    void oneNaNAmong300TensorsIsFoundWithOneClick() {
        openCheckpoint();
        const QAbstractItemModelTester tester(table().model());
        user().click(user().find("overview"));
        QCOMPARE(headline(), "NaN in model.layers.71.k.weight");
        const QModelIndex layers = table().model()->index(0, 0);
        QCOMPARE(layers.data().toString(), "model.layers");
        QCOMPARE(cell(71, Column::kName, layers), "71");
        QCOMPARE(cell(71, Column::kNaN, layers), "1");
        QCOMPARE(cell(9, Column::kAbsMax, layers), "500");
        user().click(user().find("show nan"));
        QCOMPARE(user().window().workspace().selected().tensor, "model.layers.71.k.weight");
        VERIFY_PINNED(5, 33);
        user().press("Alt+Left");
        QVERIFY(table().isVisible());
    }

    void sortingLeadsToTheOutlierColumns() {
        openCheckpoint();
        user().press("Ctrl+0");
        clickHeading(Column::kAbsMax);
        QCOMPARE(cell(0, Column::kName), "model.layers.9.v.weight");
        QCOMPARE(cell(0, Column::kShape) + cell(0, Column::kType) + cell(0, Column::kSize), "8×40float16640 B");
        user().click(*table().viewport(), QPoint(30, 6));
        user().press("Return");
        user().pick(user().find<QComboBox>("line mode"), "Absmax along an axis");
        QCOMPARE(largest(0), "d1 = 17: 500");
        auto& list = user().find<QTreeWidget>("largest");
        user().click(*list.viewport(), list.visualItemRect(list.topLevelItem(1)).center());
        VERIFY_PINNED(2, 30);
        user().pick(user().find<QComboBox>("reduced axis"), "For each d0 (8)");
        user().pick(user().find<QComboBox>("line mode"), "Mean along an axis");
        VERIFY_MENTIONS(largest(0), "d0 = 2: 16.2");
    }

    void aFolderNamesWhatItCannotReadAndFollowsItsFiles() {
        files().npy("run/a.npy", tensorOf(DType::Float32, {1, -2}));
        files().write("run/b.npy", "\x93NUMPY");
        user().open(files() / "run");
        user().press("Ctrl+0");
        QCOMPARE(headline(), "No NaN in what could be read");
        QCOMPARE(cell(1, Column::kAbsMax), "unreadable");
        files().npy("run/c.npy", tensorOf(DType::Float32, {kNan}));
        QTRY_COMPARE(headline(), "NaN in c");
        user().press("Esc");
        QVERIFY(user().map("source").isVisible());
    }

    void theErrorAlongAnAxisNamesTheWrongColumn() {
        user().openPair(files().npy("a.npy", tensorOf(DType::Float32, {1, 2, 9, 4})),
                        files().npy("b.npy", tensorOf(DType::Float32, {1, 2, 3, 4})));
        user().pick(user().find<QComboBox>("line mode"), "Error along an axis");
        QCOMPARE(largest(0), "d0 = 2: 6");
        QCOMPARE(user().find<QTreeWidget>("worst list").topLevelItem(0)->text(0), "[2]");
    }

    void enterInAFilterOpensTheMatchAndKeysWorkInAField() {
        openCheckpoint();
        user().press("Ctrl+L");
        user().type("42.v");
        user().press("Ctrl+K");
        QCOMPARE(QApplication::focusWidget()->objectName(), "view");
        user().click(user().find("filter"), QPoint(8, 8));
        user().press("Return");
        QCOMPARE(user().fact("statistics", "max"), "42");
        user().press("Ctrl+0");
        user().press("Ctrl+L");
        user().type("55.Q");
        user().press("Return");
        QCOMPARE(user().fact("statistics", "max"), "55");
    }

    void theAbsmaxOfZerosHasNoSign() {
        runPython("np.savez('two.npz', a=np.zeros(3), b=np.ones(3))", files().path());
        user().open(files() / "two.npz");
        user().press("Ctrl+0");
        QTRY_COMPARE(cell(0, Column::kAbsMax), "0");
    }

    void aMenuBesideTheCellsKeepsTheCursor() {
        openValues({8, 8}, rampOver({8, 8}));
        ui::Heatmap& map = user().map("source");
        user().click(map, Driver::pixelOf(map, {3, 5}));
        QTest::mouseClick(user().frame().windowHandle(), Qt::RightButton, {},
                          map.mapTo(&user().frame(), QPoint(4, 60)));
        user().find<QMenu>("picture menu").close();
        VERIFY_PINNED(3, 5);
    }

    void aPictureHasAMenuThatSwitchesToSquareCells() {
        openValues({20, 400}, rampOver({20, 400}));
        ui::Heatmap& map = user().map("source");
        auto& square = user().find<QCheckBox>("square cells");
        QVERIFY(!square.isChecked());
        QTest::mouseClick(user().frame().windowHandle(), Qt::RightButton, {},
                          map.mapTo(&user().frame(), Driver::pixelOf(map, {3, 9})));
        VERIFY_PINNED(3, 9);
        auto& menu = user().find<QMenu>("picture menu");
        QTest::mouseClick(&menu, Qt::LeftButton, {},
                          menu.actionGeometry(user().window().findChild<QAction*>("square")).center());
        Driver::settle();
        QVERIFY(square.isChecked());
        QCOMPARE(map.viewport().cellSize().width(), map.viewport().cellSize().height());
        user().click(square, QPoint(6, square.height() / 2));
        QVERIFY(map.viewport().cellSize().height() > 10);
    }

    void aMaskIsQuietAndARareMarkStaysLoud() {
        openValues({40, 40}, [](const Index& at) {
            return at[1] > at[0] ? -kInf : at[0] == 30 && at[1] == 4 ? kNan : 1;
        });
        const QColor masked = Driver::colourOf(user().map("source"), {5, 30});
        QVERIFY(masked.value() < 110 && masked.blue() > masked.red() + 15);
        QCOMPARE(Driver::colourOf(user().map("source"), {30, 4}), colourOf(Special::NaN));
    }

    void aPageWithNoPictureOffersAButtonAndNoIdleControls() {
        openValues({2, 2}, rampOver({2, 2}));
        user().press("Ctrl+2");
        QVERIFY(!user().find("rtol").isVisible() && !user().find("side panel").isVisible());
        ui::Heatmap& map = user().map("actual");
        map.setFixedHeight(map.height() / 2);
        const QImage words = map.findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly)->grab().toImage();
        const int top = user().find("way on").mapTo(&map, QPoint()).y();
        const QImage underButtons = words.copy(0, top, words.width(), words.height() - top);
        QImage empty = underButtons;
        empty.fill(words.pixel(0, top));
        QVERIFY(underButtons == empty);
        map.setMaximumHeight(QWIDGETSIZE_MAX);
        user().click(user().find("way on"));
        user().answerDialog(files() / "t.npy");
        QVERIFY(user().find("rtol").isVisible());
    }

    void helpOpensTheManual() {
        user().pickCommand("manual");
        auto& browser = *user().find("manual").findChild<QTextBrowser*>();
        QVERIFY(browser.toPlainText().startsWith("The manual"));
        auto& pages = *user().find("manual").findChild<QListWidget*>();
        QTest::mouseClick(pages.viewport(), Qt::LeftButton, {}, pages.visualItemRect(pages.item(3)).center());
        QVERIFY(browser.toPlainText().startsWith("My kernel's output is wrong"));
    }
};

[[maybe_unused]] const bool kOverviewTestAdded = Suite::add<OverviewTest>("overview");

}  // namespace tilescope::test

#include "overview_test.moc"
