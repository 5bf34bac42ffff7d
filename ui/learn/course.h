#pragma once

#include "core/lesson/lesson.h"

namespace tilescope::ui {

/// In English. The sandbox comes last: it is a lesson of one step whose keys can all be set.
const std::vector<Lesson>& builtInLessons();
/// The same in the user's language.
std::vector<Lesson> translatedLessons();

}  // namespace tilescope::ui
