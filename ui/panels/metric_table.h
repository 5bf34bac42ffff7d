#pragma once

#include "core/session/pairs.h"
#include "ui/panels/fact_table.h"

namespace tilescope::ui {

/// The metrics of a pair, and the counts that are alarming.
class MetricTable : public FactTable {
    Q_OBJECT

public:
    MetricTable();

    void present(const Comparison& comparison, const Survey& survey, const Summaries& summaries);
};

}  // namespace tilescope::ui
