#include "ui/img2col/geometry_panel.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/img2col/matrix.h"
#include "core/number/number_text.h"
#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

constexpr std::array kSettings{&Slide::kernel, &Slide::stride, &Slide::dilation, &Slide::before, &Slide::after};
constexpr std::array kSettingNames{"kernel", "stride", "dilation", "before", "after"};
constexpr int64_t kLargestSpin = 32;

/// For each setting, the values that fit while the others stay.
std::array<Range, 5> limitsOf(const Slide& slide, int64_t size, PadMode mode) {
    const bool padsGrow = mode == PadMode::SameUpper || mode == PadMode::SameLower;
    const int64_t room = padsGrow ? kLargestSpin * kLargestSpin : size + slide.before + slide.after - 1;
    const int64_t needed = slide.span() - size;
    return {Range{1, room / slide.dilation + 2}, Range{1, kLargestSpin + 1},
            Range{1, room / std::max<int64_t>(slide.kernel - 1, 1) + 1}, Range{needed - slide.after, kLargestSpin + 1},
            Range{needed - slide.before, kLargestSpin + 1}};
}

}  // namespace

GeometryPanel::GeometryPanel()
    : padMode_(comboBox("pad mode", {tr("As given"), "VALID", "SAME", "SAME_LOWER"})),
      padValue_(lineEdit("pad value", 30, [this](const QString& text) { typePadValue(text); })),
      columns_(comboBox("column order", {"ascend", "torch", "tensorflow"})) {
    auto* grid = box<QGridLayout>(this, 3);
    const QStringList captions{tr("Kernel"), tr("Stride"), tr("Dilation"), tr("Pad before"), tr("Pad after")};
    for (int axis = 0; axis < 3; ++axis) {
        QLabel* letter = captionLabel(qs(kSpatialLetters.substr(axis, 1)));
        if (axis == 0) depthCaption_ = letter;
        grid->addWidget(letter, 0, axis + 1, Qt::AlignHCenter);
        for (int setting = 0; setting < captions.size(); ++setting) {
            QSpinBox* spin = spins_[setting][axis] = new QSpinBox;
            spin->setObjectName(QString("%1 %2").arg(kSettingNames[setting], letter->text()));
            spin->setAccessibleName(captions[setting] + " " + letter->text());
            spin->setKeyboardTracking(false);
            spin->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            grid->addWidget(spin, setting + 1, axis + 1);
            connect(spin, &QSpinBox::valueChanged, this, [this, axis, setting](int value) {
                options_.slides[axis].*kSettings[setting] = value;
                Q_EMIT edited(options_);
            });
        }
    }
    const QStringList all = captions + QStringList{tr("Pad mode"), tr("Pad value"), tr("Columns")};
    for (int row = 0; row < all.size(); ++row) grid->addWidget(captionLabel(all[row]), row + 1, 0);
    int row = static_cast<int>(captions.size());
    for (QWidget* control : std::initializer_list<QWidget*>{padMode_, padValue_, columns_}) {
        control->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        grid->addWidget(control, ++row, 1, 1, 3);
    }
    connect(padMode_, &QComboBox::activated, this, [this](int mode) {
        options_.padMode = static_cast<PadMode>(mode);
        Q_EMIT edited(options_);
    });
    connect(columns_, &QComboBox::activated, this, [this](int order) {
        options_.columns = static_cast<ColumnOrder>(order);
        Q_EMIT edited(options_);
    });
}

void GeometryPanel::present(const Geometry& geometry, DType dtype, bool kernelIsFixed) {
    options_ = geometry.options();
    dtype_ = dtype;
    depthCaption_->setVisible(geometry.firstAxis() == 0);
    for (size_t axis = 0; axis < 3; ++axis) {
        const Slide& slide = options_.slides[axis];
        const std::array limits = limitsOf(slide, geometry.size()[axis], options_.padMode);
        static_cast<QGridLayout*>(layout())->setColumnStretch(static_cast<int>(axis) + 1,
                                                              axis >= geometry.firstAxis() ? 1 : 0);
        for (size_t setting = 0; setting < kSettings.size(); ++setting) {
            QSpinBox& spin = *spins_[setting][axis];
            const int64_t value = slide.*kSettings[setting];
            const QSignalBlocker quiet(spin);
            spin.setRange(static_cast<int>(std::clamp<int64_t>(limits[setting].begin, 0, value)),
                          static_cast<int>(std::max(std::min(limits[setting].end - 1, kLargestSpin), value)));
            spin.setValue(static_cast<int>(value));
            spin.setEnabled(setting == 0 ? !kernelIsFixed : setting < 3 || options_.padMode == PadMode::Explicit);
            spin.setVisible(axis >= geometry.firstAxis());
        }
    }
    padMode_->setCurrentIndex(static_cast<int>(options_.padMode));
    columns_->setCurrentIndex(static_cast<int>(options_.columns));
    showValue(padValue_, qs(numberText(options_.padValue, 9)));
}

void GeometryPanel::typePadValue(const QString& text) {
    const auto value = parseReal(text.toStdString());
    if (!value) return markInvalid(padValue_, tr("Expected a number."));
    try {
        padValueOf(dtype_, *value);
        options_.padValue = *value;
        Q_EMIT edited(options_);
    } catch (const Error& error) {
        markInvalid(padValue_, error.what());
    }
}

}  // namespace tilescope::ui
