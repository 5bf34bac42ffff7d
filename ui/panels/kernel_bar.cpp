#include "ui/panels/kernel_bar.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/state/workspace.h"
#include "ui/support/text.h"

namespace tilescope::ui {

KernelBar::KernelBar(Workspace& workspace)
    : workspace_(workspace),
      tile_(tilingField("tiling", 12, "128x256")),
      cores_(tilingField("cores", 4, "8")),
      deal_(comboBox("deal", {tr("in rounds"), tr("in blocks")})),
      baseline_(new ElidedLabel(Qt::ElideMiddle)) {
    setObjectName("kernel");
    fillWith(this, QPalette::Window);
    tile_->setToolTip(tr("The size of the kernel's tiles on the last axes"));
    deal_->setToolTip(tr("In rounds, tile n goes to core n % cores. In blocks, each core takes a run of tiles."));
    baseline_->setObjectName("baseline name");
    connect(deal_, &QComboBox::activated, this, [this](int deal) {
        KernelOptions options = workspace_.document().kernel;
        options.tiling.deal = static_cast<KernelTiling::Deal>(deal);
        workspace_.setKernel(options);
    });
    auto* layout = box<QHBoxLayout>(this, 6);
    layout->setContentsMargins(12, 4, 8, 4);
    for (QWidget* part : std::initializer_list<QWidget*>{captionLabel(tr("Kernel's tile")), tile_,
                                                         captionLabel(tr("Cores")), cores_, deal_})
        layout->addWidget(part);
    layout->addSpacing(18);
    layout->addWidget(button("choose baseline", tr("Baseline…"), tr("Judge actual by the error of a known good kernel"),
                             [this] { askForBaseline(); }));
    layout->addWidget(baseline_, 1);
    layout->addWidget(button("close kernel", "×", tr("Do without tiles and baseline"), [this] {
        workspace_.setKernel({});
        hide();
    }));
    connect(&workspace, &Workspace::kernelChanged, this, &KernelBar::showOptions);
    hide();
    showOptions();
}

QLineEdit* KernelBar::tilingField(const char* name, int characters, const QString& example) {
    QLineEdit* field = lineEdit(name, characters, [this, name](const QString& text) {
        try {
            KernelOptions options = workspace_.document().kernel;
            options.tiling.set(name, text.toStdString());
            workspace_.setKernel(options);
        } catch (const Error& error) {
            markInvalid(findChild<QLineEdit*>(name), error.what());
        }
    });
    field->setPlaceholderText(example);
    field->setMinimumWidth(field->maximumWidth());
    return field;
}

void KernelBar::showOptions() {
    const KernelOptions& options = workspace_.document().kernel;
    const KernelTiling& tiling = options.tiling;
    showValue(tile_, tiling.tile ? qs(joined(tiling.tile->extents(), "x")) : QString());
    showValue(cores_, tiling.cores ? QString::number(*tiling.cores) : QString());
    deal_->setCurrentIndex(static_cast<int>(tiling.deal));
    deal_->setEnabled(tiling.cores.has_value());
    baseline_->setFullText(options.baseline ? shortName(*options.baseline) : QString());
    if (options != KernelOptions()) show();
}

void KernelBar::askForTiling() {
    show();
    tile_->setFocus();
    tile_->selectAll();
}

void KernelBar::askForBaseline() {
    askToOpen(this, workspace_.machine(), tr("Open the Result of a Known Good Kernel"), baselineIsFolder_,
              [this](const Path& path) {
                  workspace_.setKernel({SourceName{path}, {}, workspace_.document().kernel.tiling});
              });
}

}  // namespace tilescope::ui
