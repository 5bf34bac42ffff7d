#include "ui/panels/target_bar.h"

#include "ui/support/text.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

TargetBar::TargetBar(Workspace& workspace, SavedTexts& layouts)
    : workspace_(workspace),
      layout_(new FormatPicker("target layout", layouts)),
      numbers_(new NumberMenu("target numbers")),
      cast_(comboBox("cast", QStringList(tr("none")) + typeNames(), 10)),
      export_(button("export", tr("Export…"), tr("Write the target to a file (Ctrl+E)"),
                     [this] { Q_EMIT exportAsked(); })) {
    export_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    auto* layout = box<QHBoxLayout>(this, 5);
    layout->addStretch();
    layout->addLayout(captioned(captionLabel(tr("Convert to")), layout_), 1);
    layout->addLayout(captioned(captionLabel(tr("Tiles")), numbers_));
    layout->addLayout(captioned(captionLabel(tr("Cast")), cast_));
    layout->addWidget(export_, 0, Qt::AlignBottom);

    connect(layout_, &FormatPicker::refused, this, &TargetBar::refused);
    connect(layout_, &FormatPicker::picked, this, &TargetBar::setFormat);
    connect(numbers_, &NumberMenu::edited, this, [this](const std::string& option, std::optional<int64_t> value) {
        TargetOptions target = workspace_.document().target;
        tileNumber(target.tiles, option) = value;
        workspace_.setTarget(target);
    });
    connect(cast_, &QComboBox::activated, this, [this](int item) {
        TargetOptions target = workspace_.document().target;
        target.cast = item == 0 ? std::nullopt : std::optional(allDTypes()[item - 1].dtype);
        workspace_.setTarget(target);
    });
}

void TargetBar::setFormat(const Format& format) {
    TargetOptions target = workspace_.document().target;
    if (target.format != format) target.tiles = {};
    target.format = format;
    workspace_.setTarget(target);
}

void TargetBar::present(const std::optional<Reading>& source, bool canExport) {
    const TargetOptions& target = workspace_.document().target;
    cast_->setCurrentIndex(target.cast ? static_cast<int>(*target.cast) + 1 : 0);
    setEnabled(source.has_value());
    export_->setEnabled(canExport);
    if (!source) return;
    layout_->restrict([source](const Format& format) {
        try {
            targetLayout(source->layout, source->dtype, {.format = format});
            return QString();
        } catch (const Error& error) {
            return wordsOf(error.problem());
        }
    });
    const Format format = target.format.value_or(Format(source->layout.axes().origin()));
    const TileChoice tiles = target.tiles.orElse({.groups = source->layout.tiling().groups});
    layout_->present(format);
    numbers_->present(TileChoice::usedBy(format, tiles.resolve(format, target.cast.value_or(source->dtype))),
                      std::nullopt);
}

}  // namespace tilescope::ui
