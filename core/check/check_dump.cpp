#include "core/check/check_dump.h"

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/check/doubt.h"
#include "core/check/mistakes.h"
#include "core/check/search.h"
#include "core/compare/alignment.h"
#include "core/compare/statistics.h"
#include "core/file/spool.h"
#include "core/findings/mends.h"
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

/// An output with what it is held to.
struct Judged {
    CheckedOutput output;
    size_t number = 0;
};

/// All but the findings.
CheckedOutput judge(const DumpOperand& actual, const ops::Reference& reference, const Standard& standard,
                    const Task& task) {
    const DType dtype = actual.tensor.dtype;
    CheckedOutput result{.tolerance = standard.toleranceFor(reference, dtype),
                         .variant = reference.variant,
                         .overflow = reference.overflow};
    Diagnosis& diagnosis = result.diagnosis;
    diagnosis.a = actual.source;
    const Layout& layout = actual.tensor.layout;
    // Wrong attributes can ask for any size, which must not be computed.
    if (hasOwnShape(actual.source) ? reference.shape.count() != layout.shape().count()
                                   : reference.shape.count() > layout.storageShape().count()) {
        diagnosis.b = asSource(actual.source, reference, dtype, nullptr);
        diagnosis.lineup = {
            .a = actual.reading,
            .shapeMismatch = phrase("actual is {} and expected is {}", layout.shape().text(), reference.shape.text())};
        return result;
    }
    const auto [values, leeway] = standard.applied(reference).stored(dtype, task.between(0, 0.8));
    const bool isRegrouped = !align(layout, reference.layout()).axes && layoutBeside(reference.layout(), layout);
    diagnosis.b = asSource(
        actual.source, isRegrouped ? ops::Reference{.shape = layout.shape(), .output = reference.output} : reference,
        dtype, [bytes = values.bytes](const Task&) -> const Bytes& { return bytes; });
    diagnosis.lineup = lineUp(diagnosis.a, diagnosis.b, result.tolerance, {task.cancelled});
    if (std::optional<Pair>& pair = diagnosis.lineup.pair) {
        const Survey& surveyed = diagnosis.survey.emplace(survey(*pair, task.between(0.8, 0.9)));
        diagnosis.comparison = compareWithLeeway(*pair, leeway, surveyed, result.tolerance, task.between(0.9, 1));
        const int64_t undefined = pair->leeway ? summarize(leeway, {task.cancelled}).statistics.plusInfinity : 0;
        if (undefined == reference.shape.count() && pair->leeway)
            throw Error("its inputs leave all of {} undefined", actual.source.array->name);
        if (undefined > 0)
            diagnosis.lineup.warnings.push_back(
                Problem(phrase("the operator leaves {} undefined, so any value passes there",
                               counted(undefined, "element")))
                    .about(actual.source.label()));
    }
    return result;
}

/// Lower is better.
int64_t mismatchesOf(const CheckedOutput& output) {
    const std::optional<Comparison>& comparison = output.diagnosis.comparison;
    if (output.diagnosis.passes()) return 0;
    return comparison ? comparison->mismatches + 1 : 4 * kMaxElements;
}

/// A whole check under one hypothesis.
struct Attempt {
    Hypothesis hypothesis;
    std::vector<Judged> outputs;

    int64_t mismatches() const {
        int64_t count = 0;
        for (const Judged& each : outputs) count += mismatchesOf(each.output);
        return count;
    }

    Judged* firstFailing() {
        const auto found =
            std::ranges::find_if(outputs, [](const Judged& each) { return !each.output.diagnosis.passes(); });
        return found == outputs.end() ? nullptr : &*found;
    }
};

bool areAlike(const Hypothesis& one, const Hypothesis& other) {
    const auto isSame = [](const Tensor& a, const Tensor& b) {
        return a.bytes == b.bytes && a.layout.axes() == b.layout.axes();
    };
    return one.call.attributes.text() == other.call.attributes.text() && one.tail.text() == other.tail.text() &&
           std::ranges::equal(one.call.inputs, other.call.inputs, isSame);
}

std::vector<Written> writtenOf(const OperatorDump& dump) {
    std::vector<Written> all;
    for (const auto& [source, reading, tensor] : dump.outputs)
        all.push_back({tensor, reading.alternatives,
                       !tensor.bytes || hasOwnShape(source) ? std::nullopt : std::optional(source)});
    return all;
}

std::vector<Hypothesis> basesOf(const OperatorDump& dump, const ops::AttributeTexts& given) {
    ops::Call call{.attributes = {dump.definition->attributes, given}};
    for (const DumpOperand& output : dump.outputs) call.outputs.push_back(output.tensor);
    std::vector<Hypothesis> bases;
    for (std::vector<Tensor>& inputs : dump.readingsOfInputs()) {
        call.inputs = std::move(inputs);
        bases.push_back({dump.definition, call});
    }
    return bases;
}

class Checker {
public:
    Checker(const OperatorDump& dump, const CheckOptions& options, const Graph& graph, const Task& task)
        : dump_(dump),
          task_(task),
          mayBeFused_(dump.name.launch == Launch::Graph && graph.mayBeFused(dump.name.operatorName)),
          bases_(basesOf(dump, options.attributes.textsFor(*dump.definition, dump.name, graph))),
          probes_(writtenOf(dump), {options.tolerance, bases_.front().call.judgedType()}) {}

    DumpCheck run(Detail detail) {
        Attempt best = bestAttempt();
        const ops::Call& call = best.hypothesis.call;
        DumpCheck check{.path = dump_.path,
                        .name = dump_.name,
                        .attributes = call.attributes.text(),
                        .found = call.attributes.found(),
                        .tail = best.hypothesis.tail.text(),
                        .areAttributesGiven = call.attributes.areAllGiven(),
                        .judgedAs = call.judgedType(),
                        .warnings = dump_.warnings};
        if (auto warning = dump_.signatureWarning()) check.warnings.push_back(std::move(*warning));
        warnOfInputs(best, check.warnings);
        Judged* const failing = best.firstFailing();
        for (Judged& each : best.outputs) {
            if (detail == Detail::All) explain(each.output, check.attributes);
            if (detail == Detail::All && &each == failing) addMistake(best.hypothesis, each);
        }
        if (detail == Detail::All && failing != nullptr)
            check.doubt = doubtOf(best.hypothesis, failing->output.diagnosis, mayBeFused_, probes_, task_);
        warnOfOutputs(best, check.warnings);
        for (Judged& each : best.outputs) check.outputs.push_back(std::move(each.output));
        return check;
    }

private:
    Attempt attempt(const Hypothesis& hypothesis) const {
        Attempt result{hypothesis};
        std::map<const DumpOperand*, size_t> places;
        for (const ops::Reference& reference : hypothesis.references()) {
            const DumpOperand& actual =
                reference.input ? dump_.inputs[*reference.input] : dump_.outputs[reference.output];
            const auto [place, isFirst] = places.emplace(&actual, result.outputs.size());
            if (isFirst) {
                result.outputs.push_back({judge(actual, reference, probes_.standard(), task_), reference.output});
            } else if (CheckedOutput& output = result.outputs[place->second].output; !output.diagnosis.passes()) {
                CheckedOutput other = judge(actual, reference, probes_.standard(), task_);
                if (2 * mismatchesOf(other) < mismatchesOf(output)) output = std::move(other);
            }
        }
        return result;
    }

    /// False if the attempt has no element that the probes could learn from.
    bool learnFrom(Attempt& attempt) {
        const Judged* failing = attempt.firstFailing();
        if (failing == nullptr || !failing->output.overflow.empty()) return false;
        const Diagnosis& diagnosis = failing->output.diagnosis;
        if (!diagnosis.comparison || !diagnosis.lineup.pair || isComplex(diagnosis.lineup.pair->a->dtype()))
            return false;
        probes_.learn(failing->number, *diagnosis.lineup.pair->a->stored(), *diagnosis.comparison);
        return true;
    }

    Hypothesis search() {
        searched_ = searchHypotheses(bases_, mayBeFused_, probes_, {task_.cancelled});
        return searched_->best;
    }

    /// A hypothesis may pass the probes and fail elsewhere. That element then becomes a probe, and the search goes on.
    Attempt bestAttempt() {
        constexpr int kMostRounds = 3;
        const ops::Operator& definition = *dump_.definition;
        const bool isPlain = definition.searches.empty() &&
                             dump_.inputs.size() <=
                                 (definition.optionalInputs.empty() ? definition.mostInputs : definition.leastInputs) &&
                             bases_.size() == 1;
        Attempt best = attempt(isPlain ? bases_.front() : search());
        for (int round = 0;
             learnFrom(best) && round < kMostRounds && (!searched_ || (searched_->fit && searched_->fit->passes()));
             ++round) {
            const Hypothesis next = search();
            if (areAlike(next, best.hypothesis)) break;
            Attempt other = attempt(next);
            if (2 * other.mismatches() < best.mismatches()) {
                best = std::move(other);
            } else {
                learnFrom(other);
            }
        }
        return best;
    }

    void explain(CheckedOutput& output, const std::string& attributes) const {
        const Task task{task_.cancelled};
        Diagnosis& diagnosis = output.diagnosis;
        if (!diagnosis.lineup.pair || !diagnosis.survey || !diagnosis.comparison) {
            if (!attributes.empty())
                diagnosis.lineup.shapeMismatch =
                    diagnosis.lineup.shapeMismatch.so(phrase("are these the operator's attributes? {}", attributes));
            diagnosis.findings = findingsOf(diagnosis.lineup, output.tolerance, task);
            dropMends(diagnosis.findings);
            return;
        }
        if (output.overflow.empty()) {
            diagnosis.findings = findingsOf(*diagnosis.lineup.pair, *diagnosis.survey, *diagnosis.comparison, task);
        } else if (!diagnosis.passes()) {
            diagnosis.findings = {{Finding::Kind::Overflow, output.overflow}};
        }
        // A dump says how its bytes lie, so reading them otherwise is no remedy.
        dropMends(diagnosis.findings);
        for (const DumpOperand& input : dump_.inputs) {
            if (diagnosis.passes() || !input.tensor.bytes) continue;
            if (auto dirt = findDirtyInput(input.tensor, input.source.array->name, task))
                diagnosis.findings.insert(std::ranges::find_if(diagnosis.findings, &Finding::isClue), std::move(*dirt));
        }
    }

    void addMistake(const Hypothesis& hypothesis, Judged& failing) {
        Diagnosis& diagnosis = failing.output.diagnosis;
        const Failure failure{
            dump_.name.operatorType, failing.number,
            diagnosis.lineup.pair ? *diagnosis.lineup.pair->a->stored() : dump_.outputs[failing.number].tensor,
            diagnosis.comparison ? &*diagnosis.comparison : nullptr};
        if (!failing.output.overflow.empty() || isComplex(failure.actual.dtype)) return;
        std::optional<Finding> mistake = findMistake(hypothesis, failure, probes_, task_);
        if (!mistake && searched_ && !areAlike(searched_->closest, hypothesis))
            mistake = findMistake(searched_->closest, failure, probes_, task_);
        if (mistake) putFirst(std::move(*mistake), diagnosis.findings);
    }

    void warnOfInputs(const Attempt& best, Warnings& warnings) const {
        std::vector<Tensor> used = best.hypothesis.call.inputs;
        used.push_back(best.hypothesis.tail.addend);
        for (const auto& [source, reading, tensor] : dump_.inputs) {
            const auto found = std::ranges::find(used, tensor.bytes, &Tensor::bytes);
            if (reading.alternatives.empty()) {
                std::ranges::move(warningsAbout(source.label(), reading.warnings), std::back_inserter(warnings));
            } else if (found != used.end() &&
                       (found->layout.axes() != reading.layout.axes() || best.mismatches() > 0)) {
                // A pass bears the first guess out.
                warnings.push_back(Problem(phrase("its axis order is not recorded; of those that fit, {} matches best",
                                                  found->layout.axes().text()))
                                       .about(source.label()));
            }
        }
    }

    void warnOfOutputs(const Attempt& best, Warnings& warnings) const {
        if (const ops::Tail& tail = best.hypothesis.tail; !tail.empty())
            warnings.push_back(
                Problem(phrase("it is taken to be fused with {}", tail.text())).about(dump_.path.string()));
        for (const auto& [output, number] : best.outputs) {
            // A check takes no read options, so advice on them would mislead.
            std::ranges::copy_if(output.diagnosis.lineup.warnings, std::back_inserter(warnings),
                                 [](const Problem& warning) { return !warning.remedy; });
            if (!output.variant.empty())
                warnings.push_back(Problem(output.diagnosis.passes() ? phrase("it matches only if {}", output.variant)
                                                                     : phrase("it comes closest if {}", output.variant))
                                       .about(output.diagnosis.a.label()));
        }
        for (size_t number = dump_.definition->leastOutputs; number < dump_.outputs.size(); ++number) {
            if (std::ranges::count(best.outputs, number, &Judged::number) > 0 ||
                dump_.outputs[number].tensor.shape().count() <= 1)
                continue;
            warnings.push_back(
                Problem(phrase("the reference of {} has no such output, so it is not checked", dump_.name.operatorType))
                    .about(dump_.outputs[number].source.label()));
        }
    }

    const OperatorDump& dump_;
    const Task& task_;
    bool mayBeFused_;
    std::vector<Hypothesis> bases_;
    Probes probes_;
    std::optional<Searched> searched_;
};

}  // namespace

DumpCheck DumpCheck::of(const OperatorDump& dump, const CheckOptions& options, const Graph& graph, const Task& task,
                        Detail detail) {
    return about(dump.path.string(), [&] {
        dump.checkCounts();
        return Checker(dump, options, graph, task).run(detail);
    });
}

DumpCheck DumpCheck::of(const Path& path, const CheckOptions& options, const Task& task) {
    const Graph graph = Graph::read(options.graph);
    return of(OperatorDump::open(path, task), options, graph, task);
}

const CheckedOutput& DumpCheck::telling() const {
    const auto failing =
        std::ranges::find_if(outputs, [](const CheckedOutput& output) { return !output.diagnosis.passes(); });
    return failing == outputs.end() ? outputs.front() : *failing;
}

}  // namespace tilescope
