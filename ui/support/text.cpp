#include "ui/support/text.h"

#include <QCoreApplication>
#include <QFile>
#include <QLocale>
#include <QRegularExpression>

#include "core/base/text.h"

namespace tilescope::ui {

std::string controlOf(Setting setting) {
    const auto name = [setting] {
        switch (setting) {
            case Setting::Type: return QT_TRANSLATE_NOOP("Controls", "“Type”");
            case Setting::Layout:
            case Setting::ActualLayout:
            case Setting::ExpectedLayout: return QT_TRANSLATE_NOOP("Controls", "“Layout”");
            case Setting::Origin: return QT_TRANSLATE_NOOP("Controls", "“Axis order”");
            case Setting::Shape: return QT_TRANSLATE_NOOP("Controls", "“Shape”");
            case Setting::Skip: return QT_TRANSLATE_NOOP("Controls", "“Skip bytes”");
            case Setting::Cast: return QT_TRANSLATE_NOOP("Controls", "“Cast”");
            case Setting::Attribute: return QT_TRANSLATE_NOOP("Controls", "the form above");
            case Setting::Pairing: return QT_TRANSLATE_NOOP("Controls", "“Diff › Use a Graph or a Name Map”");
            case Setting::SkipUnreadable:
                return QT_TRANSLATE_NOOP("Controls", "tilescope-cli convert --skip-unreadable");
            case Setting::AllowUnmatched: break;
        }
        return QT_TRANSLATE_NOOP("Controls", "tilescope --allow-unmatched");
    };
    return QCoreApplication::translate("Controls", name()).toStdString();
}

QString pathText(const Path& path) {
    return QFile::decodeName(path.c_str());
}

Path toPath(const QString& text) {
    return QFile::encodeName(text).toStdString();
}

QString indexWords(const Index& index) {
    return "[" + qs(joined(index, ", ")) + "]";
}

QString indexWords(const Layout& layout, const Index& element) {
    return layout.axes().names().empty() ? indexWords(element) : qs(layout.elementText(element));
}

QString bytesText(int64_t bytes) {
    return bytes < 1024 ? QString("%1 B").arg(bytes) : QLocale::c().formattedDataSize(bytes, 1);
}

QString countText(int64_t count) {
    return qs(grouped(count));
}

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QString menuText(QString text) {
    return text.replace('&', "&&").replace('\t', ' ');
}

QString withoutMnemonic(QString text) {
    static const QRegularExpression mark(R"(\(&\w\)|&)");
    return text.remove(mark);
}

QString wordsOf(const Problem& problem) {
    return qs(problem.text(controlOf));
}

QStringList warningLines(const Warnings& warnings) {
    constexpr size_t kMostLines = 5;
    QStringList lines;
    for (size_t i = 0; i < std::min(warnings.size(), kMostLines); ++i) lines << wordsOf(warnings[i]);
    if (warnings.size() > kMostLines)
        lines << QCoreApplication::translate("Controls", "… and %1 more").arg(warnings.size() - kMostLines);
    return lines;
}

}  // namespace tilescope::ui
