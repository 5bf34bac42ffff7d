#include "ui/heatmap/view_bar.h"

#include <QCheckBox>
#include <QMenu>
#include <QStandardItemModel>

#include "ui/heatmap/ruler.h"
#include "ui/support/text.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

ViewBar::ViewBar(const char* name, ViewState& view, std::function<bool()> pictureIsComplete)
    : view_(view),
      pictureIsComplete_(std::move(pictureIsComplete)),
      kind_(comboBox("kind", {tr("Logical"), tr("Mosaic"), tr("Stored")})),
      rows_(sideButton("rows", &Arrangement::rows, &Arrangement::columns)),
      columns_(sideButton("columns", &Arrangement::columns, &Arrangement::rows)),
      sliderGrid_(box<QGridLayout>(nullptr, 4)) {
    setObjectName(name);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    kind_->setToolTip(tr("The logical axes, all channels as a mosaic, or the axes as stored (A)"));
    kind_->setFocusPolicy(Qt::TabFocus);
    connect(kind_, &QComboBox::activated, this, [this](int kind) { view_.setKind(static_cast<SpaceKind>(kind)); });

    auto* line = box<QHBoxLayout>(nullptr, 5);
    line->addWidget(kind_);
    line->addSpacing(4);
    line->addWidget(captionLabel(tr("rows")));
    line->addWidget(rows_);
    line->addSpacing(4);
    line->addWidget(captionLabel(tr("columns")));
    line->addWidget(columns_);
    line->addSpacing(4);
    auto* square = new QCheckBox(tr("Square"));
    square->setObjectName("square cells");
    square->setToolTip(tr("Square cells, or cells that fill the room (Q)"));
    square->setFocusPolicy(Qt::TabFocus);
    square->setChecked(view_.fitsSquare());
    connect(square, &QCheckBox::clicked, &view_, &ViewState::setSquare);
    connect(&view_, &ViewState::fitChanged, square, [this, square] { square->setChecked(view_.fitsSquare()); });
    line->addWidget(square);
    line->addStretch();
    sliderGrid_->setHorizontalSpacing(14);
    auto* layout = box<QVBoxLayout>(this, 4);
    layout->setContentsMargins(10, 2, 10, 6);
    layout->addLayout(line);
    layout->addLayout(sliderGrid_);
    layout->addStretch();

    connect(&view_, &ViewState::axesChanged, this, &ViewBar::showAxes);
    showAxes();
}

QPushButton* ViewBar::sideButton(const char* name, Side side, Side other) {
    QPushButton* chooser =
        button(name, {}, tr("Tick several axes to nest them; the last one ticked goes outermost"), {});
    auto* menu = new QMenu(chooser);
    connect(menu, &QMenu::aboutToShow, this, [=, this] { fillMenu(*menu, side, other); });
    chooser->setMenu(menu);
    chooser->setMinimumWidth(44);
    return chooser;
}

void ViewBar::fillMenu(QMenu& menu, Side side, Side other) {
    menu.clear();
    const std::vector<ViewAxis>& axes = view_.space().axes();
    for (size_t axis = 0; axis < axes.size(); ++axis) {
        QAction* action = menu.addAction(QString("%1\t%2").arg(axisText(axes[axis])).arg(axes[axis].extent));
        action->setCheckable(true);
        action->setChecked(std::ranges::count(view_.plane().arrangement().*side, axis) > 0);
        connect(action, &QAction::triggered, this, [=, this](bool wanted) {
            if (axis >= view_.space().axes().size()) return;  // The file reloaded under the open menu.
            Arrangement arrangement = view_.plane().arrangement();
            std::erase(arrangement.*side, axis);
            std::erase(arrangement.*other, axis);
            if (wanted) (arrangement.*side).insert((arrangement.*side).begin(), axis);
            view_.setArrangement(arrangement);
        });
    }
    menu.addSeparator();
    menu.addAction(tr("Swap Rows and Columns"), this, &ViewBar::transpose);
    menu.addAction(tr("Usual View"), this, [this] { view_.setArrangement(view_.space().usualArrangement()); });
}

void ViewBar::showAxes() {
    const Space& space = view_.space();
    kind_->setCurrentIndex(static_cast<int>(space.kind()));
    qobject_cast<QStandardItemModel*>(kind_->model())
        ->item(static_cast<int>(SpaceKind::Mosaic))
        ->setEnabled(Space::hasMosaic(space.layout()));
    const auto title = [&](const std::vector<size_t>& side) {
        return side.empty() ? QString("–") : Ruler(space, side).names();
    };
    rows_->setText(title(view_.plane().arrangement().rows));
    columns_->setText(title(view_.plane().arrangement().columns));

    const std::vector<size_t> sliced = view_.slicedAxes();
    while (sliders_.size() > sliced.size()) {
        delete sliders_.back();
        sliders_.pop_back();
    }
    for (size_t i = 0; i < sliced.size(); ++i) {
        if (i == sliders_.size()) {
            sliders_.push_back(new SliceSlider(view_, pictureIsComplete_));
            sliderGrid_->addWidget(sliders_.back(), static_cast<int>(i) / slidersPerLine_,
                                   static_cast<int>(i) % slidersPerLine_);
        }
        sliders_[i]->setAxis(sliced[i]);
    }
}

void ViewBar::keepOnlySliders() {
    slidersPerLine_ = 1;
    for (QWidget* control : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) control->hide();
}

void ViewBar::nextKind() {
    auto next = static_cast<SpaceKind>((kind_->currentIndex() + 1) % kind_->count());
    if (next == SpaceKind::Mosaic && !Space::hasMosaic(view_.space().layout())) next = SpaceKind::Stored;
    view_.setKind(next);
}

void ViewBar::transpose() {
    view_.setArrangement({view_.plane().arrangement().columns, view_.plane().arrangement().rows});
}

void ViewBar::togglePlayback() {
    if (!sliders_.empty()) sliders_.back()->togglePlayback();
}

}  // namespace tilescope::ui
