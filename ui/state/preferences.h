#pragma once

#include <QByteArray>
#include <QMap>
#include <QObject>
#include <QStringList>

#include "core/view/colouring.h"
#include "core/view/difference.h"
#include "ui/support/language.h"

namespace tilescope::ui {

enum class LineMode : uint8_t { Off, Row, Column };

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
    QStringList recent;  ///< A path of a server as HOST:PATH.
    QString server;      ///< What was last typed into File › Connect.
    QString serverProgram;
    SavedTexts layouts;
    SavedTexts views;
    QByteArray geometry;
    QByteArray splitter;

    static Preferences load();
    void save() const;
    void addRecent(const QString& path);
};

}  // namespace tilescope::ui
