#pragma once

#include <QWidget>

#include "ui/state/machine.h"

namespace tilescope::ui {

/// These return at once, and call `chosen` unless the user cancels.
using PathChosen = std::function<void(const Path&)>;

void askToOpen(QWidget* parent, Machine& machine, const QString& title, bool folder, const PathChosen& chosen);

/// What a dialog for saving offers.
struct SaveOffer {
    QString title;
    QString stem;
    /// Each names one extension, as "NumPy (*.npy)". A name without an extension gets the chosen filter's.
    QStringList filters;

    static QString extensionOf(const QString& filter) { return filter.section("*.", 1).remove(')'); }
    QString nameFor(const QString& filter) const {
        return extensionOf(filter).isEmpty() ? stem + "-npy" : stem + "." + extensionOf(filter);
    }
};

/// On this machine.
void askToSave(QWidget* parent, const SaveOffer& offer, const PathChosen& chosen);

}  // namespace tilescope::ui
