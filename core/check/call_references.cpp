#include "core/check/call_references.h"

#include <set>

#include "core/base/text.h"
#include "core/check/mistakes.h"
#include "core/convert/array_views.h"

namespace tilescope {
namespace {

using Role = Operand::Role;

struct Found {
    const ops::Operator* definition = nullptr;
    const ops::Spelling* spelling = nullptr;
    bool isExact = false;
};

/// Whether a module has, by name, each weight that the operator needs. A RotaryEmbedding has no table, for one.
bool hasWeightsOf(const Found& found, const Call& module) {
    const auto names = split(found.spelling->parameters, ' ');
    for (size_t input = 1; input < std::min(found.definition->leastInputs, names.size()); ++input) {
        if (module.find(fmt::format("parameters.{}", names[input])) == nullptr &&
            module.find(fmt::format("kwargs.{}", names[input])) == nullptr)
            return false;
    }
    return true;
}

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
        if (found == all.end() || !isClass(found->first)) continue;
        if (start > 0 && !hasWeightsOf(found->second, call)) break;
        return {found->second.definition, found->second.spelling, start == 0};
    }
    return {};
}

/// One number as a scalar, and several as a list.
Tensor numbersOf(std::span<const Argument* const> arguments) {
    std::vector<int64_t> wholes;
    std::vector<double> reals;
    for (const Argument* argument : arguments) {
        const std::optional<double> number = argument->number();
        if (!number) throw Error("expected a number, found {}", excerpt(argument->text()));
        reals.push_back(*number);
        if (const auto* whole = std::get_if<int64_t>(&argument->value)) wholes.push_back(*whole);
    }
    const Shape shape = arguments.size() == 1 ? Shape() : Shape{std::ssize(arguments)};
    if (wholes.size() < reals.size()) return ops::tensorOf(shape, reals);
    return {DType::Int64, Layout::plain(shape), std::make_shared<MemoryBytes>(std::as_bytes(std::span(wholes)))};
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

/// The coarsest float type of 16 bits or more among a call's operands, or the output's own if that is coarser still.
DType judgedTypeOf(DType output, std::span<const Tensor> inputs) {
    for (const Tensor& input : inputs) {
        if (!isInteger(output) && bitsOf(input.dtype) >= 16 &&
            traitsOf(input.dtype).defaultRtol > traitsOf(output).defaultRtol)
            output = input.dtype;
    }
    return output;
}

/// Autocast rounds float32 inputs to the output's type inside the call, after they have been dumped.
std::vector<Hypothesis> withAutocast(const Hypothesis& asDumped) {
    const DType narrow = asDumped.call.outputs.front().dtype;
    if (narrow != DType::Float16 && narrow != DType::BFloat16) return {asDumped};
    Hypothesis rounded = asDumped;
    bool differs = false;
    for (Tensor& input : rounded.call.inputs) {
        if (!input.bytes || input.dtype != DType::Float32) continue;
        input = tensorOver(castTo(narrow, elementsOf(input)), input.layout.axes(), narrow);
        differs = true;
    }
    return differs ? std::vector{asDumped, rounded} : std::vector{asDumped};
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
    takeOutputs(found.spelling == nullptr ? std::span<const size_t>() : found.spelling->outputs, opener);
}

void CallReferences::takeOutputs(std::span<const size_t> order, OperandOpener& opener) {
    const auto first = std::ranges::find(call_.operands, Role::Output, &Operand::role);
    const bool hasSeveral = !call_.isBackward && definition_ != nullptr && call_.kind == Call::Kind::Function;
    const size_t count = !order.empty() ? order.size() : (hasSeveral ? call_.operands.end() - first : 1);
    for (size_t number = 0; number < count; ++number) {
        const size_t own = order.empty() ? number : order[number];
        const Operand* operand = own == 0 ? &*first : call_.find(Port::output(static_cast<int64_t>(own)).name);
        outputs_.push_back(operand != nullptr && (own == 0 || operand->file) ? opener.load(*operand) : Tensor());
        slots_.push_back(static_cast<uint32_t>(operand == nullptr ? 0 : operand - call_.operands.data()));
    }
}

void CallReferences::takeInput(std::string_view parameter, std::span<const Operand* const> tensors,
                               std::span<const Argument* const> values, OperandOpener& opener) {
    std::vector<Tensor> own;
    for (const Operand* tensor : tensors) own.push_back(opener.load(*tensor));
    if (!values.empty()) own.push_back(numbersOf(values));
    if (own.empty() && !parameter.ends_with("...")) own.emplace_back();
    const size_t at = parameter.find('@');
    if (at == std::string_view::npos) return void(std::ranges::move(own, std::back_inserter(inputs_)));
    const auto place = static_cast<size_t>(parseDigits(parameter.substr(at + 1)).value_or(0));
    inputs_.resize(std::max(inputs_.size(), place + 1));
    inputs_[place] = own.front();
}

void CallReferences::bind(const ops::Spelling& spelling, OperandOpener& opener) {
    forms_ = formsOf(spelling.attributes);
    Given given(call_);
    for (size_t position = 0; const std::string_view parameter : split(spelling.parameters, ' ')) {
        if (parameter == "*") break;
        const size_t mark = std::min(parameter.find_first_of(":=.@"), parameter.size());
        const std::string_view rest = parameter.substr(std::min(mark + 1, parameter.size()));
        given.moveTo(position++, parameter.substr(0, mark));
        const std::vector<const Operand*> tensors = given.tensors();
        const std::vector<const Argument*> values = given.values();
        std::vector<std::string> texts;
        for (const Argument* value : values) texts.push_back(value->text());
        const bool isInput = mark == parameter.size() || parameter[mark] == '.' || parameter[mark] == '@';
        if (isInput && (tensors.size() <= 1 || parameter.ends_with("..."))) {
            takeInput(parameter, tensors, values, opener);
        } else if (!tensors.empty() ||
                   (parameter[mark] == '=' && std::ranges::count(texts, rest) != std::ssize(texts))) {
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

Hypothesis CallReferences::hypothesisOf(size_t form) const {
    return {definition_, {inputs_, outputs_, {definition_->attributes, forms_[form]}}};
}

std::vector<CallReferences::Output> CallReferences::outputs(size_t form) const {
    const auto outputAt = [&](size_t number) {
        const DType dtype = call_.operands[slots_[number]].dtype.value_or(outputs_[number].dtype);
        ops::checkReal(dtype);
        return std::pair(
            dtype, Output{slots_[number], elementsOf(outputs_[number]), nullptr, judgedTypeOf(dtype, inputs_), 1});
    };
    std::vector<Output> all;
    const auto addThoseOf = [&](const Hypothesis& hypothesis) {
        for (const ops::Reference& reference :
             call_.isBackward ? definition_->defineGradient(hypothesis.call) : hypothesis.references()) {
            if (!reference.variant.empty() || (!all.empty() && reference.shape != outputs_[reference.output].shape()))
                continue;
            auto [dtype, output] = outputAt(reference.output);
            output.reference = reference.values(dtype);
            output.leeway = reference.leeway();
            output.depth = reference.depth;
            all.push_back(std::move(output));
        }
    };
    if (definition_ == nullptr) {
        std::vector<ArrayPtr> addends;
        for (const Tensor& input : inputs_) addends.push_back(elementsOf(input));
        const auto [dtype, output] = outputAt(0);
        all.emplace_back(output).reference = castTo(dtype, sumOf(addends));
    } else {
        std::ranges::for_each(withAutocast(hypothesisOf(form)), addThoseOf);
    }
    if (const Output& first = all.front(); first.reference->shape() != first.actual->shape())
        throw Error("actual is {} and expected is {}", first.actual->shape().text(), first.reference->shape().text());
    return all;
}

std::optional<Finding> CallReferences::mistakeIn(size_t form, uint32_t slot, const Task& task) const {
    if (definition_ == nullptr || call_.isBackward) return std::nullopt;
    const Hypothesis hypothesis = hypothesisOf(form);
    const ops::References references = hypothesis.references();
    const auto reference =
        std::ranges::find(references, slot, [&](const ops::Reference& each) { return slots_[each.output]; });
    if (reference == references.end()) return std::nullopt;
    const Tensor& actual = outputs_[reference->output];
    const Standard standard{.judgedAs = judgedTypeOf(call_.operands[slot].dtype.value_or(actual.dtype), inputs_)};
    const auto [values, leeway] = reference->stored(actual.dtype, task);
    Pair pair(actual, values);
    const Comparison comparison =
        compareWithLeeway(pair, leeway, survey(pair, task), standard.toleranceFor(*reference, actual.dtype), task);
    if (comparison.passes()) return std::nullopt;
    std::vector<Written> written;
    for (const Tensor& output : outputs_) written.push_back({output});
    Probes probes(written, standard);
    probes.learn(reference->output, actual, comparison);
    return findMistake(
        hypothesis,
        {call_.kind == Call::Kind::Module ? call_.type : call_.function(), reference->output, actual, &comparison},
        probes, task);
}

}  // namespace tilescope
