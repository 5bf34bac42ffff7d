#include "core/check/check_dump.h"

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/file/spool.h"
#include "core/findings/padding.h"

namespace tilescope {
namespace {

using DumpOperand = OperatorDump::Operand;

/// A reference as a tensor of the dump, so that all that compares and shows sources takes it.
Source asSource(const Source& actual, const ops::Reference& reference, DType dtype, OpenBytes open) {
    const Axes axes = reference.axes.full() ? reference.axes : Axes();
    StoredArray array{.name = fmt::format("reference.{}", reference.output),
                      .shape = reference.shape,
                      .bytes = storedBytes(dtype, reference.shape.count()),
                      .recorded = {.format = Format(axes.origin()), .shape = reference.shape, .origin = axes.origin()},
                      .open = std::move(open)};
    array.setType(dtype);
    const auto file = std::make_shared<const TensorFile>(TensorFile{
        .path = actual.file->path, .stamp = actual.file->stamp, .kind = FileKind::Dump, .arrays = {std::move(array)}});
    return {file, file->arrays.data()};
}

bool hasRoomFor(const DumpOperand& actual, const ops::Reference& reference) {
    const Layout& layout = actual.tensor.layout;
    return hasOwnShape(actual.source) ? reference.shape.count() == layout.shape().count()
                                      : reference.shape.count() <= layout.storageShape().count();
}

/// All but the findings.
CheckedOutput judge(const DumpOperand& actual, const ops::Reference& reference, const CheckOptions& options,
                    const Task& task) {
    CheckedOutput result{.tolerance = options.tolerance, .variant = reference.variant, .overflow = reference.overflow};
    if (reference.isExact && !options.tolerance.rtol && !options.tolerance.atol)
        result.tolerance.rtol = result.tolerance.atol = 0;

    Diagnosis& diagnosis = result.diagnosis;
    diagnosis.a = actual.source;
    const Layout& layout = actual.tensor.layout;
    // Wrong attributes can ask for any size, which must not be computed.
    if (!hasRoomFor(actual, reference)) {
        diagnosis.b = asSource(actual.source, reference, actual.tensor.dtype, nullptr);
        diagnosis.lineup = {
            .a = actual.reading,
            .shapeMismatch = phrase("actual is {} and expected is {}", layout.shape().text(), reference.shape.text())};
        return result;
    }
    const Bytes bytes = storedFormOf(reference.values(actual.tensor.dtype), task.between(0, 0.8)).bytes;
    diagnosis.b =
        asSource(actual.source, reference, actual.tensor.dtype, [bytes](const Task&) -> const Bytes& { return bytes; });
    diagnosis.lineup = lineUp(diagnosis.a, diagnosis.b, result.tolerance, {task.cancelled});
    if (const std::optional<Pair>& pair = diagnosis.lineup.pair) {
        const Survey& surveyed = diagnosis.survey.emplace(survey(*pair, task.between(0.8, 0.9)));
        diagnosis.comparison =
            compare(*pair, surveyed, Tolerance::resolve(result.tolerance, *pair, surveyed), task.between(0.9, 1));
    }
    return result;
}

/// A check under one reading of the inputs.
struct Attempt {
    std::vector<Tensor> inputs;
    std::vector<CheckedOutput> outputs;

    /// Lower is better.
    int64_t mismatches() const {
        int64_t count = 0;
        for (const CheckedOutput& output : outputs) {
            const std::optional<Comparison>& comparison = output.diagnosis.comparison;
            if (!output.diagnosis.passes()) count += comparison ? comparison->mismatches + 1 : 4 * kMaxElements;
        }
        return count;
    }
};

Attempt attempt(const OperatorDump& dump, const ops::Call& call, const CheckOptions& options, const Task& task) {
    Attempt result{call.inputs};
    const DumpOperand* judged = nullptr;
    for (const ops::Reference& reference : dump.definition->define(call)) {
        const DumpOperand& actual = reference.input ? dump.inputs[*reference.input] : dump.outputs[reference.output];
        if (std::exchange(judged, &actual) != &actual) {
            result.outputs.push_back(judge(actual, reference, options, task));
        } else if (!result.outputs.back().diagnosis.passes()) {
            if (CheckedOutput other = judge(actual, reference, options, task); other.diagnosis.passes())
                result.outputs.back() = std::move(other);
        }
    }
    return result;
}

/// A dump does not record axis orders. A later one must do clearly better, or a real fault could tip the choice.
Attempt bestAttempt(const OperatorDump& dump, const ops::Attributes& attributes, const CheckOptions& options,
                    const Task& task) {
    ops::Call call{.attributes = attributes};
    for (const DumpOperand& output : dump.outputs) call.outputs.push_back(output.tensor);
    std::optional<Attempt> best;
    Problem refusal;
    for (std::vector<Tensor>& inputs : dump.readingsOfInputs()) {
        call.inputs = std::move(inputs);
        try {
            Attempt next = attempt(dump, call, options, task);
            if (!best || 2 * next.mismatches() < best->mismatches()) best = std::move(next);
            if (best->mismatches() == 0) break;
        } catch (const Error& error) {
            if (refusal.empty()) refusal = error.problem();
        }
    }
    if (!best) throw Error(refusal);
    return std::move(*best);
}

/// Tries every value of the flags and words that nobody gave. Numbers cannot all be tried, but none changes the batch
/// of an image.
bool couldGiveShapes(const OperatorDump& dump, const ops::AttributeTexts& given, const std::vector<Tensor>& inputs) {
    using Kind = ops::Attribute::Kind;
    bool lacksNumbers = false;
    for (const ops::Attribute& attribute : dump.definition->attributes) {
        if (given.contains(attribute.name) || !attribute.usual || !attribute.mayChangeShape) continue;
        lacksNumbers = lacksNumbers || attribute.kind == Kind::Integers;
        if (attribute.kind != Kind::Flag && attribute.kind != Kind::Word) continue;
        return std::ranges::any_of(split(attribute.form, '|'), [&](std::string_view choice) {
            ops::AttributeTexts more = given;
            more.emplace(attribute.name, choice);
            return couldGiveShapes(dump, more, inputs);
        });
    }
    ops::Call call{inputs, {}, {dump.definition->attributes, given}};
    for (const DumpOperand& output : dump.outputs) call.outputs.push_back(output.tensor);
    const auto fits = [&](const ops::Reference& reference) {
        const DumpOperand& actual = reference.input ? dump.inputs[*reference.input] : dump.outputs[reference.output];
        const Layout& layout = actual.tensor.layout;
        const bool hasOtherBatch = reference.axes.letters().starts_with('N') &&
                                   layout.axes().letters().starts_with('N') && reference.shape[0] != layout.shape()[0];
        return hasRoomFor(actual, reference) || (lacksNumbers && !hasOtherBatch);
    };
    try {
        return std::ranges::all_of(dump.definition->define(call), fits);
    } catch (const Error&) {
        return false;
    }
}

void warnOfInputs(const OperatorDump& dump, const Attempt& best, Warnings& warnings) {
    for (size_t i = 0; i < dump.inputs.size(); ++i) {
        const auto& [source, reading, tensor] = dump.inputs[i];
        const Axes& used = best.inputs[i].layout.axes();
        if (reading.alternatives.empty()) {
            std::ranges::move(warningsAbout(source.label(), reading.warnings), std::back_inserter(warnings));
        } else if (used != reading.layout.axes() || best.mismatches() > 0) {
            // A pass bears the first guess out.
            warnings.push_back(
                Problem(phrase("its axis order is not recorded; of those that fit, {} matches best", used.text()))
                    .about(source.label()));
        }
    }
}

void explain(const OperatorDump& dump, const Attempt& best, CheckedOutput& output, const std::string& attributes,
             const Task& task) {
    Diagnosis& diagnosis = output.diagnosis;

    if (!diagnosis.lineup.pair || !diagnosis.survey || !diagnosis.comparison) {
        if (!attributes.empty())
            diagnosis.lineup.shapeMismatch =
                diagnosis.lineup.shapeMismatch.so(phrase("are these the operator's attributes? {}", attributes));
        diagnosis.findings = findingsOf(diagnosis.lineup, output.tolerance, task);
        return;
    }
    if (output.overflow.empty()) {
        diagnosis.findings = findingsOf(*diagnosis.lineup.pair, *diagnosis.survey, *diagnosis.comparison, task);
    } else if (!diagnosis.passes()) {
        diagnosis.findings = {{Finding::Kind::Overflow, output.overflow}};
    }
    // A dump says how its bytes lie, so reading them otherwise is no remedy.
    for (Finding& finding : diagnosis.findings) finding.remedy.reset();
    for (size_t i = 0; i < best.inputs.size() && !diagnosis.passes(); ++i) {
        if (!best.inputs[i].bytes) continue;
        if (auto dirt = findDirtyInput(best.inputs[i], dump.inputs[i].source.array->name, task))
            diagnosis.findings.push_back(std::move(*dirt));
    }
}

}  // namespace

DumpCheck DumpCheck::of(const OperatorDump& dump, const CheckOptions& options, const Graph& graph, const Task& task,
                        Detail detail) {
    return about(dump.path.string(), [&] {
        dump.checkCounts();
        const ops::AttributeTexts given = options.attributes.textsFor(*dump.definition, dump.name, graph);
        const ops::Attributes attributes(dump.definition->attributes, given);
        Attempt best = bestAttempt(dump, attributes, options, task);
        DumpCheck check{.path = dump.path,
                        .name = dump.name,
                        .attributes = attributes.text(),

                        .warnings = dump.warnings};
        if (auto warning = dump.signatureWarning()) check.warnings.push_back(std::move(*warning));
        warnOfInputs(dump, best, check.warnings);
        for (CheckedOutput& output : best.outputs) {
            if (detail == Detail::All) explain(dump, best, output, check.attributes, {task.cancelled});
            // A check takes no read options, so advice on them would mislead.
            std::ranges::copy_if(output.diagnosis.lineup.warnings, std::back_inserter(check.warnings),
                                 [](const Problem& warning) { return !warning.remedy; });
            if (!output.variant.empty())
                check.warnings.push_back(
                    Problem(phrase("it matches only if {}", output.variant)).about(output.diagnosis.a.label()));
        }
        for (size_t i = std::max(best.outputs.size(), dump.definition->leastOutputs); i < dump.outputs.size(); ++i)
            check.warnings.push_back(
                Problem(phrase("{} has no such output, so it is not checked", dump.name.operatorType))
                    .about(dump.outputs[i].source.label()));
        check.outputs = std::move(best.outputs);
        check.mayLackAttribute = !check.telling().diagnosis.comparison && attributes.usesDefaults() &&
                                 couldGiveShapes(dump, given, best.inputs);
        return check;
    });
}

DumpCheck DumpCheck::of(const Path& path, const CheckOptions& options, const Task& task) {
    const Graph graph = Graph::read(options.graph);
    return of(OperatorDump::open(path, dumpNameOf(path), task), options, graph, task);
}

const CheckedOutput& DumpCheck::telling() const {
    const auto failing =
        std::ranges::find_if(outputs, [](const CheckedOutput& output) { return !output.diagnosis.passes(); });
    return failing == outputs.end() ? outputs.front() : *failing;
}

}  // namespace tilescope
