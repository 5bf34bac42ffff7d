#pragma once

#include <variant>

#include "core/convert/target.h"
#include "core/example/faults.h"
#include "core/findings/findings.h"
#include "core/formats/writing.h"
#include "core/number/cast.h"
#include "core/session/runs.h"
#include "core/session/tensors.h"
#include "core/view/convolution.h"

namespace tilescope {

struct Parcel;

struct Exported {
    struct Tensor {
        OutputTensor written;
        SourceName place;
    };
    struct File {
        std::string name;  ///< Within a folder. Empty for the one file of any other export.
        int64_t size = 0;
    };

    std::vector<Tensor> tensors;
    CastLosses losses;
    Warnings warnings;
    /// What is left to download.
    Held<Parcel> parcel;
    std::vector<File> files;
};

namespace requests {

/// Writes all or nothing.
struct Export {
    using Reply = Exported;

    /// One tensor, all of a file, or all in and below a folder.
    struct Tensors {
        Wanted source;
        TargetOptions target;
        std::optional<std::string> extension;  ///< Of the files in an output folder.
        bool skipsUnreadable;
    };
    struct Matrix {
        Held<Convolution> convolution;
        std::vector<Held<Source>> sources;
        Layout layout;
    };
    struct PairReport {
        Held<Diagnosis> diagnosis;
        RunRequest request;
    };
    struct RunReport {
        Held<RunResult> run;
    };
    using What = std::variant<Tensors, Matrix, PairReport, RunReport>;

    What what;
    Path path;
    /// The path is on the machine that asks. The session fills in what lies there now.
    std::optional<FileStamp> download;
};

/// The next bytes of a parcel's files, which lie end to end.
struct Fetch {
    using Reply = std::string;
    Held<Parcel> parcel;
    int64_t offset = 0;
};

struct WriteExample {
    using Reply = Example;

    struct Operator {};
    struct Runs {};
    struct Fault {
        ExampleFault fault = ExampleFault::WrongC0;
        DType dtype = DType::Float16;
        Layout layout;
    };

    std::variant<Operator, Runs, Fault> what;
    std::optional<Path> folder;  ///< By default, one in the user's cache.
};

}  // namespace requests

}  // namespace tilescope
