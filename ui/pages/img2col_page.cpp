#include "ui/pages/img2col_page.h"

#include <QAbstractItemView>
#include <QCheckBox>

#include "core/compare/statistics.h"
#include "core/img2col/presets.h"
#include "core/io/reading.h"
#include "core/view/command_line.h"
#include "ui/img2col/convolution_text.h"
#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

const Shape kTinyImage{1, 1, 4, 4};

/// Nine columns, and no padding of any kind.
Img2colOptions tinyOptions() {
    return {.slides = {Slide{2}, Slide{3}, Slide{3}}, .columns = ColumnOrder::Torch};
}

}  // namespace

Img2colPage::Img2colPage(Workspace& workspace, std::function<std::vector<SourceName>()> openTensors)
    : PicturePage(workspace.machine()),
      workspace_(workspace),
      openTensors_(std::move(openTensors)),
      options_(sampleOptions()),
      view_(new ConvolutionView(workspace.session())),
      warnings_(new MessageBar("warnings")),
      input_(comboBox("input choice", {tr("The selected tensor"), tr("Built-in tiny image"), tr("Built-in image"),
                                       tr("Built-in volume")})),
      filter_(comboBox("filter choice", {tr("None"), tr("Built-in")})),
      shape_(lineEdit("input shape", 30, [this](const QString& text) { typeShape(text); })),
      groups_(new QSpinBox),
      geometry_(new GeometryPanel),
      summary_(plainLabel()),
      export_(button("export matrix", tr("Export Matrix…"), tr("Write it as FRACTAL_NZ (Ctrl+E)"),
                     [this] { askToExport(); })),
      watcher_(workspace.session(), [this](const Path&) { load(); }),
      loading_(tr("Opening")) {
    setObjectName("img2col");
    for (const Preset& preset : cusImg2colPresets()) {
        input_->addItem(
            tr("%1, kernel %2, stride %3").arg(qs(preset.shape().text())).arg(preset.kernel).arg(preset.stride));
    }
    input_->setToolTip(
        tr("After the built-in ones come the 19 ResNet-50 shapes of MindSpore's CusImg2Col, with made-up values."));
    input_->view()->setMinimumWidth(input_->view()->sizeHintForColumn(0) + 24);
    filter_->setCurrentIndex(kBuiltIn);
    groups_->setObjectName("groups");
    groups_->setRange(1, 4096);
    groups_->setKeyboardTracking(false);
    summary_->setObjectName("geometry summary");
    summary_->setWordWrap(true);
    auto* stored = new QCheckBox(tr("Show the matrix as stored"));
    stored->setObjectName("stored");

    auto* side = new QWidget;
    side->setFixedWidth(fontMetrics().horizontalAdvance('0') * 26 + 20);
    auto* controls = box<QVBoxLayout>(side, 8, 10);
    for (QComboBox* combo : {input_, filter_}) combo->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    controls->addLayout(captioned(captionLabel(tr("Input or preset")), input_));
    controls->addLayout(captioned(captionLabel(tr("Shape")), shape_));
    auto* filterRow = box<QHBoxLayout>(nullptr, 6);
    filterRow->addLayout(captioned(captionLabel(tr("Filter")), filter_), 1);
    filterRow->addLayout(captioned(captionLabel(tr("Groups")), groups_));
    controls->addLayout(filterRow);
    for (QWidget* control : std::initializer_list<QWidget*>{geometry_, stored, summary_}) controls->addWidget(control);
    controls->addStretch();
    controls->addWidget(export_);
    auto* centre = box<QVBoxLayout>(nullptr, 0);
    centre->addWidget(warnings_);
    centre->addWidget(notice());
    centre->addWidget(view_, 1);
    centre->addWidget(view_->controls());
    fillWith(view_->controls(), QPalette::AlternateBase);
    view_->controls()->setContentsMargins(10, 4, 10, 10);
    view_->controls()->show();
    auto* layout = box<QHBoxLayout>(this, 0);
    layout->addLayout(centre, 1);
    layout->addWidget(rule(Qt::Vertical));
    layout->addWidget(side);

    connect(view_, &ConvolutionView::readoutChanged, this, &Img2colPage::setReadout);
    connect(stored, &QCheckBox::toggled, view_, &ConvolutionView::setStored);
    connect(input_, &QComboBox::activated, this, &Img2colPage::chooseInput);
    connect(filter_, &QComboBox::activated, this, &Img2colPage::load);
    connect(groups_, &QSpinBox::valueChanged, this, &Img2colPage::rebuild);
    connect(geometry_, &GeometryPanel::edited, this, [this](const Img2colOptions& options) {
        options_ = options;
        rebuild();
    });
    connect(&workspace_, &Workspace::changed, this, [this] {
        inputWasChosen_ = false;
        if (isVisible()) load();
    });
}

void Img2colPage::showEvent(QShowEvent* /*event*/) {
    load();
}

void Img2colPage::useSelectedTensor() {
    input_->setCurrentIndex(kSelected);
    chooseInput();
}

void Img2colPage::chooseInput() {
    inputWasChosen_ = true;
    const int item = input_->currentIndex();
    typedShape_.reset();
    if (item != kSelected) options_ = item == kTiny ? tinyOptions() : sampleOptions();
    if (item >= kFirstPreset) options_ = cusImg2colPresets()[item - kFirstPreset].options();
    const QSignalBlocker quiet(groups_);
    groups_->setValue(1);
    if (filter_->currentIndex() >= kFirstOpen) filter_->setCurrentIndex(kBuiltIn);
    load();
}

void Img2colPage::typeShape(const QString& text) {
    try {
        typedShape_ = Shape::parse(text.toStdString());
        typedShape_->checkLimits();
        inputWasChosen_ = true;
        load();
    } catch (const Error& error) {
        typedShape_.reset();
        markInvalid(shape_, error.what());
    }
}

void Img2colPage::exportAnimation(const Path& path) {
    publisher().writeAnimation(view_->copyOffScreen(kAnimationSize), path);
}

void Img2colPage::listFilters() {
    const int item = filter_->currentIndex();
    const SourceName chosen = item >= kFirstOpen ? filters_[item - kFirstOpen] : SourceName();
    filters_ = openTensors_();
    while (filter_->count() > kFirstOpen) filter_->removeItem(kFirstOpen);
    filter_->setCurrentIndex(std::min<int>(item, kBuiltIn));
    for (const SourceName& name : filters_) {
        filter_->addItem(shortName(name));
        if (name == chosen) filter_->setCurrentIndex(filter_->count() - 1);
    }
}

void Img2colPage::load() {
    listFilters();
    const int item = inputWasChosen_ ? input_->currentIndex() : int{kSelected};
    requests::OpenOperands request{.input = workspace_.wanted(workspace_.selected()), .isForPictures = true};
    if (item >= kFirstPreset) request.sample = cusImg2colPresets()[item - kFirstPreset].shape();
    if (item == kImage || item == kVolume) request.sample = item == kImage ? kSampleImage : Shape{1, 12, 3, 5, 5};
    if (item == kTiny) request.sample = kTinyImage;
    if (request.sample && typedShape_) request.sample = typedShape_;
    if (filter_->currentIndex() >= kFirstOpen)
        request.filter = workspace_.wanted(filters_[filter_->currentIndex() - kFirstOpen]);
    open(request, !inputWasChosen_, {});
}

void Img2colPage::open(const requests::OpenOperands& request, bool mayFallBack, const QString& remark) {
    loading_.ask(
        workspace_.session(), request,
        [=, this](ConvolutionOperands operands) {
            if (operands.input || !mayFallBack)
                return take(std::move(operands), !request.sample,
                            remark.isEmpty() ? QStringList() : QStringList(remark));
            open({.sample = kTinyImage, .isForPictures = true}, false,
                 request.input.name.path.empty() ? QString()
                                                 : tr("This is the built-in image. %1").arg(wordsOf(operands.problem)));
        },
        [this](const QString& problem) { take({.problem = problem.toStdString()}, false, {}); });
}

void Img2colPage::take(ConvolutionOperands operands, bool isFile, QStringList remarks) {
    loaded_ = std::move(operands);
    inputIsFile_ = isFile && loaded_.input;
    if (!inputWasChosen_) input_->setCurrentIndex(inputIsFile_ ? kSelected : kTiny);
    if (!inputWasChosen_ && !inputIsFile_ && !std::exchange(isFallback_, true)) options_ = tinyOptions();
    if (inputIsFile_ && std::exchange(isFallback_, false)) options_ = sampleOptions();
    shape_->setEnabled(!isFile);
    if (loaded_.input) showValue(shape_, qs(loaded_.input->shape().text()));
    watcher_.watchOnly(loaded_.files);
    for (Problem warning : loaded_.warnings) {
        for (const SourceFacts& source : loaded_.sources) {
            if (warning.subject == source.name.text()) warning.subject = shortName(source.name).toStdString();
        }
        remarks << wordsOf(warning);
    }
    warnings_->say(remarks.join('\n'), MessageBar::Tone::Caution);
    rebuild();
}

void Img2colPage::rebuild() {
    convolving_.drop();
    geometry_->setEnabled(loaded_.problem.empty());
    if (!loaded_.problem.empty() || !loaded_.input) return present(std::nullopt, loaded_.problem);
    const TensorFacts& input = *loaded_.input;
    try {
        options_.c0 = columnC0(input.layout, input.dtype, std::nullopt);
        if (loaded_.filter) options_ = Convolution::withKernelOf(loaded_.filter->layout, options_);
        options_ = Geometry::fitted(input.layout, options_);
        geometry_->present(Geometry(input.layout, options_), input.dtype, loaded_.filter.has_value());
    } catch (const Error& error) {
        return present(std::nullopt, error.problem());
    }
    const bool isMadeUp = filter_->currentIndex() == kBuiltIn && !isComplex(input.dtype);
    groups_->setEnabled(isMadeUp);
    convolving_.ask(
        workspace_.session(),
        requests::Convolve{input.elements, options_, loaded_.filter.value_or(TensorFacts()).elements,
                           isMadeUp ? std::optional<int64_t>(groups_->value()) : std::nullopt},
        [this](const Convolved& convolution) { present(convolution, {}); },
        [this](const QString& problem) { present(std::nullopt, problem.toStdString()); });
}

void Img2colPage::present(const std::optional<Convolved>& convolution, const Problem& problem) {
    convolution_ = convolution;
    problem_ = problem;
    export_->setEnabled(convolution.has_value());
    if (const QSignalBlocker quiet(groups_); convolution) groups_->setValue(static_cast<int>(convolution->groups));
    convolution ? view_->present(*convolution, loaded_.colouring) : view_->showMessage(wordsOf(problem));
    summary_->setText(convolution ? ConvolutionText::summary(*convolution) : QString());
    Q_EMIT stateChanged();
}

QString Img2colPage::commandLine() const {
    return convolution_ && inputIsFile_ && !loaded_.sources.empty()
               ? pathText(img2colCommand(loaded_.sources.front().words(), *convolution_->geometry, "matrix.npy"))
               : QString();
}

void Img2colPage::askToExport() {
    if (!convolution_) return;
    requests::Export::Matrix matrix{
        convolution_->held,
        {},
        convolution_->geometry->matrixLayout(Format::parse("FRACTAL_NZ"), convolution_->matrix.dtype)};
    for (const SourceFacts& source : loaded_.sources) matrix.sources.push_back(source.held);
    exporter().askForTensors("matrix.FRACTAL_NZ", false, matrix);
}

}  // namespace tilescope::ui
