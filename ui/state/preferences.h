#pragma once

#include <QByteArray>
#include <QMap>
#include <QObject>
#include <QStringList>

#include "core/io/source.h"
#include "core/view/colouring.h"
#include "core/view/difference.h"
#include "ui/support/language.h"

namespace tilescope::ui {

/// What the plot under the pictures shows.
enum class LineMode : uint8_t { Off, Row, Column, AbsMax, Mean, Error };

/// Texts by the names that the user has saved them under.
using SavedTexts = QMap<QString, QString>;

/// All that survives a restart. docs/window.md lists the keys, which later releases keep reading.
struct Preferences {
    Language language = Language::System;
    bool dark = true;
    ColourOptions colours;  ///< A fixed range belongs to one tensor, and is not kept.
    DifferenceKind difference = DifferenceKind::Signed;
    LineMode line = LineMode::Off;
    bool showsTree = true;
    bool showsSidePanel = true;
    QStringList recent;    ///< A path of a server as HOST:PATH, and the two of a pair with a zero between them.
    QStringList readings;  ///< Of raw files, the newest first. Each has the file and its options, between zeros.
    QString server;        ///< What was last typed into File › Connect.
    QString serverProgram;
    SavedTexts layouts;
    SavedTexts views;
    QByteArray geometry;
    QByteArray splitter;

    static Preferences load();
    void save() const;
    void addRecent(const QString& path);
    /// `file` is any text that tells one raw file from all others. Empty options are forgotten.
    void rememberReading(const QString& file, const ReadOptions& options);
    ReadOptions readingOf(const QString& file) const;
};

/// An entry of `recent`, for the eye.
QString recentText(const QString& entry);

}  // namespace tilescope::ui
