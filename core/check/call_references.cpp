#include "core/check/call_references.h"

#include <set>

#include "core/base/text.h"
#include "core/convert/array_views.h"

namespace tilescope {
namespace {

using Role = Operand::Role;

struct Found {
    const ops::Operator* definition = nullptr;
    const ops::Spelling* spelling = nullptr;
    bool isExact = false;
};

/// A subclass, such as ColumnParallelLinear, goes by the end of its name.
Found findSpelling(const Call& call) {
    static const auto all = [] {
        std::map<std::string_view, Found> byName;
        for (const ops::Operator& definition : ops::allOperators()) {
            for (const ops::Spelling& spelling : definition.spellings) {
                for (const std::string_view name : split(spelling.names, ' '))
                    byName[name] = {&definition, &spelling, true};
            }
        }
        return byName;
    }();
    const auto isClass = [](std::string_view name) { return name.front() >= 'A' && name.front() <= 'Z'; };
    if (call.kind == Call::Kind::Function) {
        const auto found = all.find(call.function());
        return found == all.end() || isClass(found->first) || call.type == "Torch.embedding" ? Found() : found->second;
    }
    for (size_t start = 0; call.kind == Call::Kind::Module && start < call.type.size(); ++start) {
        const auto found = all.find(std::string_view(call.type).substr(start));
        if (found != all.end() && isClass(found->first))
            return {found->second.definition, found->second.spelling, start == 0};
    }
    return {};
}

Tensor scalarOf(const Argument& argument) {
    const auto holding = [](DType dtype, const auto& value) {
        return Tensor{dtype, Layout::plain({}), std::make_shared<MemoryBytes>(std::as_bytes(std::span(&value, 1)))};
    };
    if (const auto* whole = std::get_if<int64_t>(&argument.value)) return holding(DType::Int64, *whole);
    if (!argument.number()) throw Error("expected a number, found {}", excerpt(argument.text()));
    return holding(DType::Float64, *argument.number());
}

/// Hands out what a call was given, by position or by name, and knows what is left.
class Given {
public:
    explicit Given(const Call& call) : call_(call) {}

    void moveTo(size_t position, std::string_view name) {
        ports_ = {fmt::format("input.{}", position), fmt::format("kwargs.{}", name),
                  fmt::format("parameters.{}", name)};
    }
    std::vector<const Operand*> tensors() { return take(call_.operands); }
    std::vector<const Argument*> values() { return take(call_.arguments); }

    /// The port of one that no parameter has taken.
    std::optional<std::string> leftOver() const {
        for (const Operand& operand : call_.operands) {
            if (operand.role != Role::Output && !taken_.contains(&operand.port)) return operand.port.name;
        }
        for (const Argument& argument : call_.arguments) {
            if (!taken_.contains(&argument.port)) return argument.port.name;
        }
        return std::nullopt;
    }

private:
    template <class Item>
    std::vector<const Item*> take(const std::vector<Item>& items) {
        std::vector<const Item*> found;
        for (const Item& item : items) {
            const std::string& name = item.port.name;
            const auto holdsIt = [&](const std::string& port) {
                return name.starts_with(port) && (name.size() == port.size() || name[port.size()] == '.');
            };
            if (std::ranges::none_of(ports_, holdsIt)) continue;
            found.push_back(&item);
            taken_.insert(&item.port);
        }
        return found;
    }

    const Call& call_;
    std::array<std::string, 3> ports_;
    std::set<const Port*> taken_;
};

/// Each choice of the values of "a=1|2 b=3".
std::vector<ops::AttributeTexts> formsOf(std::string_view attributes) {
    std::vector<ops::AttributeTexts> forms(1);
    for (const std::string_view attribute : split(attributes, ' ')) {
        if (attribute.empty()) continue;
        const size_t equals = attribute.find('=');
        std::vector<ops::AttributeTexts> longer;
        for (const ops::AttributeTexts& form : forms) {
            for (const std::string_view value : split(attribute.substr(equals + 1), '|'))
                longer.emplace_back(form)[std::string(attribute.substr(0, equals))] = value;
        }
        forms = std::move(longer);
    }
    return forms;
}

bool hasGradient(const ops::Operator* definition, const Call& call, const Run& run) {
    if (definition == nullptr || definition->defineGradient == nullptr || !call.forward || call.operands.size() != 2)
        return false;
    // A call in place may have overwritten its input before that was dumped.
    const Call& forward = run[*call.forward];
    return forward.operands.size() == 2 && !forward.type.ends_with('_') &&
           std::ranges::none_of(forward.arguments, [](const Argument& each) { return each.number() == 1; });
}

bool hasFile(const Operand& operand) {
    return operand.file != nullptr;
}

}  // namespace

CallReferences::CallReferences(OperandOpener& opener, CallId id) : call_(opener.run()[id]) {
    const bool sumsRanks = call_.kind == Call::Kind::Collective && call_.function() == "all_reduce";
    const Found found = findSpelling(call_);
    if (std::ranges::none_of(call_.operands, hasFile)) {
        refusal_ = translated("only its statistics were dumped");
    } else if (call_.isBackward && !hasGradient(found.definition, call_, opener.run())) {
        refusal_ = translated("there is no reference for a backward call");
    } else if (found.definition == nullptr && !sumsRanks) {
        refusal_ = phrase("there is no reference for the type {}", excerpt(call_.type));
    } else if (call_.operands.front().role == Role::Output || call_.operands.back().role != Role::Output) {
        refusal_ = translated("its inputs or its outputs were not dumped");
    }
    if (!refusal_.empty()) return;
    definition_ = found.definition;
    if (call_.isBackward) {
        inputs_ = {opener.load(opener.run()[*call_.forward].operands.front()), opener.load(call_.operands.front())};
        forms_.resize(1);
    } else {
        sumsRanks ? addUpRanks(opener, id) : bind(*found.spelling, opener);
    }
    isCertain_ = sumsRanks || (found.isExact && forms_.size() == 1);
    slot_ =
        static_cast<uint32_t>(std::ranges::find(call_.operands, Role::Output, &Operand::role) - call_.operands.begin());
    output_ = opener.load(call_.operands[slot_]);
}

void CallReferences::bind(const ops::Spelling& spelling, OperandOpener& opener) {
    forms_ = formsOf(spelling.attributes);
    Given given(call_);
    for (size_t position = 0; const std::string_view parameter : split(spelling.parameters, ' ')) {
        if (parameter == "*") break;
        const size_t mark = std::min(parameter.find_first_of(":=."), parameter.size());
        const std::string_view rest = parameter.substr(std::min(mark + 1, parameter.size()));
        given.moveTo(position++, parameter.substr(0, mark));
        const std::vector<const Operand*> tensors = given.tensors();
        const std::vector<const Argument*> values = given.values();
        std::vector<std::string> texts;
        for (const Argument* value : values) texts.push_back(value->text());
        if (mark == parameter.size() || parameter[mark] == '.') {
            for (const Operand* tensor : tensors) inputs_.push_back(opener.load(*tensor));
            for (const Argument* value : values) inputs_.push_back(scalarOf(*value));
            if (tensors.empty() && values.empty()) inputs_.emplace_back();
        } else if (!tensors.empty() || (parameter[mark] == '=' && !values.empty() && joined(texts, ",") != rest)) {
            throw Error("the reference does not know this use of {}", parameter.substr(0, mark));
        } else if (parameter[mark] == ':' && !rest.empty() && !values.empty()) {
            for (ops::AttributeTexts& form : forms_) form[std::string(rest)] = joined(texts, ",");
        }
    }
    if (const auto port = given.leftOver(); port && !spelling.parameters.ends_with('*'))
        throw Error("the reference does not know this use of {}", *port);
    checkInputCount();
}

void CallReferences::checkInputCount() {
    while (!inputs_.empty() && !inputs_.back().bytes) inputs_.pop_back();
    const auto required = std::span(inputs_).first(std::min(inputs_.size(), definition_->leastInputs));
    if (inputs_.size() < definition_->leastInputs || inputs_.size() > definition_->mostInputs ||
        std::ranges::count(required, nullptr, &Tensor::bytes) > 0)
        throw Error("expected the inputs of {} ({}), found {}{}", call_.type, translated(definition_->inputNames),
                    inputs_.size(), "");
}

void CallReferences::addUpRanks(OperandOpener& opener, CallId id) {
    const Run& run = opener.run();
    std::set<int64_t> group;
    for (const Argument& argument : call_.arguments) {
        const std::string text = upperCase(argument.text());
        if (argument.mayDiffer && std::holds_alternative<int64_t>(argument.value))
            group.insert(std::get<int64_t>(argument.value));
        if (!argument.number() && text.find("SUM") == std::string::npos)
            throw Error("the reference does not know this use of {}", argument.port.name);
    }
    for (const CallId peer : run.onAllRanks(id)) {
        if (!group.empty() && !group.contains(run.places[run[peer].place].rank.value_or(0))) continue;
        if (run[peer].operands.empty()) continue;
        inputs_.push_back(opener.load(run[peer].operands.front()));
        if (inputs_.back().shape() != inputs_.front().shape())
            throw Error("the ranks give it tensors of different shapes");
    }
    if (inputs_.empty() || inputs_.size() < group.size()) throw Error("not all ranks of its group were dumped");
    forms_.resize(1);
}

std::string CallReferences::formText(size_t form) const {
    std::vector<std::string> parts;
    for (const auto& [name, value] : forms_[form]) {
        if (name != "weight_offset" || value != "0") parts.push_back(fmt::format("{}={}", name, value));
    }
    return joined(parts, ", ");
}

CallReferences::Output CallReferences::output(size_t form) const {
    const Tensor& actual = output_;
    const DType dtype = call_.operands[slot_].dtype.value_or(actual.dtype);
    Output output{slot_, elementsOf(actual), nullptr, judgedTypeOf(dtype, inputs_), 1};
    if (definition_ == nullptr) {
        std::vector<ArrayPtr> addends;
        for (const Tensor& input : inputs_) addends.push_back(elementsOf(input));
        output.reference = castTo(dtype, sumOf(addends));
    } else {
        // Of the forms of a cast, the last is the one that frameworks have.
        const ops::Reference reference = (call_.isBackward ? definition_->defineGradient : definition_->define)(
                                             {inputs_, {actual}, {definition_->attributes, forms_[form]}})
                                             .back();
        output.reference = reference.values(dtype);
        output.depth = reference.depth;
    }
    if (output.reference->shape() != actual.shape() || isComplex(dtype))
        throw Error("actual is {} and expected is {}", actual.shape().text(), output.reference->shape().text());
    return output;
}

DType judgedTypeOf(DType output, std::span<const Tensor> inputs) {
    for (const Tensor& input : inputs) {
        if (!isInteger(output) && bitsOf(input.dtype) >= 16 &&
            traitsOf(input.dtype).defaultRtol > traitsOf(output).defaultRtol)
            output = input.dtype;
    }
    return output;
}

}  // namespace tilescope
