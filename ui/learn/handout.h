#pragma once

#include "core/lesson/lesson.h"
#include "ui/figure/publisher.h"

namespace tilescope::ui {

/// A PDF for A4 paper with each step's text, code and figure, always in the light theme.
Publisher::Shots handoutOf(const QString& title, std::vector<ShownStep> steps, bool withAnswers, const Path& path);

}  // namespace tilescope::ui
