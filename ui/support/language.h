#pragma once

#include "core/base/language.h"

#include <QStringList>
#include <cstdint>

namespace tilescope::ui {

enum class Language : uint8_t { System, English, Chinese };

/// In the order of Language, as the settings and --language spell them.
const QStringList& languageCodes();

/// Translates Qt's texts, the window's and the core's from now on. Widgets keep the words that they were made with.
/// Returns the core's texts, for a server.
Phrasebook applyLanguage(Language language);

}  // namespace tilescope::ui
