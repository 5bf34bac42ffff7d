#pragma once

#include <functional>
#include <random>

#include "core/convert/array_views.h"
#include "core/io/source.h"

namespace tilescope::test {

using ByteList = std::vector<std::byte>;
using ValueAt = std::function<double(const Index&)>;

/// A folder that goes with the object.
class Scratch {
public:
    explicit Scratch(const Path& under = std::filesystem::temp_directory_path());
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    const Path& path() const { return path_; }
    Path operator/(const std::string& name) const { return path_ / name; }
    std::vector<std::string> names() const;

    /// Each writes in place, making folders as needed, and returns the path.
    Path write(const std::string& name, std::string_view contents) const;
    /// The tensor's storage as an array of its storage shape.
    Path npy(const std::string& name, const Tensor& tensor) const;
    Path dump(const std::string& name, const std::vector<Tensor>& inputs, const std::vector<Tensor>& outputs) const;

private:
    Path path_;
};

std::string contentsOf(const Path& path);
std::string storageOf(const Tensor& tensor);
ByteList randomBytes(std::mt19937& random, int64_t count);

/// An origin of "" is the format's own.
Layout layoutOf(std::string_view format, const Shape& shape, std::string_view origin = "",
                const TileChoice& tiles = {});
/// Laid out by the oracle.
Tensor tensorOf(DType dtype, const Layout& layout, const ValueAt& valueAt, std::byte filler = {});
/// A plain vector.
Tensor tensorOf(DType dtype, const std::vector<double>& values);
/// Each element's row-major number.
ValueAt rampOver(const Shape& shape);
/// In logical order.
std::vector<double> valuesOf(const Tensor& tensor);
inline std::vector<double> valuesOf(const Array& array) {
    return valuesIn(array, wholeBox(array.shape()));
}

/// Options as the command line takes them: {{"layout", "NZ"}, {"shape", "2,3"}}.
ReadOptions optionsOf(const std::vector<std::pair<std::string, std::string>>& texts);
Tensor openTensor(const Path& path, const std::string& name = "", const ReadOptions& options = {});

struct Outcome {
    int status;
    std::string out;
    std::string err;
};
Outcome runShell(const std::string& command, const Path& folder);

/// Runs a script with Debian's Python, which has NumPy as np. Throws if it fails, and returns what it prints.
std::string runPython(const std::string& script, const Path& folder);
/// A file of tests/data/samples.
Path sample(const std::string& name);

/// The message of the Error that `work` throws; empty if it throws none.
std::string errorOf(const std::function<void()>& work);

}  // namespace tilescope::test
