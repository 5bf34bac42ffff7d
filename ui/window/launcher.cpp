#include "ui/window/launcher.h"

#include "core/session/requests.h"
#include "ui/tree/source_tree.h"

namespace tilescope::ui {

Launcher::Launcher(MainWindow& window, Order order, std::function<void(const Order&)> opened)
    : QObject(&window),
      window_(window),
      order_(std::move(order)),
      opened_(std::move(opened)),
      slot_(SourceTree::tr("Opening")) {
    window.workspace().setTolerance(order_.options.tolerance);
    window.workspace().setAttributes(order_.options.attributes, order_.options.graph);
    order_.sources.empty() ? open({}) : identify();
}

void Launcher::identify() {
    std::optional<SourceName>& baseline = order_.options.kernel.baseline;
    requests::Identify request{order_.sources};
    if (baseline) request.names.push_back(*baseline);
    slot_.ask(
        window_.workspace().session(), request,
        [this, &baseline](const std::vector<Identity>& found) {
            for (size_t side = 0; side < order_.sources.size(); ++side) order_.sources[side] = found[side].name;
            if (baseline) baseline = found.back().name;
            shareWithBaseline();
            shareOptions();
        },
        [this](const Failure& failure) {
            if (failure.isLinkLost) window_.workspace().machine().whenBack(this, [this] { identify(); });
        });
}

/// A type or a skip for both sides is for the baseline too if its file is of actual's kind.
void Launcher::shareWithBaseline() {
    KernelOptions& kernel = order_.options.kernel;
    if (!kernel.baseline) return;
    const ReadOptions& both = order_.options.both;
    const bool isAlike = kernel.baseline->path.extension() == order_.sources.front().path.extension();
    kernel.reading =
        kernel.reading.orElse(isAlike && kernel.baseline->path.has_extension() ? both : both.withoutRawOnes());
}

/// A type or a skip for both sides is for the raw one alone, and only the headers tell which that is.
void Launcher::shareOptions() {
    const DiffOptions& given = order_.options;
    const SideOptions alike{given.actual.orElse(given.both), given.expected.orElse(given.both)};
    if (order_.sources.size() != 2 || !(given.both.dtype || given.both.skip)) return open(alike);
    slot_.ask(
        window_.workspace().session(),
        requests::ShareOptions{{Wanted{order_.sources[0], given.actual}, Wanted{order_.sources[1], given.expected}},
                               given.both},
        [this](const SideOptions& shared) { open(shared); },
        // A run sorts that out pair by pair, and a page shows why a file does not open.
        [this, alike](const QString&) { open(alike); });
}

void Launcher::open(const SideOptions& options) {
    const std::vector<SourceName>& sources = order_.sources;
    for (size_t side = 0; side < sources.size(); ++side)
        window_.workspace().setOptions(sources[side], options.at(side),
                                       OptionBook::readerOf(side, sources.front(), sources.back()));
    if (order_.checks) {
        window_.workspace().setKernel({.tiling = order_.options.kernel.tiling});
        window_.openAndCheck(sources.front());
    } else {
        window_.open(sources, order_.options);
    }
    if (opened_) opened_(order_);
    setParent(nullptr);  // Its tab no longer counts as busy.
    deleteLater();
}

}  // namespace tilescope::ui
