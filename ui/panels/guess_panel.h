#pragma once

#include <QLabel>
#include <QListWidget>

#include "ui/state/workspace.h"
#include "ui/support/jobs.h"

namespace tilescope::ui {

/// The readings that fit raw or ambiguous bytes, each with a small picture. Hidden for a tensor that leaves no doubt.
class GuessPanel : public QWidget {
    Q_OBJECT

public:
    GuessPanel();

    /// The workspace's partner, if it has one, serves as the reference.
    void present(const std::optional<SourceFacts>& source, const std::optional<Reading>& reading,
                 const Workspace& workspace);

    /// Whether it has cards for this source.
    bool offers(const SourceFacts& source) const { return source.name == source_ && !cards_.cards.empty(); }

signals:
    void chosen(const tilescope::ReadOptions& options);

private:
    struct Card {
        ReadOptions options;
        QString text;
        QString reason;
        QImage picture;
    };
    struct Cards {
        std::vector<Card> cards;
        QString caption;
    };
    static Cards cardsOf(const Guesses& found, bool isRaw);
    void showCards(Cards cards);
    /// False if the options are those of no card.
    bool mark(const ReadOptions& options);

    SourceName source_;
    FileStamp stamp_;
    Cards cards_;
    QLabel* caption_;
    QListWidget* list_;
    JobSlot guessing_;
};

}  // namespace tilescope::ui
