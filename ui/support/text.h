#pragma once

#include <QString>
#include <QStringList>
#include <string_view>

#include "core/base/error.h"
#include "core/file/file_bytes.h"
#include "core/layout/layout.h"

namespace tilescope::ui {

inline QString qs(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

QString pathText(const Path& path);
Path toPath(const QString& text);

/// "[175, 473]".
QString indexWords(const Index& index);
/// "[n0 c17 h1 w2]", or the same as above if the axes have no names.
QString indexWords(const Layout& layout, const Index& element);
/// "1.5 MiB".
QString bytesText(int64_t bytes);
/// "6,786".
QString countText(int64_t count);
/// Qt takes a tooltip that looks like markup for markup.
QString plainToolTip(const QString& text);
/// A user's text in a menu, where it must not name a key.
QString menuText(QString text);
/// A menu's text without the mark of its key, which Chinese writes as "(&F)".
QString withoutMnemonic(QString text);

/// The control that sets it.
std::string controlOf(Setting setting);
/// With the window's controls in its remedy.
QString wordsOf(const Problem& problem);

/// The first few, in the window's terms.
QStringList warningLines(const Warnings& warnings);

}  // namespace tilescope::ui
