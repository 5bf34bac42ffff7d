#include "core/check/check_options.h"

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/run/name_map.h"
#include "core/view/command_line.h"

namespace tilescope {
namespace {

const ops::Attribute* attributeOf(const ops::Operator& definition, std::string_view name) {
    const auto found =
        std::ranges::find_if(definition.attributes, [&](const ops::Attribute& own) { return own.isCalled(name); });
    return found == definition.attributes.end() ? nullptr : &*found;
}

std::string attributeList(const ops::Operator& definition) {
    std::vector<std::string> names;
    for (const ops::Attribute& attribute : definition.attributes) names.emplace_back(attribute.name);
    return names.empty() ? translated("none") : joined(names, ", ");
}

/// Throws unless some operator takes this value under this name.
void checkKnown(const std::string& scope, std::string_view name, std::string_view value) {
    std::optional<Error> refusal;
    for (const ops::Operator& definition : ops::allOperators()) {
        const ops::Attribute* attribute = attributeOf(definition, name);
        if (attribute == nullptr) continue;
        try {
            return attribute->checkText(value);
        } catch (const Error& error) {
            refusal = error;
        }
    }
    if (refusal) throw Error(refusal->problem());
    const ops::Operator* scoped = ops::findOperator(scope);
    throw Error("no operator has an attribute {}{}", excerpt(name),
                scoped == nullptr ? "" : phrase("; {} has {}", scope, attributeList(*scoped)));
}

}  // namespace

std::string AttributeBook::Entry::text() const {
    return fmt::format("{}{}{}={}", scope, scope.empty() ? "" : ".", name, value);
}

int AttributeBook::Entry::claimOn(const ops::Operator& definition, const DumpName& dump) const {
    if (attributeOf(definition, name) == nullptr) return 0;
    if (scope.empty()) return 1;
    if (asInFileName(scope) == asInFileName(dump.operatorName) && scope != dump.operatorType) return 4;
    if (lowerCase(scope) == lowerCase(dump.operatorType)) return 3;
    return ops::findOperator(scope) == &definition ? 2 : 0;
}

void AttributeBook::add(std::string_view assignment) {
    const size_t equals = assignment.find('=');
    const std::string_view key = trimmed(assignment.substr(0, equals));
    if (equals == std::string_view::npos || key.empty() || trimmed(assignment.substr(equals + 1)).empty())
        throw Error("expected [OPERATOR.]NAME=VALUE, such as Conv2D.pads=1,1,1,1, found {}", excerpt(assignment));
    const size_t dot = key.rfind('.');
    set(dot == std::string_view::npos ? "" : std::string(key.substr(0, dot)), key.substr(dot + 1),
        assignment.substr(equals + 1));
}

void AttributeBook::set(const std::string& scope, std::string_view name, std::string_view value) {
    const Entry entry{scope, lowerCase(name), std::string(trimmed(value))};
    if (!entry.value.empty()) checkKnown(scope, entry.name, entry.value);
    std::erase_if(entries_, [&](const Entry& old) { return old.scope == scope && old.name == entry.name; });
    if (!entry.value.empty()) entries_.push_back(entry);
}

ops::AttributeTexts AttributeBook::textsFor(const ops::Operator& definition, const DumpName& dump,
                                            const Graph& graph) const {
    ops::AttributeTexts texts;
    const auto give = [&](const std::string& name, const std::string& value) {
        if (const ops::Attribute* attribute = attributeOf(definition, name))
            texts[std::string(attribute->name)] = value;
    };
    for (const auto& [name, value] : graph.attributes(dump.operatorName)) give(name, value);
    std::vector<Entry> widestFirst = entries_;
    std::ranges::stable_sort(widestFirst, {}, [&](const Entry& entry) { return entry.claimOn(definition, dump); });
    for (const Entry& entry : widestFirst) {
        if (entry.claimOn(definition, dump) > 0) give(entry.name, entry.value);
    }
    return texts;
}

std::vector<std::string> AttributeBook::unusedBy(std::span<const DumpName> dumps) const {
    std::vector<std::string> unused;
    for (const Entry& entry : entries_) {
        const auto takesIt = [&](const DumpName& dump) {
            const ops::Operator* definition = ops::findOperator(dump.operatorType);
            return definition != nullptr && entry.claimOn(*definition, dump) > 0;
        };
        if (std::ranges::none_of(dumps, takesIt)) unused.push_back(entry.text());
    }
    return unused;
}

std::string AttributeBook::words() const {
    std::string text;
    for (const Entry& entry : entries_)
        text += fmt::format(" --attr{}{}", entry.scope.starts_with('-') ? '=' : ' ', shellWord(entry.text()));
    return text;
}

std::vector<std::string> AttributeBook::texts() const {
    std::vector<std::string> texts;
    std::ranges::transform(entries_, std::back_inserter(texts), &Entry::text);
    return texts;
}

std::string CheckOptions::words() const {
    return attributes.words() + (graph ? " --graph " + pathWord(graph->string()) : "") + toleranceWords(tolerance);
}

}  // namespace tilescope
