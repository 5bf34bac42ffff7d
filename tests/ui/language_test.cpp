#include <QProcess>
#include <QRegularExpression>
#include <QXmlStreamReader>
#include <set>

#include "tests/ui/suite.h"
#include "ui/support/text.h"

namespace tilescope::test {
namespace {

/// Each text with its translation.
std::vector<std::pair<QString, QString>> catalogueEntries() {
    QFile file(TILESCOPE_TEST_DATA "/../../resources/translations/zh_CN.ts");
    if (!file.open(QIODevice::ReadOnly)) throw Error("cannot open the catalogue");
    std::vector<std::pair<QString, QString>> entries;
    for (QXmlStreamReader xml(&file); !xml.atEnd();) {
        if (xml.readNext() != QXmlStreamReader::StartElement) continue;
        if (xml.name() == u"source") entries.emplace_back(xml.readElementText(), QString());
        if (xml.name() == u"translation" && xml.isStartElement()) entries.back().second = xml.readElementText();
    }
    return entries;
}

/// What a translation must carry over: Qt's arguments, file patterns, and the lessons' figures.
QStringList fixedPartsOf(const QString& text) {
    static const QRegularExpression part(R"(%\d|\(\*[.\w]*\)|\[\[[^|]*\d[^|]*\|[^\]]+\]\])");
    QStringList parts;
    for (const QRegularExpressionMatch& match : part.globalMatch(text)) parts << match.captured();
    parts.sort();
    return parts;
}

/// The fields of a format string as "number:specification", sorted. fmt refuses a mix of numbered and bare ones.
QStringList formatFieldsOf(const QString& text) {
    static const QRegularExpression field(R"(\{(\d*)(:[^}]*)?\})");
    QStringList fields;
    std::set<bool> styles;
    for (const QRegularExpressionMatch& match : field.globalMatch(text)) {
        styles.insert(match.captured(1).isEmpty());
        fields << (match.captured(1).isEmpty() ? QString::number(fields.size()) : match.captured(1)) +
                      match.captured(2);
    }
    if (styles.size() > 1) fields << "mixed";
    fields.sort();
    fields.removeDuplicates();
    return fields;
}

}  // namespace

class LanguageTest : public Suite {
    Q_OBJECT

    void choose(const QString& code) {
        user().pickCommand("language " + code);
        user().frame().activateWindow();  // With no desktop, nothing does so once the menu is gone.
        QVERIFY(QTest::qWaitForWindowActive(&user().frame()));
    }
    QString label(const char* name) const { return user().find<QLabel>(name).text(); }

    /// The English words on screen and in the menus, other than names.
    QStringList englishWords() const {
        QStringList texts;
        for (const QWidget* widget : user().window().findChildren<QWidget*>()) {
            if (widget->isVisible() && !widget->inherits("QLineEdit"))
                texts << widget->property("text").toString() << widget->property("currentText").toString();
            if (widget->isVisible())
                texts << widget->property("placeholderText").toString() << widget->accessibleName();
        }
        for (const QAction* action : user().window().findChildren<QAction*>()) texts << action->text();
        static const QRegularExpression word(R"((?<![\w.])[A-Za-z][a-z]{2,}(?![\w.]))");
        static const QStringList names{"Tilescope", "Language", "English", "Cube", "Inf", "rtol", "atol",    "dump",
                                       "ascend",    "reshape",  "Mix",     "nan",  "inf", "rank", "swizzle", "softmax"};
        QStringList words;
        for (const QRegularExpressionMatch& match : word.globalMatch(texts.join('\n'))) {
            if (!names.contains(match.captured())) words << match.captured();
        }
        words.removeDuplicates();
        return words;
    }

    /// The picture of the example under a locale.
    QImage screenshotUnder(const QString& locale, const QStringList& arguments = {}) const {
        QProcess window;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.remove("LANGUAGE");
        environment.insert("LC_ALL", locale);
        window.setProcessEnvironment(environment);
        const QString picture = ui::pathText(files() / "shot.png");
        window.start(TILESCOPE_WINDOW, QStringList{"--example", "--screenshot", picture} + arguments);
        return window.waitForFinished() && window.exitCode() == 0 ? QImage(picture) : QImage();
    }

private slots:
    void everyTranslationKeepsTheFieldsOfItsText() {
        const auto entries = catalogueEntries();
        QVERIFY(entries.size() > 900);
        // These fields are only an English verb or pronoun.
        const std::map<QString, QString> dropped{
            {"{} {} {} {}, as at", "1"}, {"{} {} where actual sits", "1"}, {"not checked, as no golden has", "0"}};
        for (const auto& [english, chinese] : entries) {
            QStringList fields = formatFieldsOf(english);
            for (const auto& [start, field] : dropped) {
                if (english.startsWith(start)) fields.removeAll(field);
            }
            QVERIFY2(formatFieldsOf(chinese) == fields, qPrintable(english));
            QVERIFY2(fixedPartsOf(chinese) == fixedPartsOf(english), qPrintable(english));
            // The window finds the path of a file by this.
            QVERIFY2(!english.startsWith("{}: ") || english.endsWith('.') || chinese.startsWith("{}: "),
                     qPrintable(english));
        }
    }

    void theMenuChangesTheLanguageAndKeepsWhatIsOpen() {
        openFaultyRun();
        user().press("]");
        const SourceName shown = user().window().workspace().actual();
        choose("zh_CN");
        QCOMPARE(label("badge"), "未通过");
        VERIFY_MENTIONS(label("run details"), "9 个通过");
        VERIFY_MENTIONS(label("finding"), "处不一致位于 C 12–19（共 20）");
        QCOMPARE(user().window().workspace().actual().text(), shown.text());
        user().press("Ctrl+1");
        QCOMPARE(user().window().currentPage().objectName(), "inspect");

        restart();
        QCOMPARE(user().window().findChild<QAction*>("quit")->text(), "退出(&Q)");
        user().press("Ctrl+4");
        user().press("]");
        VERIFY_MENTIONS(label("lesson text"), "只需沿这条线走 1 个单元");
        choose("en");
        VERIFY_MENTIONS(label("lesson text"), "NHWC holds the same image");
        QCOMPARE(Error("the file is empty").what(), "the file is empty");
    }

    void theWholeViewSurvivesAChangeOfLanguage() {
        const Shape shape{3, 200, 300};
        const Path golden = files().npy("b.npy", tensorOf(DType::Float32, layoutOf("ND", shape), rampOver(shape)));
        user().openPair(files().npy("a.npy", tensorOf(DType::BFloat16, layoutOf("ND", shape), rampOver(shape))),
                        golden);
        user().fill(user().find("rtol"), "1e-4");
        user().click(user().map("actual"));
        user().press("T, PgDown, Z, Shift+Right");
        const auto view = [&] {
            const ui::ViewState& state = user().map("actual").view();
            return std::tuple(state.plane(), state.zoom(), state.region(), user().pinned());
        };
        const auto before = view();
        QVERIFY(std::get<1>(before) && std::get<2>(before) && std::get<3>(before));
        choose("zh_CN");
        Driver::settle();
        QVERIFY(view() == before);
        QCOMPARE(user().find<QLineEdit>("rtol").text().toDouble(), 1e-4);
        QCOMPARE(label("badge"), "未通过");
    }

    void noPageOrLessonShowsEnglishInChinese() {
        QVERIFY(englishWords().contains("folder"));
        choose("zh_CN");
        QCOMPARE(englishWords().join(' '), "");
        openFaultyRun();
        for (const char* keys : {"W", "Ctrl+F", "Ctrl+1", "Ctrl+3"}) {
            user().press(keys);
            QCOMPARE(englishWords().join(' '), "");
        }
        user().press("Ctrl+4");
        for (const Lesson& lesson : ui::builtInLessons()) {
            for (size_t step = 0; step < lesson.steps.size(); ++step, user().press("]"))
                QCOMPARE(englishWords().join(' '), "");
        }
    }

    void anErrorIsInChineseAndNamesTheControl() {
        choose("zh_CN");
        user().open(files().write("t.bin", std::string(64, 'x')));
        VERIFY_MENTIONS(user().map("source").message(), "这是 64 字节的裸数据，数据类型未知；请用“数据类型”指定");
        // This one comes from a forked process.
        user().open(files().write("cut.h5", "\x89HDF\r\n\x1a\n" + std::string(100, 'x')));
        VERIFY_MENTIONS(user().map("source").message(), "无法按 HDF5 打开");
    }

    void theSystemsLocaleChoosesUnlessAFlagDoes() {
        const QImage english = screenshotUnder("en_US.UTF-8");
        const QImage chinese = screenshotUnder("zh_CN.UTF-8");
        QVERIFY(!english.isNull() && !chinese.isNull() && english != chinese);
        QVERIFY(screenshotUnder("de_DE.UTF-8") == english);
        QVERIFY(screenshotUnder("C", {"--language", "zh_CN"}) == chinese);
        QVERIFY(screenshotUnder("zh_CN.UTF-8", {"--language", "en"}) == english);
    }
};

[[maybe_unused]] const bool kLanguageTestAdded = Suite::add<LanguageTest>("language");

}  // namespace tilescope::test

#include "language_test.moc"
