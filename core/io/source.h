#pragma once

#include "core/expression/expression.h"
#include "core/formats/tensor_file.h"

namespace tilescope {

/// `PATH`, `PATH::NAME` or `=EXPRESSION`.
struct SourceName {
    Path path;
    std::string tensor;

    /// An existing path wins; else the text splits at the first "::" whose left part is a file.
    static SourceName parse(const std::string& text);
    std::string text() const;

    bool operator==(const SourceName&) const = default;
    bool operator<(const SourceName& other) const {
        return std::tie(path, tensor) < std::tie(other.path, other.tensor);
    }
};

/// What the user says about a tensor. It wins over what the file says.
struct ReadOptions {
    std::optional<Format> format;
    std::optional<Origin> origin;
    std::optional<Shape> shape;
    std::optional<DType> dtype;
    TileChoice tiles;
    std::optional<int64_t> skip;
    std::optional<Expression> view;  ///< Acts on the tensor that the others give.
    std::optional<Axes> axes;        ///< Of the view's result.

    /// Those that read bytes in this layout, whatever their file says.
    static ReadOptions of(const Layout& layout);

    /// Fills the gaps from `other`.
    ReadOptions orElse(const ReadOptions& other) const;
    /// Without the type and the skip, which say how to read raw bytes.
    ReadOptions withoutRawOnes() const;
    /// Only those that say how the stored tensor is read.
    ReadOptions withoutView() const;
    /// With one more step in the view, such as "[:3]".
    ReadOptions then(std::string_view step) const;
    /// Sets the option called `name`, one of kNames, from its text.
    void set(std::string_view name, std::string_view text);
    /// The options that are set, as names and texts that set() reads back.
    std::vector<std::pair<std::string, std::string>> texts() const;

    static constexpr std::array kNames{"layout", "origin", "shape", "dtype", "c0",
                                       "m0",     "groups", "skip",  "view",  "axes"};
    bool operator==(const ReadOptions&) const = default;
};

/// One tensor of an open file, with what the user says about it.
struct Source {
    std::shared_ptr<const TensorFile> file;
    const StoredArray* array = nullptr;
    ReadOptions options;

    static Source open(const SourceName& name, ReadOptions options = {}, const Task& task = {});
    SourceName name() const;
    std::string label() const { return name().text(); }
    /// Of all files that reading it touches, those that its view loads too.
    FileStamps stamps() const;
    /// Nothing says what its bytes are, not even its name.
    bool raw() const { return file->kind == FileKind::Raw && !array->dtype; }
};

/// The table of contents of a file, or the one tensor of an expression or a loan.
std::shared_ptr<const TensorFile> openListing(const Path& path, const Task& task = {});

/// All of a file's tensors.
std::vector<Source> sourcesOf(const std::shared_ptr<const TensorFile>& file, const ReadOptions& options = {});

/// Adds the options that were given for both sides of a diff to each side's own. Where only one side is raw, the type
/// and the skip are for that side alone.
void shareOptions(const ReadOptions& both, Source& a, Source& b);

}  // namespace tilescope
