#include "ui/support/table_copy.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QRegularExpression>

namespace tilescope::ui {
namespace {

/// Names come from files, and a spreadsheet takes one that starts like a formula for one.
QString spreadsheetCell(const QString& text) {
    static const QRegularExpression formula(R"(^(?![-+]([\d.e-]+|Inf)$)[-+=@"])");
    const QString line = text.simplified();
    return line.contains(formula) ? "'" + line : line;
}

}  // namespace

void offerCopy(QWidget* widget, std::function<QList<QStringList>()> rows) {
    auto* copy = new QAction(QCoreApplication::translate("Controls", "Copy Table"), widget);
    QObject::connect(copy, &QAction::triggered, widget, [rows = std::move(rows)] {
        QString text;
        for (const QStringList& row : rows()) text += row.join('\t') + '\n';
        QApplication::clipboard()->setText(text);
    });
    widget->addAction(copy);
    widget->setContextMenuPolicy(Qt::ActionsContextMenu);
}

void offerCopy(QTreeView* table) {
    offerCopy(table, [table] {
        const QAbstractItemModel& model = *table->model();
        QList<QStringList> rows;
        const auto addRow = [&](const auto& cellAt) {
            QStringList& cells = rows.emplace_back();
            for (int column = 0; column < model.columnCount(); ++column) {
                if (!table->isColumnHidden(column)) cells << spreadsheetCell(cellAt(column).toString());
            }
        };
        addRow([&](int column) { return model.headerData(column, Qt::Horizontal); });
        for (QModelIndex row = model.index(0, 0); row.isValid(); row = table->indexBelow(row))
            addRow([&](int column) { return row.siblingAtColumn(column).data(); });
        return rows;
    });
}

}  // namespace tilescope::ui
