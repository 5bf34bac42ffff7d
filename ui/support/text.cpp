#include "ui/support/text.h"

#include <QCoreApplication>
#include <QFile>
#include <QRegularExpression>
#include <QStandardPaths>

#include "core/base/text.h"

namespace tilescope::ui {

QString pathText(const Path& path) {
    return QFile::decodeName(path.c_str());
}

Path toPath(const QString& text) {
    return QFile::encodeName(text).toStdString();
}

Path cacheFolder() {
    return toPath(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation)) / "tilescope";
}

QString countText(int64_t count) {
    return qs(grouped(count));
}

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QString inWindowTerms(QString message) {
    static const auto controls = std::to_array<std::pair<QRegularExpression, const char*>>({
        {QRegularExpression(" --skip-unreadable\\b"),
         QT_TRANSLATE_NOOP("Controls", " tilescope-cli convert --skip-unreadable")},
        {QRegularExpression("give --attr \\w+="), QT_TRANSLATE_NOOP("Controls", "type it in above, as ")},
        {QRegularExpression(" --dtype\\b"), QT_TRANSLATE_NOOP("Controls", " “Type”")},
        {QRegularExpression(" --([ab]-)?layout\\b"), QT_TRANSLATE_NOOP("Controls", " “Layout”")},
        {QRegularExpression(" --shape\\b"), QT_TRANSLATE_NOOP("Controls", " “Shape”")},
        {QRegularExpression(" --origin\\b"), QT_TRANSLATE_NOOP("Controls", " “Axis order”")},
        {QRegularExpression(" --cast( or --bits)?\\b"), QT_TRANSLATE_NOOP("Controls", " “Cast”")},
    });
    for (const auto& [flag, control] : controls)
        message.replace(flag, QCoreApplication::translate("Controls", control));
    return message;
}

QStringList warningLines(const Warnings& warnings) {
    constexpr size_t kMostLines = 5;
    QStringList lines;
    for (size_t i = 0; i < std::min(warnings.size(), kMostLines); ++i) lines << inWindowTerms(qs(warnings[i]));
    if (warnings.size() > kMostLines)
        lines << QCoreApplication::translate("Controls", "… and %1 more").arg(warnings.size() - kMostLines);
    return lines;
}

}  // namespace tilescope::ui
