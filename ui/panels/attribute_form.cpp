#include "ui/panels/attribute_form.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLineEdit>

#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

AttributeForm::AttributeForm()
    : title_(plainLabel()), forAll_(new QCheckBox(tr("for all of this type"))), grid_(new QGridLayout) {
    setObjectName("attributes");
    title_->setFont(boldFont());
    forAll_->setObjectName("for all of the type");
    forAll_->setFont(smallFont());
    forAll_->setChecked(true);
    forAll_->setToolTip(
        tr("Whether an attribute that you type is for every operator of this type, or for this one alone"));
    grid_->setHorizontalSpacing(8);
    grid_->setVerticalSpacing(2);
    auto* head = box<QVBoxLayout>(nullptr, 2);
    head->addWidget(title_);
    head->addWidget(forAll_);
    auto* layout = box<QHBoxLayout>(this, 16);
    layout->setContentsMargins(10, 6, 10, 8);
    layout->addLayout(head);
    layout->addLayout(grid_);
    layout->addStretch(1);
    fillWith(this, QPalette::Window);
    hide();
}

void AttributeForm::addField(const ops::Attribute& attribute) {
    const std::string name(attribute.name);
    const auto column = static_cast<int>(fields_.size());
    const int characters = attribute.kind == ops::Attribute::Kind::Integers && attribute.form.size() > 1 ? 10 : 7;
    QLineEdit* field = lineEdit(name.c_str(), characters, [this, &attribute, name, column](const QString& text) {
        try {
            if (!text.trimmed().isEmpty()) attribute.checkText(text.toStdString());
            markInvalid(fields_[column], {});
            Q_EMIT edited(name_, forAll_->isChecked(), name, text.toStdString());
        } catch (const Error& error) {
            markInvalid(fields_[column], error.what());
        }
    });
    field->setMinimumWidth(40);
    QLabel* caption = captionLabel(qs(name));
    caption->setMinimumWidth(1);
    caption->setToolTip(attribute.usual ? qs(attribute.form) : tr("%1; it has no default").arg(qs(attribute.form)));
    constexpr int kFieldsInARow = 7;
    grid_->addWidget(caption, 2 * (column / kFieldsInARow), column % kFieldsInARow);
    grid_->addWidget(field, 2 * (column / kFieldsInARow) + 1, column % kFieldsInARow);
    fields_.push_back(field);
    captions_.push_back(caption);
}

void AttributeForm::present(const std::optional<Subject>& subject) {
    std::vector<const ops::Attribute*> attributes;
    for (const ops::Attribute& attribute :
         subject ? subject->definition->attributes : std::span<const ops::Attribute>()) {
        if (attribute.kind != ops::Attribute::Kind::Idle) attributes.push_back(&attribute);
    }
    setVisible(!attributes.empty());
    if (!subject) return;
    // The fields stay while the operator does, since the user may be typing in one.
    if (std::exchange(definition_, subject->definition) != subject->definition) {
        while (const std::unique_ptr<QLayoutItem> item{grid_->takeAt(0)}) delete item->widget();
        fields_.clear();
        captions_.clear();
        for (const ops::Attribute* attribute : attributes) addField(*attribute);
    }
    name_ = subject->name;
    title_->setText(qs(name_.operatorType));

    for (size_t i = 0; i < attributes.size(); ++i) {
        const ops::Attribute& attribute = *attributes[i];
        const auto found = subject->found.find(attribute.name);
        const bool isFound = found != subject->found.end();
        fields_[i]->setPlaceholderText(qs(isFound ? found->second : attribute.usual.value_or(attribute.form)));
        captions_[i]->setText(isFound ? tr("%1, found").arg(qs(attribute.name)) : qs(attribute.name));
        const auto given = subject->texts.find(attribute.name);
        showValue(fields_[i], given == subject->texts.end() ? QString() : qs(given->second));
    }
}

}  // namespace tilescope::ui
