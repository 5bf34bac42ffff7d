#pragma once

#include "core/session/option_book.h"

namespace tilescope {

struct TensorFigures {
    std::optional<double> absMax;  ///< These two are of the finite values.
    std::optional<double> deviation;
    int64_t nan = 0;
    int64_t infinities = 0;
    std::optional<Index> firstNaN;

    bool operator==(const TensorFigures&) const = default;
};

/// All tensors of a file or a folder.
struct Overview {
    struct Row {
        SourceName source;
        std::string name;
        std::string layout;  ///< Empty if its header cannot be read.
        DType dtype = DType::UInt8;
        Shape shape;
        int64_t bytes = 0;
        std::optional<TensorFigures> figures;  ///< None until it is read.
        std::string problem;

        bool operator==(const Row&) const = default;
    };

    std::vector<Row> rows;
    FileStamps files;  ///< They come with the last reply.
    Warnings warnings;
};

namespace requests {

/// Advances once the headers are read, and then as the values are.
struct TakeOverview {
    using Reply = Overview;
    Path path;
    OptionBook readings;
};

}  // namespace requests
}  // namespace tilescope
