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
    const FileStamp stamp = FileStamp::of(path);
    std::unique_lock lock(mutex);
    std::erase_if(open, [](const auto& entry) { return entry.second.expired(); });
    if (auto file = open[path].lock(); file && file->stamp == stamp) return file;
    lock.unlock();
    auto file = TensorFile::open(path, task);
    lock.lock();
    open[path] = file;
    return file;
}

}  // namespace

ReadOptions OptionBook::find(const SourceName& name) const {
    if (options_.contains(name)) return options_.at(name);
    for (Path path = name.path; path.has_relative_path(); path = path.parent_path()) {
        if (options_.contains({path, ""})) return options_.at({path, ""});
    }
    return {};
}

Source OptionBook::open(const SourceName& name, const Task& task) const {
    Source source{openShared(name.path, task)};
    source.array = name.tensor.empty() ? &source.file->principal() : &source.file->find(name.tensor);
    source.options = find(source.name());
    return source;
}

bool Workspace::selectedIsGolden() const {
    const auto own = DumpName::parse(selected_.path.filename().string());
    const auto other = DumpName::parse(partner_.path.filename().string());
    return !isFromRun_ && own && own->isGolden() && other && !other->isGolden();
}

void Workspace::choose(const SourceName& selected, const SourceName& partner) {
    if (selected == selected_ && partner == partner_) return;
    selected_ = selected;
    partner_ = partner;
    isFromRun_ = false;
    const auto dump = DumpName::parse(selected.path.filename().string());
    isChecking_ = isChecking_ && partner.path.empty() && dump && !dump->isGolden();
    carried_.reset();
    Q_EMIT changed();
}

void Workspace::choose(const RunPair& pair) {
    selected_ = pair.actual ? *pair.actual : pair.expected.value();
    partner_ = pair.actual ? pair.expected.value_or(SourceName()) : SourceName();
    isFromRun_ = true;
    isChecking_ = false;
    carried_ = pair.carried;
    if (pair.options) {
        options_.set(selected_, pair.options->first);
        options_.set(partner_, pair.options->second);
    }
    Q_EMIT changed();
}

void Workspace::check(const SourceName& dump) {
    if (isChecking_ && dump == selected_) return;
    selected_ = dump;
    partner_ = {};
    isChecking_ = true;
    carried_.reset();
    Q_EMIT changed();
}

void Workspace::setCheckOptions(const CheckOptions& options) {
    checkOptions_ = options;
    Q_EMIT checkOptionsChanged();
    Q_EMIT changed();
}

void Workspace::setOptions(const SourceName& name, const ReadOptions& options) {
    options_.set(name, options);
    Q_EMIT changed();
}

QString shortName(const SourceName& name) {
    const auto dump = DumpName::parse(name.path.filename().string());
    QString text = dump ? qs(dump->operatorName) : pathText(name.path.filename());
    if (dump && dump->port) text += " · " + qs(dump->port->name);
    return name.tensor.empty() ? text : text + " · " + qs(name.tensor);
}

}  // namespace tilescope::ui
