#pragma once

#include <QAction>
#include <QVBoxLayout>
#include <QWidget>

namespace tilescope::ui {

/// The empty window: what to do first, and the recent files.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    /// Each action becomes a button. The last is null if there is no such session.
    WelcomePage(const QList<QAction*>& starts, QAction* lastSession, bool takesDrops);

    void setRecent(const QStringList& paths);

signals:
    void recentChosen(const QString& path);

private:
    QVBoxLayout* recent_;
};

}  // namespace tilescope::ui
