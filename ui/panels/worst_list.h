#pragma once

#include <QTreeWidget>

#include "core/compare/compare.h"

namespace tilescope::ui {

/// The elements that are furthest off. Hidden while there are none.
class WorstList : public QTreeWidget {
    Q_OBJECT

public:
    WorstList();

    void present(const std::vector<WorstElement>& worst);

signals:
    void chosen(const tilescope::Index& element);

private:
    std::vector<Index> elements_;
};

}  // namespace tilescope::ui
