#pragma once

#include "core/lesson/keys.h"
#include "ui/state/preferences.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

/// A field for each key of a scene that a student may set.
class KeyBar : public QWidget {
    Q_OBJECT

public:
    explicit KeyBar(SavedTexts& layouts);

    /// Only these keys get a field.
    void present(const SceneKeys& keys, bool canReset);

signals:
    /// An empty text takes the key back.
    void edited(const std::string& key, const std::string& text);
    void resetAsked();
    void refused(const QString& reason);

private:
    struct Field {
        QWidget* frame;
        std::function<void(const std::string&)> show;
    };

    void add(const char* key, const QString& caption, QWidget* control, std::function<void(const std::string&)> show);
    void addText(const char* key, const QString& caption, int characters);
    void addChoice(const char* key, const QString& caption, const QStringList& values, const QStringList& names);
    void addFormat(const char* key, const QString& caption, SavedTexts& layouts);

    std::map<std::string, Field> fields_;
    QPushButton* reset_;
};

}  // namespace tilescope::ui
