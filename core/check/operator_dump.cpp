#include "core/check/operator_dump.h"

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/formats/name_mapping.h"

namespace tilescope {
namespace {

std::vector<ops::Stored> storedAs(const std::vector<OperatorDump::Operand>& operands) {
    std::vector<ops::Stored> stored;
    stored.reserve(operands.size());
    for (const OperatorDump::Operand& operand : operands) {
        const Tensor& tensor = operand.tensor;
        stored.push_back(tensor.bytes ? ops::Stored({tensor.dtype, tensor.layout.format()}) : std::nullopt);
    }
    return stored;
}

void addOperand(const Source& source, OperatorDump& dump, const Task& task) {
    const Port port{source.array->name};
    if (port.isScratch()) return;
    const bool isOptional =
        port.isOutput() ? !dump.outputs.empty() : dump.inputs.size() >= dump.definition->leastInputs;
    OperatorDump::Operand& operand =
        (port.isOutput() ? dump.outputs : dump.inputs).emplace_back(OperatorDump::Operand{source});
    // An empty second input is a list of no axes, where a later one stands for an input that is left out.
    const bool mayBeEmpty =
        port.isOutput() || dump.inputs.size() <= 2 || dump.definition->mostInputs == ops::Operator::kAnyNumber;
    if (isOptional && source.array->bytes == 0 && (!source.array->dtype || !mayBeEmpty)) return;
    operand.reading = interpret(source);
    operand.tensor = load(source, operand.reading, task);
}

/// The next file of the same eager call or kernel, or the last one before.
std::optional<Path> otherHalfOf(const Path& path, const DumpName& name, bool isLater) {
    const std::string own = path.filename();
    const std::string start = own.substr(0, own.find('.', own.find('.') + 1) + 1);
    std::optional<std::pair<int64_t, Path>> nearest;
    std::error_code unheard;
    for (const auto& entry :
         std::filesystem::directory_iterator(path.has_parent_path() ? path.parent_path() : ".", unheard)) {
        const std::string fileName = entry.path().filename();
        const std::optional<DumpName> other = fileName.starts_with(start) ? DumpName::parse(fileName) : std::nullopt;
        if (!other || other->port) continue;
        const int64_t apart = (other->timestamp.value_or(0) - name.timestamp.value_or(0)) * (isLater ? 1 : -1);
        if (apart > 0 && (!nearest || apart < nearest->first)) nearest = {apart, path.parent_path() / fileName};
    }
    return nearest ? std::optional(nearest->second) : std::nullopt;
}

}  // namespace

DumpName dumpNameOf(const Path& path) {
    Warnings unheard;  // Opening the file gives them again.
    const std::optional<DumpName> name = DumpName::parse(realNameOf(path, unheard));
    if (!name || name->isGolden() || name->port) {
        TensorFile::open(path);  // Has the better message for a file that is not there.
        throw Error(
            "expected an operator's dump, named as in Conv2D.conv1.2.5.1700000000000002, since the name says the type")
            .about(path.string());
    }
    return *name;
}

const ops::Operator& definitionOf(const DumpName& name) {
    if (const ops::Operator* definition = ops::findOperator(name.operatorType)) return *definition;
    std::vector<std::string> types;
    for (const ops::Operator& known : ops::allOperators())
        types.insert(types.end(), known.types.begin(), known.types.end());
    std::ranges::sort(types);
    throw Error("there is no reference for the type {}; the known ones are {}", excerpt(name.operatorType),
                joined(types, ", "));
}

OperatorDump OperatorDump::open(std::span<const File> files, const DumpName& name, const Task& task) {
    OperatorDump dump{files.back().path, name, about(files.back().path.string(), [&] { return &definitionOf(name); })};
    for (const auto& [path, realName] : files) {
        const auto file = TensorFile::open(path, task, realName);
        if (file->kind != FileKind::Dump)
            throw Error("expected an operator's dump with its inputs and outputs, found {} data", nameOf(file->kind))
                .about(path.string());
        file->checkComplete();
        std::ranges::move(file->labelledWarnings(), std::back_inserter(dump.warnings));
        dump.files.merge(file->stamps());
        for (const Source& source : sourcesOf(file)) addOperand(source, dump, task);
    }
    while (!dump.inputs.empty() && !dump.inputs.back().tensor.bytes) dump.inputs.pop_back();
    return dump;
}

OperatorDump OperatorDump::open(const Path& path, const Task& task) {
    const DumpName name = dumpNameOf(path);
    std::vector<File> files{{path}};
    OperatorDump dump = open(files, name, task);
    if (name.launch == Launch::Graph || dump.inputs.empty() == dump.outputs.empty()) return dump;
    const std::optional<Path> other = otherHalfOf(path, name, dump.outputs.empty());
    if (!other) return dump;
    files.insert(dump.outputs.empty() ? files.end() : files.begin(), {*other});
    OperatorDump whole = open(files, name, task);
    return (dump.outputs.empty() ? whole.inputs.size() == dump.inputs.size()
                                 : whole.outputs.size() == dump.outputs.size())
               ? whole
               : dump;
}

void OperatorDump::checkCounts() const {
    const auto isSlice = [](const Operand& operand) { return operand.reading.part.has_value(); };
    const auto placesValues = [](const ops::Attribute& attribute) {
        return attribute.kind == ops::Attribute::Kind::Integers;
    };
    if (std::ranges::any_of(outputs, isSlice) && std::ranges::any_of(definition->attributes, placesValues))
        throw Error("it is one slice of the operator, whose attributes are those of the whole");
    // One more may be the addend of a fused Add.
    if (inputs.size() < definition->leastInputs || (!inputs.empty() && inputs.size() - 1 > definition->mostInputs)) {
        throw Error("expected the inputs of {} ({}), found {}{}", name.operatorType, translated(definition->inputNames),
                    inputs.size(), inputs.empty() ? translated("; dump with dump_mode all") : "");
    }
    if (outputs.size() < definition->leastOutputs) {
        throw Error("expected {} of {}, found {}{}",
                    counted(static_cast<int64_t>(definition->leastOutputs), "output tensor"), name.operatorType,
                    outputs.size(), outputs.empty() ? translated("; dump with dump_mode all") : "");
    }
}

std::optional<Problem> OperatorDump::signatureWarning() const {
    const ops::Signature* nearest =
        ops::nearestUnlessListed(definition->signatures, storedAs(inputs), storedAs(outputs));
    if (nearest == nullptr) return std::nullopt;
    return Problem(phrase("{} is not registered for these types and layouts; the nearest signature is {}",
                          name.operatorType, nearest->text()))
        .about(path.string());
}

std::vector<std::vector<Tensor>> OperatorDump::readingsOfInputs() const {
    constexpr size_t kMostReadings = 32;
    std::vector<std::vector<Tensor>> readings(1);
    for (const Operand& input : inputs) readings[0].push_back(input.tensor);
    for (size_t i = inputs.size(); i-- > 0;) {
        const size_t known = readings.size();
        for (const Layout& other : inputs[i].reading.alternatives) {
            for (size_t base = 0; base < known && readings.size() < kMostReadings; ++base) {
                std::vector<Tensor> reading = readings[base];
                reading[i].layout = other;
                readings.push_back(std::move(reading));
            }
        }
    }
    return readings;
}

}  // namespace tilescope
