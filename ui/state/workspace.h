#pragma once

#include <QObject>
#include <set>

#include "core/session/document.h"
#include "core/session/runs.h"
#include "core/session/tensors.h"
#include "ui/state/machine.h"

namespace tilescope::ui {

/// A pair as the verdict on its run has seen it.
struct RunPairShown {
    std::shared_ptr<const RunResult> result;
    PairOfRun held;

    const RunPair& pair() const { return result->pairs[held.number]; }
};

/// Owns a window's Document, and tells the widgets of each change to it.
class Workspace : public QObject {
    Q_OBJECT

public:
    explicit Workspace(MachinePtr machine = std::make_shared<Machine>(), Document document = {});

    Machine& machine() const { return *machine_; }
    const SessionPtr& session() const { return machine_->session(); }
    const Document& document() const { return document_; }
    /// For the parts that only one widget shows, such as a zoom. Nobody hears of a change to those.
    Document& notes() { return document_; }

    const SourceName& selected() const { return document_.selected; }
    const SourceName& partner() const { return document_.partner; }
    /// The same two by their roles. A golden is the expected one beside a dump, whichever of them is selected.
    const SourceName& actual() const { return selectedIsGolden() ? partner() : selected(); }
    const SourceName& expected() const { return selectedIsGolden() ? selected() : partner(); }
    const std::optional<RunPairShown>& fromRun() const { return fromRun_; }
    bool isChecking() const { return document_.isChecking; }
    CheckOptions checkOptions() const { return {document_.attributes, document_.graph, document_.tolerance}; }
    /// With what the user has said about it.
    Wanted wanted(const SourceName& name, OptionBook::Reader reader = OptionBook::Reader::Usual) const;

    /// Goes on checking from dump to dump, until one gets a partner.
    void check(const SourceName& dump);
    void choose(const SourceName& selected, const SourceName& partner);
    /// As a comparison of runs has read it and judged it.
    void choose(const RunPairShown& shown);
    void setOptions(const SourceName& name, const ReadOptions& options,
                    OptionBook::Reader reader = OptionBook::Reader::Usual);
    void setAttributes(const AttributeBook& attributes, const std::optional<Path>& graph);
    void setTolerance(const ToleranceOptions& tolerance);
    void setKernel(const KernelOptions& kernel);
    void setTarget(const TargetOptions& target);
    void setOverview(const std::optional<Path>& path);
    /// Takes over all of another document but its roots and its run.
    void restore(const Document& other);
    /// True only the first time for each file.
    bool meets(const Path& raw) { return met_.insert(raw).second; }

signals:
    /// What is chosen must be opened again.
    void changed();
    void attributesChanged();
    void toleranceChanged();
    void kernelChanged();
    void targetChanged();
    void overviewChanged();
    /// After the other signals, for the parts that only one widget shows.
    void restored(const tilescope::Document& other, bool reopens);

private:
    bool selectedIsGolden() const;

    MachinePtr machine_;
    Document document_;
    std::optional<RunPairShown> fromRun_;
    std::set<Path> met_;
};

/// "conv1 · output.0": short enough for a title.
QString shortName(const SourceName& name);

}  // namespace tilescope::ui
