#include "ui/panels/guess_panel.h"

#include <QScrollBar>

#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {
namespace {

constexpr QSize kThumbnailSize(128, 64);

QImage thumbnailOf(const Picture& picture) {
    const QImage cells(reinterpret_cast<const uchar*>(picture.pixels.data()), static_cast<int>(picture.grid.columns()),
                       static_cast<int>(picture.grid.rows()), QImage::Format_ARGB32_Premultiplied);
    return cells.copy().scaled(kThumbnailSize);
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

GuessPanel::Cards GuessPanel::cardsOf(const Guesses& found, bool isRaw) {
    const std::vector<GuessedReading>& guesses = found.readings;
    Cards made;
    made.caption = !isRaw               ? tr("The file does not record its axis order. These fit its size.")
                   : found.hasReference ? tr("Readings that fit, by their match with the expected tensor.")
                   : guesses.size() > 1 && guesses[1].tiesWithBest
                       ? tr("Readings that fit. The first few fit equally well; a shape would tell more.")
                       : tr("Readings that fit, the most plausible first.");
    for (const auto& guess : guesses) {
        const Layout& layout = guess.layout;
        const std::string order = layout.axes().named() && layout.axes().letters() != layout.format().name()
                                      ? layout.axes().letters() + " "
                                      : "";
        made.cards.push_back(
            {guess.options,
             qs(fmt::format("{} {}\n{}{}", nameOf(guess.dtype), layout.format().name(), order, layout.shape().text())),
             qs(fmt::format("{}\n{}", layout.text(), guess.reason)).trimmed(), thumbnailOf(guess.thumbnail)});
    }
    return made;
}

void GuessPanel::present(const std::optional<SourceFacts>& source, const std::optional<Reading>& reading,
                         const Workspace& workspace) {
    // The cards stay while the user walks through them.
    const bool isSame = source && source->name == source_ && source->stamp == stamp_;
    if (isSame && mark(source->options)) return;
    guessing_.drop();
    const bool isOpen = source && source->isRaw && !(reading && source->options.shape && source->options.format);
    if (!isOpen && (!reading || reading->alternatives.empty())) return showCards({});
    if (!isSame) showCards({});
    source_ = source->name;
    stamp_ = source->stamp;
    requests::GuessReadings request{{source->name, source->options}, std::nullopt, Theme::current().canvas.rgb()};
    if (!workspace.partner().path.empty()) request.like = workspace.wanted(workspace.partner());
    guessing_.ask(
        workspace.session(), request,
        [this, isRaw = source->isRaw](const Guesses& guesses) { showCards(cardsOf(guesses, isRaw)); },
        [this](const QString& /*problem*/) { showCards({}); });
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
