#include "ui/panels/worst_list.h"

#include <QHeaderView>

#include "core/number/number_text.h"
#include "ui/support/table_copy.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

WorstList::WorstList() {
    setObjectName("worst list");
    setHeaderLabels({tr("Worst"), tr("actual"), tr("expected")});
    setFont(smallFont());
    setFrameShape(NoFrame);
    setRootIsDecorated(false);
    offerCopy(this);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumHeight(90);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    viewport()->setBackgroundRole(QPalette::Window);
    header()->setSectionResizeMode(QHeaderView::Stretch);
    header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    header()->setMinimumSectionSize(30);
    header()->setStretchLastSection(false);
    for (const int column : {1, 2}) headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    const auto choose = [this](QTreeWidgetItem* item) {
        if (item != nullptr) Q_EMIT chosen(elements_[indexOfTopLevelItem(item)]);
    };
    connect(this, &QTreeWidget::itemClicked, this, choose);
    connect(this, &QTreeWidget::itemSelectionChanged, this, [this, choose] { choose(selectedItems().value(0)); });
    hide();
}

void WorstList::present(const std::vector<WorstElement>& worst) {
    const QSignalBlocker quiet(this);
    clear();
    elements_.clear();
    for (const WorstElement& element : worst) {
        const std::string a = valueText(element.a);
        const std::string b = valueText(element.b);
        if (!element.mismatch && (a == b || element.a.value() == element.b.value())) continue;
        elements_.push_back(element.index);
        const auto brief = [](const Scalar& value) {
            return qs(isInteger(value.dtype) ? valueText(value) : numberText(value.value()));
        };
        auto* item = new QTreeWidgetItem(this, {qs(indexText(element.index)), brief(element.a), brief(element.b)});
        for (const int column : {1, 2}) {
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
            item->setToolTip(column, qs(column == 1 ? a : b));
        }
    }
    setVisible(!elements_.empty());
}

}  // namespace tilescope::ui
