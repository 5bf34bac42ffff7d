#include "ui/panels/guess_panel.h"

#include <QScrollBar>

#include "core/io/viewing.h"
#include "core/view/thumbnail.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {
namespace {

constexpr QSize kThumbnailSize(128, 64);

QImage thumbnailOf(const Tensor& tensor, QRgb background, const Task& task) {
    const Picture picture = thumbnail(tensor, kThumbnailSize.height(), kThumbnailSize.width(), background, task);
    const QImage cells(reinterpret_cast<const uchar*>(picture.pixels.data()), static_cast<int>(picture.grid.columns()),
                       static_cast<int>(picture.grid.rows()), QImage::Format_ARGB32_Premultiplied);
    return cells.copy().scaled(kThumbnailSize);
}

/// The axis orders that fit, for a dump that records none.
std::vector<Guess> ordersOf(const Source& source, const Reading& reading, const Task& task) {
    const Tensor tensor = load(source, reading, task);
    std::vector<Layout> layouts = reading.alternatives;
    layouts.insert(layouts.begin(), reading.layout);
    std::vector<Guess> guesses;
    for (const Layout& layout : layouts) {
        guesses.push_back({{tensor.dtype, layout, tensor.bytes},
                           ReadOptions{.origin = layout.axes().origin()}.orElse(source.options)});
        guesses.back().tiesWithBest = true;
    }
    return guesses;
}

std::optional<Tensor> referenceFrom(const OptionBook& book, const SourceName& name, const Task& task) {
    try {
        const Source source = book.open(name, task);
        Warnings unsaid;
        return hasOwnShape(source) ? std::optional(openView(source, unsaid, task)) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;  // The guess does without.
    }
}

}  // namespace

GuessPanel::GuessPanel() : caption_(captionLabel()), list_(new QListWidget), guessing_(tr("Guessing")) {
    setObjectName("guesses");
    fillWith(this, QPalette::Window);
    caption_->setObjectName("guess caption");
    caption_->setWordWrap(true);
    list_->setObjectName("guess list");
    list_->setViewMode(QListView::IconMode);
    list_->setMovement(QListView::Static);
    list_->setWrapping(false);
    list_->setIconSize(kThumbnailSize);
    list_->setFont(smallFont());
    list_->setFrameShape(QFrame::NoFrame);
    list_->viewport()->setBackgroundRole(QPalette::Window);
    list_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    list_->setGridSize(kThumbnailSize + QSize(20, 2 * list_->fontMetrics().height() + 14));
    list_->setFixedHeight(list_->gridSize().height() + list_->horizontalScrollBar()->sizeHint().height());
    auto* layout = box<QVBoxLayout>(this, 4);
    layout->setContentsMargins(10, 6, 10, 0);
    layout->addWidget(caption_);
    layout->addWidget(list_);
    connect(list_, &QListWidget::itemSelectionChanged, this, [this] {
        if (!list_->selectedItems().isEmpty())
            Q_EMIT chosen(cards_.cards[list_->row(list_->selectedItems().front())].options);
    });
    hide();
}

GuessPanel::Cards GuessPanel::cardsFor(const Source& source, const std::optional<Reading>& reading,
                                       const std::optional<Tensor>& reference, QRgb background, const Task& task) {
    const std::vector<Guess> guesses =
        source.raw() ? guessReadings(source, reference, task) : ordersOf(source, *reading, task);
    Cards made;
    made.caption = !source.raw() ? tr("The file does not record its axis order. These fit its size.")
                   : reference   ? tr("Readings that fit, by their match with the expected tensor.")
                   : guesses.size() > 1 && guesses[1].tiesWithBest
                       ? tr("Readings that fit. The first few fit equally well; a shape would tell more.")
                       : tr("Readings that fit, the most plausible first.");
    for (const auto& guess : guesses) {
        const Layout& layout = guess.tensor.layout;
        const std::string order = layout.axes().named() && layout.axes().letters() != layout.format().name()
                                      ? layout.axes().letters() + " "
                                      : "";
        made.cards.push_back({guess.options,
                              qs(fmt::format("{} {}\n{}{}", nameOf(guess.tensor.dtype), layout.format().name(), order,
                                             layout.shape().text())),
                              qs(fmt::format("{}\n{}", layout.text(), guess.reason)).trimmed(),
                              thumbnailOf(guess.tensor, background, task)});
    }
    return made;
}

void GuessPanel::present(const std::optional<Source>& source, const std::optional<Reading>& reading,
                         const Workspace& workspace) {
    // The cards stay while the user walks through them.
    const bool isSame = source && source->name() == source_ && source->file->stamp == stamp_;
    if (isSame && mark(source->options)) return;
    guessing_.drop();
    const bool isOpen = source && source->raw() && !(reading && source->options.shape && source->options.format);
    if (!isOpen && (!reading || reading->alternatives.empty())) return showCards({});
    if (!isSame) showCards({});
    source_ = source->name();
    stamp_ = source->file->stamp;
    guessing_.run(
        [source = *source, reading, book = workspace.options(), partner = workspace.partner(),
         background = Theme::current().canvas.rgb()](const Job& job) {
            const std::optional<Tensor> reference = source.raw() ? referenceFrom(book, partner, job) : std::nullopt;
            try {
                return cardsFor(source, reading, reference, background, job);
            } catch (const Error&) {
                if (!reference) throw;
                return cardsFor(source, reading, std::nullopt, background, job);  // The partner is of another size.
            }
        },
        [this](Cards cards) { showCards(std::move(cards)); }, [this](const QString& /*problem*/) { showCards({}); });
}

void GuessPanel::showCards(Cards cards) {
    const QSignalBlocker quiet(list_);
    cards_ = std::move(cards);
    list_->clear();
    for (const Card& card : cards_.cards) {
        const QPixmap picture = QPixmap::fromImage(card.picture);
        QIcon icon(picture);
        icon.addPixmap(picture, QIcon::Selected);
        auto* item = new QListWidgetItem(icon, card.text, list_);
        item->setToolTip(plainToolTip(card.reason));
        item->setSizeHint(list_->gridSize() - QSize(4, 4));
    }
    caption_->setText(cards_.caption + " " + tr("Each is a guess: click one to see it."));
    setVisible(!cards_.cards.empty());
}

bool GuessPanel::mark(const ReadOptions& options) {
    const auto card = std::ranges::find(cards_.cards, options, &Card::options);
    if (card == cards_.cards.end()) return false;
    const QSignalBlocker quiet(list_);
    list_->setCurrentRow(static_cast<int>(card - cards_.cards.begin()));
    caption_->setText(cards_.caption + " " + tr("What you see is a guess."));
    return true;
}

}  // namespace tilescope::ui
