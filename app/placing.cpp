#include "app/placing.h"

#include "core/base/text.h"

namespace tilescope {
namespace {

std::pair<Address, std::string> hostOf(const Path& text) {
    return FileStamp::of(SourceName::parse(text).path).exists() ? std::pair(Address(), text.native()) : splitHost(text);
}

Error mixError(const Address& one, const std::string& onePath, const Address& other, const std::string& otherPath) {
    if (one.isLocal()) return mixError(other, otherPath, one, onePath);
    const std::string file = otherPath.substr(0, otherPath.find("::"));
    return Error(
        "{} lies on {} and {} on {}, but all must lie on one machine. Copy one side first, as with: scp -r {} {}",
        onePath, one.host, otherPath, other.isLocal() ? "this machine" : other.host, shellWord(other.textOf(file)),
        shellWord(one.textOf("")));
}

}  // namespace

void placeSources(std::vector<SourceName>& sources, DiffOptions& options, Address& address) {
    if (!address.command.empty()) return;
    std::optional<std::pair<Address, std::string>> first;
    for (SourceName& source : sources) {
        if (isExpression(source.path)) continue;
        const auto [own, path] = hostOf(source.path);
        if (first && own != first->first) throw mixError(first->first, first->second, own, path);
        first = {own, path};
        source.path = path;
    }
    if (first) address.host = first->first.host;
    if (address.isLocal() && !address.program.empty())
        throw Error("--server names the program on another machine; give HOST:PATH or --via too");

    // The files of options lie on the same machine, whether they name it or not.
    const auto place = [&](Path& file) {
        const auto [own, path] = hostOf(file);
        if (address.isLocal() || own.isLocal()) return;
        if (own.host != address.host) throw mixError(address, first->second, own, path);
        file = path;
    };
    if (options.kernel.baseline) place(options.kernel.baseline->path);
    if (options.graph) place(*options.graph);
    if (options.map) place(*options.map);
}

}  // namespace tilescope
