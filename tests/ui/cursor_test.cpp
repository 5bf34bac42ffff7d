#include <QApplication>
#include <QClipboard>

#include "tests/ui/suite.h"

namespace tilescope::test {

class CursorTest : public Suite {
    Q_OBJECT

    ui::Heatmap& source() { return user().map("source"); }
    ui::Heatmap& target() { return user().map("target"); }
    QString searchResult() { return static_cast<ui::ElidedLabel&>(user().find<QLabel>("search result")).fullText(); }
    static bool isOutlined(ui::Heatmap& heatmap, const Index& element) {
        const QRect cell = heatmap.viewport()
                               .pixelsOf(heatmap.view().plane().pointOf(heatmap.view().space().cellOf(element)))
                               .toRect();
        return Driver::countColour(heatmap, cell.adjusted(-5, -5, 5, 5), qRgb(255, 255, 255)) >= 20;
    }
    void search(const char* keys, const QString& text) {
        user().press(keys);
        user().type(text);
        user().press("Return");
    }

private slots:
    void pointingMarksTheElementInBothViewsAndReadsItOut() {
        const Path dump = files().dump("dump", {}, {featureMaps()});
        user().open(dump);
        user().moveTo(source(), Driver::pixelOf(source(), {0, 17, 1, 2}));
        QVERIFY(isOutlined(source(), {0, 17, 1, 2}) && isOutlined(target(), {0, 17, 1, 2}));
        QVERIFY(!isOutlined(target(), {0, 3, 1, 2}));
        const QString readout = user().readout();
        VERIFY_MENTIONS(readout, "[n0 c17 h1 w2] = 723 (0x61A6 = 0 11000 0110100110)");
        VERIFY_MENTIONS(readout, "stored at [0, 1, 1, 2, 1]   byte 1,634");
        VERIFY_MENTIONS(readout, "1·672 + 1·112 + 2·16 + 1 = 817   c1 = 17/16 = 1, c0 = 17%16 = 1");
        VERIFY_MENTIONS(readout, "stored at [0, 17, 1, 2]   byte 1,446");
        const size_t inFile = readout.section("(file ", 1).section(')', 0, 0).remove(',').toULong();
        QCOMPARE(contentsOf(dump).substr(inFile, 2), std::string("\xA6\x61"));
    }

    void aClickPinsArrowsMoveAndOtherViewsFollow() {
        user().open(files().dump("dump", {}, {featureMaps()}));
        user().pick(user().find<QComboBox>("kind", &user().find("target view")), "Logical");
        user().click(source(), Driver::pixelOf(source(), {0, 15, 1, 6}));
        QCOMPARE(target().view().plane().slice()[1], 15);
        user().press("Right, Down");
        VERIFY_PINNED(0, 16, 2, 0);
        QCOMPARE(target().view().plane().slice()[1], 16);
        QVERIFY(isOutlined(target(), {0, 16, 2, 0}));
        user().press("Ctrl+C");
        VERIFY_MENTIONS(QApplication::clipboard()->text(), "[n0 c16 h2 w0] = 686");
        user().press("Esc");
        QVERIFY(!user().pinned());
    }

    void paddingReadsOutAsPadding() {
        user().open(files().dump("dump", {}, {featureMaps(std::byte{0x3C})}));
        user().click(source(), Driver::pixelOf(source(), {0, 19, 0, 0}));
        user().press("Right");
        VERIFY_MENTIONS(user().readout(), "dirty padding = 1.059 (0x3C3C");
        VERIFY_MENTIONS(user().readout(), "stored at [0, 1, 0, 0, 4]");
        user().press("Left");
        VERIFY_PINNED(0, 19, 0, 0);
    }

    void goesToAnIndexOrAByte() {
        const Path dump = files().dump("dump", {}, {featureMaps()});
        user().open(dump);
        search("Ctrl+G", "0,17,1,2");
        VERIFY_PINNED(0, 17, 1, 2);
        search("Ctrl+G", "0,20,0,0");
        VERIFY_MENTIONS(searchResult(), "outside the shape 1×20×6×7");
        search("Ctrl+Shift+G", "0x23");
        VERIFY_PINNED(0, 1, 0, 1);
        search("Ctrl+Shift+G", "1,352");
        VERIFY_MENTIONS(user().readout(), "padding, all bits zero");
        user().pick(user().find<QComboBox>("search mode"), "Go to byte of file");
        user().fill(user().find("query"), QString::number(file_size(dump) - 32));
        VERIFY_PINNED(0, 16, 5, 6);
    }

    void findWalksTheHitsAcrossSlicesAndBringsThemIntoView() {
        const Shape shape{3, 300, 300};
        openValues(shape, [](const Index& at) {
            return at == Index{0, 10, 10} || at == Index{2, 290, 280} ? kNan : static_cast<double>(at[2]);
        });
        user().wheel(source(), source().rect().center(), 10);
        search("Ctrl+F", "nan");
        VERIFY_PINNED(0, 10, 10);
        QCOMPARE(searchResult(), "2 hits");
        user().press("Return");
        VERIFY_PINNED(2, 290, 280);
        QCOMPARE(Driver::colourOf(source(), {2, 290, 280}), mark_colour::kNaN);
        user().press("Shift+F3");
        VERIFY_PINNED(0, 10, 10);
        search("Ctrl+F", "298..400");
        VERIFY_PINNED(0, 10, 298);
        QCOMPARE(searchResult(), "1,800 hits");
        search("Ctrl+F", "many");
        VERIFY_MENTIONS(searchResult(), "'many' is nothing to find");
    }
};

[[maybe_unused]] const bool kCursorTestAdded = Suite::add<CursorTest>("cursor");

}  // namespace tilescope::test

#include "cursor_test.moc"
