#include "ui/window/manual_dialog.h"

#include <QFile>
#include <QListWidget>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextBrowser>

#include "ui/support/widgets.h"

namespace tilescope::ui {
namespace {

QString textOfPage(const QString& name) {
    QFile page(":/manual/" + name);
    return page.open(QFile::ReadOnly) ? QString::fromUtf8(page.readAll()) : QString();
}

class ManualBrowser : public QTextBrowser {
protected:
    QVariant loadResource(int type, const QUrl& name) override {
        constexpr int kImageWidth = 760;
        if (type != QTextDocument::ImageResource) return QTextBrowser::loadResource(type, name);
        return QImage(":/manual/images/" + name.fileName()).scaledToWidth(kImageWidth, Qt::SmoothTransformation);
    }

    /// Qt gives the headings of Markdown no anchors.
    void doSetSource(const QUrl& url, QTextDocument::ResourceType type) override {
        QTextBrowser::doSetSource(url, type);
        for (QTextBlock block = document()->begin(); block.isValid() && url.hasFragment(); block = block.next()) {
            if (block.blockFormat().headingLevel() == 0 ||
                block.text().toLower().remove(QRegularExpression("[^\\w -]")).replace(' ', '-') != url.fragment())
                continue;
            moveCursor(QTextCursor::End);
            setTextCursor(QTextCursor(block));
        }
    }
};

}  // namespace

ManualDialog::ManualDialog(QWidget* parent) : QDialog(parent) {
    setObjectName("manual");
    setWindowTitle(tr("Manual"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(1080, 680);
    auto* browser = new ManualBrowser;
    browser->setOpenExternalLinks(true);
    browser->setFrameShape(QFrame::NoFrame);
    browser->document()->setDocumentMargin(20);
    auto* pages = new QListWidget;
    pages->setFrameShape(QFrame::NoFrame);
    pages->setFixedWidth(240);
    pages->setWordWrap(true);
    // In the order in which the first page links to them.
    QStringList names{"index.md"};
    for (const QRegularExpressionMatch& link :
         QRegularExpression(R"(\((\w+\.md)\))").globalMatch(textOfPage("index.md")))
        names << link.captured(1);
    for (const QString& name : names) pages->addItem(textOfPage(name).section('\n', 0, 0).mid(2));
    connect(pages, &QListWidget::currentRowChanged, browser,
            [=](int row) { browser->setSource(QUrl("qrc:/manual/" + names[row])); });
    connect(browser, &QTextBrowser::sourceChanged, pages, [=](const QUrl& url) {
        const QSignalBlocker quiet(pages);
        pages->setCurrentRow(static_cast<int>(names.indexOf(url.fileName())));
    });
    browser->setSource(QUrl("qrc:/manual/index.md"));
    auto* layout = box<QHBoxLayout>(this, 1);
    layout->addWidget(pages);
    layout->addWidget(browser, 1);
}

}  // namespace tilescope::ui
