#include "ui/state/workspace.h"

#include "core/formats/dump_name.h"
#include "ui/support/text.h"

namespace tilescope::ui {

Workspace::Workspace(MachinePtr machine, Document document)
    : machine_(std::move(machine)), document_(std::move(document)) {
    connect(machine_.get(), &Machine::reconnected, this, &Workspace::changed);
}

Wanted Workspace::wanted(const SourceName& name, OptionBook::Reader reader) const {
    return {name, {}, document_.readings.about(name.path), reader};
}

bool Workspace::selectedIsGolden() const {
    const auto own = DumpName::parse(document_.selected.path.filename().string());
    const auto other = DumpName::parse(document_.partner.path.filename().string());
    return !fromRun_ && own && own->isGolden() && other && !other->isGolden();
}

void Workspace::choose(const SourceName& selected, const SourceName& partner) {
    if (selected == document_.selected && partner == document_.partner) return;
    if (selected != document_.selected) document_.overview.reset();
    document_.selected = selected;
    document_.partner = partner;

    const auto dump = DumpName::parse(selected.path.filename().string());
    document_.isChecking = document_.isChecking && partner.path.empty() && dump && !dump->isGolden();
    fromRun_.reset();
    Q_EMIT changed();
}

void Workspace::choose(const RunPairShown& shown) {
    const RunPair& pair = shown.pair();
    const auto [actual, expected] = shown.result->sourcesOf(pair);
    document_.selected = actual ? *actual : expected.value_or(SourceName());
    document_.partner = actual ? expected.value_or(SourceName()) : SourceName();
    fromRun_ = shown;
    document_.isChecking = false;
    if (pair.details && pair.details->options) {
        document_.readings.set(document_.selected, pair.details->options->first);
        document_.readings.set(document_.partner, pair.details->options->second);
    }
    Q_EMIT changed();
}

void Workspace::check(const SourceName& dump) {
    if (document_.isChecking && dump == document_.selected) return;
    document_.selected = dump;
    document_.partner = {};
    document_.isChecking = true;
    fromRun_.reset();
    Q_EMIT changed();
}

void Workspace::setAttributes(const AttributeBook& attributes, const std::optional<Path>& graph) {
    document_.attributes = attributes;
    document_.graph = graph;
    Q_EMIT attributesChanged();
    Q_EMIT changed();
}

void Workspace::setTolerance(const ToleranceOptions& tolerance) {
    document_.tolerance = tolerance;
    Q_EMIT toleranceChanged();
}

void Workspace::setKernel(const KernelOptions& kernel) {
    document_.kernel = kernel;
    Q_EMIT kernelChanged();
}

void Workspace::setTarget(const TargetOptions& target) {
    document_.target = target;
    Q_EMIT targetChanged();
}

void Workspace::setOverview(const std::optional<Path>& path) {
    document_.overview = path;
    Q_EMIT overviewChanged();
}

void Workspace::restore(const Document& other) {
    const auto take = [&](auto member) { return std::exchange(document_.*member, other.*member) != other.*member; };
    const bool hasOtherAttributes =
        std::exchange(document_.attributes, other.attributes).texts() != other.attributes.texts();
    const std::array choices{take(&Document::selected), take(&Document::partner), take(&Document::isChecking)};
    const bool choosesAnew = std::ranges::count(choices, true) > 0;
    if (choosesAnew) fromRun_.reset();
    const bool checksAnew = take(&Document::graph) || hasOtherAttributes;
    const bool reopens = take(&Document::readings) || choosesAnew || checksAnew;

    if (take(&Document::overview)) Q_EMIT overviewChanged();
    if (take(&Document::target)) Q_EMIT targetChanged();
    if (take(&Document::tolerance)) Q_EMIT toleranceChanged();
    if (take(&Document::kernel)) Q_EMIT kernelChanged();
    if (checksAnew) Q_EMIT attributesChanged();
    if (reopens) Q_EMIT changed();
    Q_EMIT restored(other, reopens);
}

void Workspace::setOptions(const SourceName& name, const ReadOptions& options, OptionBook::Reader reader) {
    document_.readings.set(name, options, reader);
    Q_EMIT changed();
}

QString shortName(const SourceName& name) {
    if (name.path.native().starts_with('=')) return pathText(name.path);
    const auto dump = DumpName::parse(name.path.filename().string());
    QString text = dump ? qs(dump->operatorName) : pathText(name.path.filename());
    if (dump && dump->port) text += " · " + qs(dump->port->name);
    return name.tensor.empty() ? text : text + " · " + qs(name.tensor);
}

}  // namespace tilescope::ui
