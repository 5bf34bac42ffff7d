#pragma once

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QListView>
#include <QStringListModel>

#include "core/session/folders.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/support/jobs.h"

namespace tilescope::ui {

/// Browses a server's folders, to open something or to save it.
class ServerDialog : public QDialog {
    Q_OBJECT

public:
    enum class Mode : uint8_t { File, Folder, Either, Save };

    ServerDialog(QWidget* parent, Machine& machine, const QString& title, Mode mode, PathChosen chosen);

    /// For saving. `download` is called if the user would rather have it on this machine.
    void offer(const SaveOffer& offer, const std::function<void()>& download);
    void accept() override;

private:
    void goTo(const Path& folder);
    void showEntries(ListedEntries listed);
    void take(const Identity& identity);
    void confirmReplacing(const Path& path);
    void finish(const Path& path);
    void complain(const QString& problem);
    /// What the name field stands for.
    Path named() const;

    Machine& machine_;
    Mode mode_;
    PathChosen chosen_;
    Path folder_;
    std::vector<ListEntry> entries_;
    QStringListModel names_;
    QLineEdit* place_;
    QListView* list_;
    QLabel* remark_;
    QLineEdit* name_;
    QComboBox* filter_;
    QDialogButtonBox* buttons_;
    JobSlot listing_;
    JobSlot identifying_;
};

}  // namespace tilescope::ui
