#include "tests/support/fixtures.h"

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "core/base/text.h"
#include "core/convert/gather.h"
#include "core/formats/dump_writer.h"
#include "core/formats/npy.h"
#include "core/io/reading.h"
#include "core/number/cast.h"
#include "tests/support/oracle.h"

namespace tilescope::test {

Scratch::Scratch(const Path& under) {
    std::string name = under / "tilescope-test-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) throw Error("cannot make a folder in {}", under.string());
    path_ = name;
}

Scratch::~Scratch() {
    std::error_code ignored;
    remove_all(path_, ignored);
}

std::vector<std::string> Scratch::names() const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(path_)) names.push_back(entry.path().filename());
    std::ranges::sort(names);
    return names;
}

Path Scratch::write(const std::string& name, std::string_view contents) const {
    Path path = path_ / name;
    create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << contents;
    return path;
}

Path Scratch::npy(const std::string& name, const Tensor& tensor) const {
    Warnings notes;
    return write(name, npyHeader(tensor.dtype, tensor.layout.storageShape(), notes) + storageOf(tensor));
}

Path Scratch::dump(const std::string& name, const std::vector<Tensor>& inputs,
                   const std::vector<Tensor>& outputs) const {
    return write(name, encodeDump("op", inputs, outputs));
}

std::string contentsOf(const Path& path) {
    std::ostringstream contents;
    contents << std::ifstream(path, std::ios::binary).rdbuf();
    return contents.str();
}

std::string storageOf(const Tensor& tensor) {
    std::string bytes(storedBytes(tensor.dtype, tensor.layout.storageShape().count()), '\0');
    tensor.bytes->read(0, std::as_writable_bytes(std::span(bytes)));
    return bytes;
}

ByteList randomBytes(std::mt19937& random, int64_t count) {
    ByteList bytes(count);
    for (std::byte& byte : bytes) byte = static_cast<std::byte>(random());
    return bytes;
}

Layout layoutOf(std::string_view format, const Shape& shape, std::string_view origin, const TileChoice& tiles) {
    const Format parsed = Format::parse(format);
    return {parsed, shape, Axes(origin.empty() ? parsed->home : parseOrigin(origin), shape.rank()),
            tiles.resolve(parsed, DType::Float16)};
}

Tensor tensorOf(DType dtype, const Layout& layout, const ValueAt& valueAt, std::byte filler) {
    const int64_t count = layout.shape().count();
    std::vector<double> values(count);
    for (int64_t i = 0; i < count; ++i) values[i] = valueAt(layout.shape().indexAt(i));
    ByteList cells(count * cellBytes(dtype));
    castCells(DType::Float64, reinterpret_cast<const std::byte*>(values.data()), dtype, cells.data(), count);
    const ByteList storage = oracle::pack(layout, cells, cellBytes(dtype), filler);
    return {dtype, layout, std::make_shared<MemoryBytes>(bitsOf(dtype) == 4 ? oracle::packNibbles(storage) : storage)};
}

Tensor tensorOf(DType dtype, const std::vector<double>& values) {
    return tensorOf(dtype, Layout::plain({std::ssize(values)}), [&](const Index& at) { return values[at[0]]; });
}

ValueAt rampOver(const Shape& shape) {
    return [shape](const Index& at) { return static_cast<double>(shape.offsetOf(at)); };
}

std::vector<double> valuesOf(const Tensor& tensor) {
    std::vector<double> values(tensor.shape().count());
    decode(tensor.dtype, gatherBox(tensor, wholeBox(tensor.shape())).data(), values);
    return values;
}

ReadOptions optionsOf(const std::vector<std::pair<std::string, std::string>>& texts) {
    ReadOptions options;
    for (const auto& [name, text] : texts) options.set(name, text);
    return options;
}

Tensor openTensor(const Path& path, const std::string& name, const ReadOptions& options) {
    const Source source = Source::open({path, name}, options);
    return load(source, interpret(source));
}

Outcome runShell(const std::string& command, const Path& folder) {
    const Scratch streams;
    const std::string line = fmt::format("cd {} && PATH={}:$PATH && ({}) >{} 2>{}", shellWord(folder.string()),
                                         shellWord(Path(TILESCOPE_CLI).parent_path().string()), command,
                                         shellWord((streams / "out").string()), shellWord((streams / "err").string()));
    const int status = std::system(line.c_str());
    return {WEXITSTATUS(status), contentsOf(streams / "out"), contentsOf(streams / "err")};
}

std::string runPython(const std::string& script, const Path& folder) {
    const Outcome outcome = runShell("/usr/bin/python3 -c " + shellWord("import numpy as np\n" + script), folder);
    if (outcome.status != 0) throw std::runtime_error(outcome.err);
    return outcome.out;
}

Path sample(const std::string& name) {
    return Path(TILESCOPE_TEST_DATA) / "samples" / name;
}

std::string errorOf(const std::function<void()>& work) {
    try {
        work();
        return {};
    } catch (const Error& error) {
        return error.what();
    }
}

}  // namespace tilescope::test
