#include "ui/state/workspace.h"

#include <mutex>

#include "core/formats/dump_name.h"
#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

/// Stepping through the tensors of one file must not list it again each time.
std::shared_ptr<const TensorFile> openShared(const Path& path, const Task& task) {
    static std::mutex mutex;
    static std::map<Path, std::weak_ptr<const TensorFile>> open;

    std::unique_lock lock(mutex);
    std::erase_if(open, [](const auto& entry) { return entry.second.expired(); });
    if (auto file = open[path].lock(); file && areCurrent(file->stamps())) return file;
    lock.unlock();
    auto file = openListing(path, task);
    lock.lock();
    open[path] = file;
    return file;
}

}  // namespace

ReadOptions OptionBook::find(const SourceName& name, Reader reader) const {
    if (options_.contains({reader, name})) return options_.at({reader, name});
    for (Path path = name.path; path.has_relative_path(); path = path.parent_path()) {
        if (const auto found = options_.find({reader, {path, ""}}); found != options_.end()) return found->second;
    }
    if (reader == Reader::Usual) return {};
    ReadOptions usual = find(name);
    usual.view.reset();
    usual.axes.reset();
    return usual;
}

Source OptionBook::open(const SourceName& name, const Task& task, Reader reader) const {
    Source source{openShared(name.path, task)};
    source.array = name.tensor.empty() ? &source.file->principal() : &source.file->find(name.tensor);
    source.options = find(source.name(), reader);
    return source;
}

bool Workspace::selectedIsGolden() const {
    const auto own = DumpName::parse(state_.selected.path.filename().string());
    const auto other = DumpName::parse(state_.partner.path.filename().string());
    return !state_.fromRun && own && own->isGolden() && other && !other->isGolden();
}

void Workspace::restore(const State& state) {
    state_ = state;
    Q_EMIT changed();
}

void Workspace::choose(const SourceName& selected, const SourceName& partner) {
    if (selected == state_.selected && partner == state_.partner) return;
    state_.selected = selected;
    state_.partner = partner;

    const auto dump = DumpName::parse(selected.path.filename().string());
    state_.isChecking = state_.isChecking && partner.path.empty() && dump && !dump->isGolden();
    state_.fromRun.reset();
    Q_EMIT changed();
}

void Workspace::choose(const RunPairShown& shown) {
    const RunPair& pair = shown.pair();
    const auto [actual, expected] = shown.result->sourcesOf(pair);
    state_.selected = actual ? *actual : expected.value();
    state_.partner = actual ? expected.value_or(SourceName()) : SourceName();
    state_.fromRun = shown;
    state_.isChecking = false;
    if (pair.details && pair.details->options) {
        state_.options.set(state_.selected, pair.details->options->first);
        state_.options.set(state_.partner, pair.details->options->second);
    }
    Q_EMIT changed();
}

void Workspace::check(const SourceName& dump) {
    if (state_.isChecking && dump == state_.selected) return;
    state_.selected = dump;
    state_.partner = {};
    state_.isChecking = true;
    state_.fromRun.reset();
    Q_EMIT changed();
}

void Workspace::setCheckOptions(const CheckOptions& options) {
    state_.checkOptions = options;
    Q_EMIT checkOptionsChanged();
    Q_EMIT changed();
}

void Workspace::setOptions(const SourceName& name, const ReadOptions& options, OptionBook::Reader reader) {
    state_.options.set(name, options, reader);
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
