#pragma once

#include "ui/learn/lesson.h"

namespace tilescope::test {

/// What the model says for a query of a lesson's text, such as "byte" or "stride C", as the text should show it.
std::string figureOf(const ui::Scene& scene, const std::string& query);

}  // namespace tilescope::test
