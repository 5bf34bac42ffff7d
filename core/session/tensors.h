#pragma once

#include "core/compare/statistics.h"
#include "core/convert/array.h"
#include "core/io/reading.h"
#include "core/session/held.h"
#include "core/session/option_book.h"
#include "core/view/command_line.h"
#include "core/view/picture.h"

namespace tilescope {

/// A source that is yet to be opened.
struct Wanted {
    SourceName name;
    ReadOptions options;
    /// The window gives this in place of `options`. A file of several tensors then stands for its principal one.
    std::optional<OptionBook> book;
    OptionBook::Reader reader = OptionBook::Reader::Usual;
};

/// A source whose header has been read.
struct SourceFacts {
    Held<Source> held;
    SourceName name;
    ReadOptions options;
    ReadOptions recorded;  ///< What its file says.
    std::string arrayName;
    FileStamp stamp;
    bool isRaw = false;
    bool hasSiblings = false;

    SourceWords words() const { return {name, options}; }
};

/// A tensor whose values can be asked for.
struct TensorFacts {
    DType dtype = DType::UInt8;
    Layout layout;
    Held<Array> elements;  ///< None for one that does not exist yet, such as a target.
    std::optional<int64_t> fileOffset;
    bool isComputed = false;

    const Shape& shape() const { return layout.shape(); }
};

using Summaries = std::vector<std::shared_ptr<const Summary>>;

/// As far as opening got.
struct OpenedTensor {
    FileStamps files;
    std::optional<SourceFacts> source;
    std::optional<Reading> reading;
    std::optional<TensorFacts> stored;
    std::optional<TensorFacts> tensor;  ///< After the view.
    Summaries summaries;                ///< Only of a small one.
    Warnings warnings;
    Problem problem;
};

struct GuessedReading {
    DType dtype = DType::UInt8;
    Layout layout;
    ReadOptions options;
    double score = 0;
    bool tiesWithBest = false;
    std::optional<double> matching;
    std::string reason;
    Picture thumbnail;
};

struct Guesses {
    SourceName source;
    std::vector<GuessedReading> readings;  ///< The best first.
    bool hasReference = false;
    Warnings warnings;
};

/// What `info` prints.
struct Inventory {
    std::string output;  ///< Text or JSON. Empty if it came to nothing.
    Warnings warnings;
    Problem problem;
};

namespace requests {

struct OpenTensor {
    using Reply = OpenedTensor;
    Wanted source;
};

struct Summarise {
    using Reply = std::shared_ptr<const Summary>;
    Held<Array> elements;
};

/// Whether the source's bytes can be read with these options.
struct TryReading {
    using Reply = bool;
    Held<Source> source;
    ReadOptions options;
};

/// Why the view or the names of these options do not fit the stored tensor. Empty if they do.
struct TryView {
    using Reply = Problem;
    Held<Source> source;
    Held<Array> stored;
    ReadOptions options;
};

struct GuessReadings {
    using Reply = Guesses;
    Wanted source;
    std::optional<Wanted> like;
    /// Asks for readings to pick from, with thumbnails on this colour. `like` then counts only if it is of use, and a
    /// source that is not raw gets the axis orders that fit it.
    std::optional<Argb> background;
};

/// Every tensor of a file or a folder.
struct TakeInventory {
    using Reply = Inventory;
    Wanted source;
    bool withStatistics = false;
    bool asJson = false;
};

}  // namespace requests

}  // namespace tilescope
