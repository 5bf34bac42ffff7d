#include "ui/pages/img2col_page.h"

#include <QAbstractItemView>
#include <QCheckBox>

#include "core/compare/statistics.h"
#include "core/img2col/export_matrix.h"
#include "core/img2col/presets.h"
#include "core/io/reading.h"
#include "core/io/viewing.h"
#include "core/view/command_line.h"
#include "ui/img2col/convolution_text.h"
#include "ui/support/file_dialogs.h"
#include "ui/support/text.h"

namespace tilescope::ui {

Img2colPage::Img2colPage(Workspace& workspace, std::function<std::vector<SourceName>()> openTensors)
    : workspace_(workspace),
      openTensors_(std::move(openTensors)),
      options_(sampleOptions()),
      view_(new ConvolutionView),
      warnings_(new MessageBar("warnings")),
      input_(comboBox("input choice", {tr("The selected tensor"), tr("Built-in image"), tr("Built-in volume")})),
      filter_(comboBox("filter choice", {tr("None"), tr("Built-in")})),
      geometry_(new GeometryPanel),
      summary_(plainLabel()),
      export_(button("export matrix", tr("Export Matrix…"), tr("Write it as FRACTAL_NZ (Ctrl+E)"),
                     [this] { askToExport(); })),
      watcher_([this](const Path&) { load(); }),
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
    summary_->setObjectName("geometry summary");
    summary_->setWordWrap(true);
    auto* stored = new QCheckBox(tr("Show the matrix as stored"));
    stored->setObjectName("stored");

    auto* side = new QWidget;
    side->setFixedWidth(fontMetrics().horizontalAdvance('0') * 26 + 20);
    auto* controls = box<QVBoxLayout>(side, 8, 10);
    for (const auto& [caption, combo] : {std::pair{tr("Input or preset"), input_}, {tr("Filter"), filter_}}) {
        combo->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        controls->addLayout(captioned(captionLabel(caption), combo));
    }
    for (QWidget* control : std::initializer_list<QWidget*>{geometry_, stored, summary_}) controls->addWidget(control);
    controls->addStretch();
    controls->addWidget(export_);
    auto* centre = box<QVBoxLayout>(nullptr, 0);
    centre->addWidget(warnings_);
    centre->addWidget(notice());
    centre->addWidget(view_, 1);
    auto* layout = box<QHBoxLayout>(this, 0);
    layout->addLayout(centre, 1);
    layout->addWidget(rule(Qt::Vertical));
    layout->addWidget(side);

    connect(view_, &ConvolutionView::readoutChanged, this, &Img2colPage::setReadout);
    connect(stored, &QCheckBox::toggled, view_, &ConvolutionView::setStored);
    connect(input_, &QComboBox::activated, this, &Img2colPage::chooseInput);
    connect(filter_, &QComboBox::activated, this, &Img2colPage::load);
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
    if (item != kSelected)
        options_ = item >= kFirstPreset ? cusImg2colPresets()[item - kFirstPreset].options() : sampleOptions();
    if (filter_->currentIndex() >= kFirstOpen) filter_->setCurrentIndex(kBuiltIn);
    load();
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

Img2colPage::Loaded Img2colPage::open(const Request& request, const OptionBook& book, const Task& task) {
    Loaded loaded;
    const auto openTensor = [&](const SourceName& name) {
        if (name.path.empty()) throw Error("no tensor is selected; open a file, or choose a built-in input");
        loaded.files[name.path] = FileStamp::of(name.path);
        const Source& source = loaded.sources.emplace_back(book.open(name, task));
        loaded.files.merge(source.stamps());
        Warnings warnings;
        Tensor tensor = openView(source, warnings, task);
        about(source.label(), [&] { return Geometry::spatialRankOf(tensor.layout); });
        if (tensor.shape().count() == 0) throw Error("{}: the tensor is empty", source.label());
        for (Problem& warning : warnings) {
            warning.subject.clear();
            loaded.warnings << shortName(name) + ": " + wordsOf(warning);
        }
        return tensor;
    };
    try {
        loaded.input = request.sample ? sampleInput(*request.sample) : openTensor(request.input);
        loaded.inputIsFile = !request.sample;
        if (request.filter) loaded.filter = openTensor(*request.filter);
        // A sample has all its values in any one image.
        const Summary summary = summarize(request.sample ? sampleInput(kSampleImage) : *loaded.input, task);
        loaded.colouring = Colouring::choose({}, {&summary.distribution});
    } catch (const Error& error) {
        loaded.problem = error.problem();
    }
    if (loaded.input || !request.mayFallBack) return loaded;
    Loaded builtIn = open({kSampleImage, {}, std::nullopt, false}, book, task);
    if (!request.input.path.empty())
        builtIn.warnings << tr("This is the built-in image. %1").arg(wordsOf(loaded.problem));
    return builtIn;
}

void Img2colPage::load() {
    listFilters();
    const int item = inputWasChosen_ ? input_->currentIndex() : int{kSelected};
    Request request{std::nullopt, workspace_.selected(), std::nullopt, !inputWasChosen_};
    if (item >= kFirstPreset) request.sample = cusImg2colPresets()[item - kFirstPreset].shape();
    if (item == kImage || item == kVolume) request.sample = item == kImage ? kSampleImage : Shape{1, 12, 3, 5, 5};
    if (filter_->currentIndex() >= kFirstOpen) request.filter = filters_[filter_->currentIndex() - kFirstOpen];
    const auto take = [this](Loaded loaded) {
        loaded_ = std::move(loaded);
        if (!inputWasChosen_) input_->setCurrentIndex(loaded_.inputIsFile ? kSelected : kImage);
        watcher_.clear();
        for (const auto& [path, stamp] : loaded_.files) watcher_.watch(path, stamp);
        warnings_->say(loaded_.warnings.join('\n'), MessageBar::Tone::Caution);
        rebuild();
    };
    loading_.run([request, book = workspace_.options()](const Job& job) { return open(request, book, job); }, take,
                 [take](const QString& problem) { take({.problem = problem.toStdString()}); });
}

void Img2colPage::rebuild() {
    problem_ = loaded_.problem;
    convolution_ = nullptr;
    summarizing_.drop();
    try {
        if (problem_.empty() && loaded_.input) {
            const Tensor& input = *loaded_.input;
            options_.c0 = columnC0(input.layout, input.dtype, std::nullopt);
            if (loaded_.filter) options_ = Convolution::withKernelOf(loaded_.filter->layout, options_);
            options_ = Geometry::fitted(input.layout, options_);
            geometry_->present(Geometry(input.layout, options_), input.dtype, loaded_.filter.has_value());
            const Img2colMatrix matrix(input, options_);
            const bool builtIn = filter_->currentIndex() == kBuiltIn && !isComplex(input.dtype);
            convolution_ =
                std::make_shared<const Convolution>(matrix, builtIn ? sampleFilter(matrix.geometry()) : loaded_.filter);
        }
    } catch (const Error& error) {
        problem_ = error.problem();
    }
    export_->setEnabled(convolution_ != nullptr);
    geometry_->setEnabled(loaded_.problem.empty());
    if (convolution_) {
        view_->present(convolution_, loaded_.colouring);
        summarizing_.run([shown = convolution_](const Job&) { return ConvolutionText::summary(*shown); },
                         [this](const QString& text) { summary_->setText(text); });
    } else {
        view_->showMessage(wordsOf(problem_));
        summary_->clear();
    }
    Q_EMIT stateChanged();
}

QString Img2colPage::commandLine() const {
    return convolution_ && loaded_.inputIsFile
               ? pathText(img2colCommand(loaded_.sources.front(), convolution_->geometry(), "matrix.npy"))
               : QString();
}

void Img2colPage::askToExport() {
    if (!convolution_) return;
    const Layout layout =
        convolution_->geometry().matrixLayout(Format::parse("FRACTAL_NZ"), convolution_->matrix().input().dtype);
    askToExportTensors(this, "matrix.FRACTAL_NZ", false,
                       [this, layout, shown = convolution_, sources = loaded_.sources](const Path& path) {
                           runExport(path, [=](const Task& task) {
                               return exportMatrix(shown->matrix(), layout, sources, path, task).warnings;
                           });
                       });
}

}  // namespace tilescope::ui
