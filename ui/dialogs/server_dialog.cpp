#include "ui/dialogs/server_dialog.h"

#include <QMessageBox>
#include <QPushButton>
#include <QShortcut>

#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

ServerDialog::ServerDialog(QWidget* parent, Machine& machine, const QString& title, Mode mode, PathChosen chosen)
    : QDialog(parent),
      machine_(machine),
      mode_(mode),
      chosen_(std::move(chosen)),
      folder_(machine.lastFolder),
      place_(new QLineEdit),
      list_(new QListView),
      remark_(captionLabel()),
      name_(new QLineEdit),
      filter_(comboBox("file format")),
      buttons_(new QDialogButtonBox((mode == Mode::Save ? QDialogButtonBox::Save : QDialogButtonBox::Open) |
                                    QDialogButtonBox::Cancel)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title + " – " + machine.name());
    resize(640, 440);
    place_->setObjectName("server folder");
    place_->setReadOnly(true);
    place_->setFocusPolicy(Qt::ClickFocus);
    place_->setFrame(false);
    place_->setFont(boldFont());
    list_->setObjectName("server entries");
    list_->setModel(&names_);
    list_->setUniformItemSizes(true);
    list_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    remark_->setObjectName("server remark");
    remark_->setWordWrap(true);
    name_->setObjectName("fileNameEdit");
    name_->setPlaceholderText(mode == Mode::File ? tr("a name, or a whole path")
                                                 : tr("a name or a whole path; none for this folder"));
    filter_->hide();
    QPushButton* up = button("up", "↑", tr("The folder above (Alt+Up)"), [this] { goTo(folder_.parent_path()); });
    up->setShortcut(QKeySequence("Alt+Up"));
    up->setAutoDefault(false);
    up->setFixedWidth(32);

    auto* top = box<QHBoxLayout>(nullptr, 6);
    top->addWidget(up);
    top->addWidget(place_, 1);
    auto* naming = box<QHBoxLayout>(nullptr, 6);
    naming->addWidget(name_, 1);
    naming->addWidget(filter_);
    auto* layout = box<QVBoxLayout>(this, 8, 12);
    layout->addLayout(top);
    layout->addWidget(list_, 1);
    layout->addWidget(remark_);
    layout->addLayout(naming);
    layout->addWidget(buttons_);

    connect(list_->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& row) {
        if (row.isValid() && (mode_ != Mode::Save || entries_[row.row()].kind != ListEntry::Kind::Folder))
            name_->setText(pathText(entries_[row.row()].key));
    });
    const auto enter = [this] {
        const int row = list_->currentIndex().row();
        row >= 0 && entries_[row].kind == ListEntry::Kind::Folder ? goTo(folder_ / entries_[row].key) : accept();
    };
    connect(list_, &QListView::doubleClicked, this, enter);
    new QShortcut(QKeySequence(Qt::Key_Return), list_, this, enter, Qt::WidgetShortcut);
    connect(buttons_, &QDialogButtonBox::accepted, this, &ServerDialog::accept);
    connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&machine, &Machine::reconnected, this, [this] { goTo(folder_); });
    name_->setFocus();
    goTo(folder_);
}

void ServerDialog::offer(const SaveOffer& offer, const std::function<void()>& download) {
    filter_->addItems(offer.filters);
    filter_->show();
    name_->setPlaceholderText({});
    name_->setText(offer.nameFor(filter_->currentText()));
    connect(filter_, &QComboBox::currentTextChanged, this,
            [this, offer](const QString& filter) { name_->setText(offer.nameFor(filter)); });
    buttons_->button(QDialogButtonBox::Save)->setText(tr("Save on the Server"));
    QPushButton* here = button("download", tr("Download…"), tr("Save it on this machine"), [this, download] {
        reject();
        download();
    });
    here->setAutoDefault(false);
    buttons_->addButton(here, QDialogButtonBox::ActionRole);
}

void ServerDialog::goTo(const Path& folder) {
    const auto fail = [this](const QString& problem) { complain(problem); };
    listing_.ask(
        machine_.session(), requests::Identify{{{folder}}},
        [this, fail](const std::vector<Identity>& found) {
            folder_ = found.front().name.path;
            place_->setText(pathText(folder_));
            showEntries({});
            listing_.ask(
                machine_.session(), requests::List{folder_},
                [this](ListedEntries listed) { showEntries(std::move(listed)); }, fail);
        },
        fail);
    if (mode_ != Mode::Save) name_->clear();
}

void ServerDialog::showEntries(ListedEntries listed) {
    QStringList names;
    for (const ListEntry& entry : listed.entries)
        names << pathText(entry.name) + (entry.kind == ListEntry::Kind::Folder ? "/" : "");
    names_.setStringList({});
    entries_ = std::move(listed.entries);
    names_.setStringList(names);
    complain(qs(listed.problem));
}

void ServerDialog::complain(const QString& problem) {
    tint(remark_, QPalette::PlaceholderText, Theme::current().bad);
    remark_->setText(problem.left(400));
    remark_->setVisible(!problem.isEmpty());
}

Path ServerDialog::named() const {
    // A name that is not UTF-8 does not survive the field.
    const QModelIndex row = list_->currentIndex();
    if (row.isValid() && name_->text() == pathText(entries_[row.row()].key)) return folder_ / entries_[row.row()].key;
    const QString text = name_->text();
    return text == "~" || text.startsWith("~/") ? toPath("." + text.mid(1)) : folder_ / toPath(text);
}

void ServerDialog::accept() {
    if (mode_ == Mode::Save && name_->text().isEmpty()) return;
    std::vector<SourceName> names{{named()}};
    // A name without an extension gets one, unless it is a folder's.
    if (const QString extension = SaveOffer::extensionOf(filter_->currentText());
        !extension.isEmpty() && !named().has_extension())
        names.push_back({named().native() + "." + extension.toStdString()});
    identifying_.ask(
        machine_.session(), requests::Identify{names},
        [this](const std::vector<Identity>& found) {
            take(found.front().entry.kind == ListEntry::Kind::Folder ? found.front() : found.back());
        },
        [this](const QString& problem) { complain(problem); });
}

void ServerDialog::take(const Identity& identity) {
    const Path& path = identity.name.path;
    const bool isFolder = identity.entry.kind == ListEntry::Kind::Folder;
    if (isFolder && (mode_ == Mode::File || mode_ == Mode::Save)) {
        if (mode_ == Mode::Save) Q_EMIT filter_->currentTextChanged(filter_->currentText());
        return goTo(path);
    }
    if (mode_ == Mode::Save) return identity.exists ? confirmReplacing(path) : finish(path);
    if (!identity.exists) return complain(tr("There is no %1.").arg(pathText(path)));
    mode_ == Mode::Folder && !isFolder ? complain(tr("Choose a folder.")) : finish(path);
}

void ServerDialog::confirmReplacing(const Path& path) {
    auto* question = new QMessageBox(QMessageBox::Question, windowTitle(),
                                     tr("%1 is there already. Replace it?").arg(pathText(path)),
                                     QMessageBox::Yes | QMessageBox::No, this);
    question->setTextFormat(Qt::PlainText);
    question->setDefaultButton(QMessageBox::No);
    question->setAttribute(Qt::WA_DeleteOnClose);
    connect(question->button(QMessageBox::Yes), &QAbstractButton::clicked, this, [this, path] { finish(path); });
    question->open();
}

void ServerDialog::finish(const Path& path) {
    machine_.lastFolder = path.parent_path();
    QDialog::accept();
    chosen_(path);
}

}  // namespace tilescope::ui
