#include "ui/panels/read_bar.h"

#include "core/base/text.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {
namespace {

QStringList originNames() {
    QStringList names;
    for (const Origin origin : allOrigins()) names << qs(nameOf(origin));
    return names;
}

}  // namespace

ReadBar::ReadBar(SessionPtr session, SavedTexts& layouts)
    : session_(std::move(session)),
      type_(comboBox("type", typeNames(), 10)),
      layout_(new FormatPicker("source layout", layouts)),
      shape_(lineEdit("shape", 24, [this](const QString& text) { setShape(text); })),
      origin_(comboBox("axis order", originNames(), 7)),
      originCaption_(captionLabel(tr("Axis order"))),
      numbers_(new NumberMenu("source numbers")),
      reset_(button("reset reading", "↺", tr("Read it as the file says"), [this] { Q_EMIT edited({}); })) {
    shape_->setMinimumWidth(fontMetrics().horizontalAdvance('0') * 14);
    shape_->setPlaceholderText("N,C,H,W");
    type_->setPlaceholderText(tr("choose…"));
    reset_->setFixedWidth(26);
    auto* layout = box<QHBoxLayout>(this, 5);
    layout->addLayout(captioned(captionLabel(tr("Type")), type_));
    layout->addLayout(captioned(captionLabel(tr("Layout")), layout_), 2);
    layout->addLayout(captioned(captionLabel(tr("Shape")), shape_), 1);
    layout->addLayout(captioned(originCaption_, origin_));
    layout->addLayout(captioned(captionLabel(tr("Tiles")), numbers_));
    layout->addWidget(reset_, 0, Qt::AlignBottom);
    layout->addStretch();

    connect(type_, &QComboBox::activated, this,
            [this](int item) { change([&](ReadOptions& options) { options.dtype = allDTypes()[item].dtype; }); });
    connect(origin_, &QComboBox::activated, this,
            [this](int item) { change([&](ReadOptions& options) { options.origin = allOrigins()[item]; }); });
    connect(layout_, &FormatPicker::picked, this, [this](const Format& format) {
        change([&](ReadOptions& options) {
            if (format->shape) options.shape.reset();
            options.format = format;
        });
    });
    connect(layout_, &FormatPicker::refused, this, &ReadBar::refused);
    connect(numbers_, &NumberMenu::edited, this, [this](const std::string& option, std::optional<int64_t> value) {
        change([&](ReadOptions& options) {
            (option == "skip" ? options.skip : tileNumber(options.tiles, option)) = value;
        });
    });
}

/// Raw bytes that were read like the other side keep what they took from it.
ReadOptions ReadBar::inForce() const {
    if (!source_ || !source_->isRaw || !reading_ || options_.dtype) return options_;
    ReadOptions options = options_.orElse(ReadOptions::of(reading_->layout));
    options.dtype = reading_->dtype;
    return options;
}

void ReadBar::change(const std::function<void(ReadOptions&)>& edit) {
    try {
        options_ = inForce();
        edit(options_);
        Q_EMIT edited(options_);
    } catch (const Error& error) {
        Q_EMIT refused(error.what());
    }
}

/// A shape that the file's own rules out is a reshape, if it has as many elements.
void ReadBar::setShape(const QString& text) {
    ReadOptions stated = inForce();
    try {
        stated.shape = text.isEmpty() ? std::nullopt : std::optional(Shape::parse(text.toStdString()));
    } catch (const Error& error) {
        return Q_EMIT refused(error.what());
    }
    const auto take = [this, shape = stated.shape](bool fits) {
        change([&](ReadOptions& options) {
            if (fits) return void(options.shape = shape);
            const Expression::Node* last = options.view ? &options.view->root() : nullptr;
            if (last != nullptr && last->text == "reshape" && !last->children.empty() && last->children[0].text == "x")
                options.view.reset();
            options = options.then(".reshape(" + joined(shape->extents(), ", ") + ")");
            options.axes.reset();
        });
    };
    if (!source_ || !reading_ || !stated.shape || stated.shape->count() != reading_->layout.shape().count())
        return take(true);
    trying_.ask(session_, requests::TryReading{source_->held, stated}, take,
                [this](const QString& reason) { Q_EMIT refused(reason); });
}

void ReadBar::present(const std::optional<SourceFacts>& source, const std::optional<Reading>& reading) {
    setEnabled(source.has_value());
    if (!source || !source_ || source->name != source_->name) trying_.drop();
    source_ = source;
    reading_ = reading;
    options_ = source ? source->options : ReadOptions();
    reset_->setEnabled(options_ != ReadOptions());

    ReadOptions shown = options_;
    if (reading) {
        const Layout& layout = reading->layout;
        shown = {layout.format(), layout.axes().origin(), layout.shape(), reading->dtype, layout.tiles()};
    } else if (source) {
        shown = shown.orElse(source->recorded);
    }
    const Format format = shown.format.value_or(Format());
    type_->setCurrentIndex(shown.dtype ? static_cast<int>(*shown.dtype) : -1);
    layout_->present(format);
    showValue(shape_, shown.shape ? qs(shown.shape->text()) : QString());
    origin_->setCurrentIndex(static_cast<int>(shown.origin.value_or(format->home)));
    numbers_->present(TileChoice::usedBy(format, shown.tiles.resolve(format, shown.dtype.value_or(DType::Float16))),
                      source && source->isRaw ? std::optional(options_.skip.value_or(0)) : std::nullopt);

    const bool guessed = reading && !reading->alternatives.empty();
    tint(originCaption_, QPalette::PlaceholderText, guessed ? std::optional(Theme::current().caution) : std::nullopt);
    originCaption_->setText(guessed ? tr("Order: a guess") : tr("Axis order"));
}

}  // namespace tilescope::ui
