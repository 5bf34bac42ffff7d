#include "ui/panels/search_bar.h"

#include <QApplication>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/layout/location.h"
#include "ui/support/text.h"

namespace tilescope::ui {

SearchBar::SearchBar(SessionPtr session, Cursor& cursor, std::function<std::optional<Subject>()> subject)
    : session_(std::move(session)),
      cursor_(cursor),
      subject_(std::move(subject)),
      mode_(comboBox("search mode",
                     {tr("Find value"), tr("Go to index"), tr("Go to byte of tensor"), tr("Go to byte of file")})),
      query_(lineEdit("query", 34, {})),
      previous_(button("previous hit", tr("Previous"), "Shift+F3", [this] { findNext(Direction::Backward); })),
      next_(button("next hit", tr("Next"), "F3", [this] { findNext(Direction::Forward); })),
      result_(new ElidedLabel),
      finding_(tr("Searching")),
      counting_(tr("Counting")) {
    setObjectName("search bar");
    result_->setObjectName("search result");
    auto* layout = box<QHBoxLayout>(this, 6);
    layout->setContentsMargins(10, 4, 6, 4);
    layout->addWidget(mode_);
    layout->addWidget(query_, 1);
    layout->addWidget(previous_);
    layout->addWidget(next_);
    layout->addWidget(result_, 1);
    layout->addWidget(button("close search", tr("Close"), "Esc", [this] { hide(); }));

    connect(mode_, &QComboBox::activated, this, [this] { open(mode()); });
    connect(query_, &QLineEdit::textEdited, this, &SearchBar::forget);
    connect(query_, &QLineEdit::returnPressed, this, [this] {
        findNext(QApplication::keyboardModifiers().testFlag(Qt::ShiftModifier) ? Direction::Backward
                                                                               : Direction::Forward);
    });
    hide();
}

void SearchBar::open(Mode mode) {
    const QStringList hints{tr("1.5   1..2   >3   nan   inf"), "0,17,1,2", tr("6786 or 0x1A82"), tr("6786 or 0x1A82")};
    mode_->setCurrentIndex(static_cast<int>(mode));
    query_->setPlaceholderText(hints[mode_->currentIndex()]);
    previous_->setVisible(mode == Mode::Value);
    next_->setText(mode == Mode::Value ? tr("Next") : tr("Go"));
    forget();
    show();
    query_->setFocus();
    query_->selectAll();
}

void SearchBar::forget() {
    finding_.drop();
    counting_.drop();
    counted_ = false;
    result_->setFullText({});
}

void SearchBar::findNext(Direction direction) {
    if (query_->text().isEmpty()) return open(isHidden() ? Mode::Value : mode());
    const auto subject = subject_();
    if (!subject) return;
    show();
    try {
        const TensorFacts& tensor = subject->values.tensor;
        if (mode() == Mode::Value) return findValue(tensor, direction);
        result_->setFullText({});
        if (mode() == Mode::Index) {
            cursor_.pin(Spot{locateIndex(tensor.layout, tensor.dtype, parseIndex(query_->text().toStdString())).index});
        } else {
            goToByte(subject->bytes);
        }
        Q_EMIT arrived();
    } catch (const Error& error) {
        result_->setFullText(error.what());
    }
}

void SearchBar::findValue(const TensorFacts& tensor, Direction direction) {
    const Query query = Query::parse(query_->text().toStdString(), tensor.dtype);
    const Content content = Content::elementsOf(tensor);
    const auto failed = [this](const QString& message) {
        counted_ = false;
        result_->setFullText(message);
    };
    finding_.ask(
        session_, requests::FindNext{content, query, cursor_.pinnedElement(), direction},
        [this](const std::optional<Index>& hit) {
            if (hit) cursor_.pin(Spot{hit});
        },
        failed);
    if (std::exchange(counted_, true)) return;
    counting_.ask(
        session_, requests::CountHits{content, query},
        [this](int64_t hits) { result_->setFullText(hits == 1 ? tr("1 hit") : tr("%1 hits").arg(countText(hits))); },
        failed);
}

void SearchBar::goToByte(const Side& side) {
    const TensorFacts& tensor = side.tensor;
    if (tensor.isComputed) throw Error("a view has no bytes of its own; clear it to go to a byte");
    const auto start = mode() == Mode::TensorByte || !tensor.elements ? std::optional<int64_t>(0) : tensor.fileOffset;
    if (!start) throw Error("this tensor is unpacked when it is read, so its values have no place in the file");
    const Range bytes{*start, *start + storedBytes(tensor.dtype, tensor.layout.storageShape().count())};
    const int64_t byte = requireCount(query_->text().toStdString());
    if (!bytes.contains(byte))
        throw Error("byte {} is outside the tensor, which runs from {} to {}", byte, bytes.begin, bytes.end - 1);
    const Location location = locateOffset(tensor.layout, tensor.dtype, (byte - *start) * 8 / bitsOf(tensor.dtype));
    if (location.index) return cursor_.pin(Spot{location.index});
    result_->setFullText(tr("That byte is padding."));
    if (side.view != nullptr)
        Q_EMIT paddingWanted(side.view, tensor.layout.mapping().partShape().indexAt(location.offset));
}

}  // namespace tilescope::ui
