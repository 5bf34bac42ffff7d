#pragma once

#include <QWidget>

#include "core/check/check_options.h"

class QCheckBox;
class QGridLayout;
class QLabel;
class QLineEdit;

namespace tilescope::ui {

/// The attributes of the operator that is being checked. Hidden while there is none that has any.
class AttributeForm : public QWidget {
    Q_OBJECT
public:
    /// One operator, with the attributes that the user and the graph give it, and those that the search found.
    struct Subject {
        DumpName name;
        const ops::Operator* definition;
        ops::AttributeTexts texts;
        ops::AttributeTexts found;
    };

    AttributeForm();
    void present(const std::optional<Subject>& subject);

signals:
    /// An empty value takes the attribute back.
    void edited(const tilescope::DumpName& dump, bool forAllOfItsType, const std::string& name,
                const std::string& value);

private:
    void addField(const ops::Attribute& attribute);

    DumpName name_;
    const ops::Operator* definition_ = nullptr;
    QLabel* title_;
    QCheckBox* forAll_;
    QGridLayout* grid_;
    std::vector<QLineEdit*> fields_;
    std::vector<QLabel*> captions_;
};

}  // namespace tilescope::ui
