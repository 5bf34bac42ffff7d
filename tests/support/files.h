#pragma once

#include "core/io/reading.h"
#include "tests/support/expect.h"

namespace tilescope::test {

/// For tests that write files and read them back.
class FileTest : public testing::Test {
protected:
    static std::vector<double> read(const Path& path, const std::string& name = "", const ReadOptions& options = {}) {
        return valuesOf(openTensor(path, name, options));
    }
    static std::string refusal(const Path& path, const std::string& name = "", const ReadOptions& options = {}) {
        return errorOf([&] { read(path, name, options); });
    }
    static std::vector<std::string> warningsOf(const Path& path, const std::string& name = "") {
        return textsOf(interpret(Source::open({path, name})).warnings);
    }
    static std::vector<std::string> namesIn(const Path& path) {
        const auto file = TensorFile::open(path);
        std::vector<std::string> names;
        for (const StoredArray& array : file->arrays) names.push_back(array.name);
        return names;
    }
    std::string python(const std::string& script) const { return runPython(script, scratch.path()); }
    Outcome cli(const std::string& arguments) const { return runShell("tilescope-cli " + arguments, scratch.path()); }

    Scratch scratch;
};

}  // namespace tilescope::test
