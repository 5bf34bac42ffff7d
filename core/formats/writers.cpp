#include "core/formats/writers.h"

#include <array>

#include "core/base/text.h"
#include "core/formats/hdf5_writer.h"
#include "core/formats/npy.h"
#include "core/formats/npz.h"
#include "core/formats/safetensors.h"
#include "core/formats/table_writer.h"

namespace tilescope {
namespace {

constexpr std::array kWriters{
    Writer{".npy", writeNpy},
    Writer{".npz", writeNpz, UniqueNames::Rule::AnyText},
    Writer{".h5 .hdf5", writeHdf5, UniqueNames::Rule::Tree},
    Writer{".safetensors", writeSafetensors, UniqueNames::Rule::AnyText},
    Writer{".bin .raw", [](const Writing& writing) { writing.fillAt(0, 0); }},
    Writer{".csv", [](const Writing& writing) { writeTable(writing, ','); }},
    Writer{".tsv", [](const Writing& writing) { writeTable(writing, '\t'); }},
    Writer{".txt", [](const Writing& writing) { writeTable(writing, ' '); }},
};

}  // namespace

const Writer* findWriter(const Path& output) {
    for (const Writer& writer : kWriters) {
        if (hasExtension(output.filename().string(), writer.extensions)) return &writer;
    }
    return nullptr;
}

const Writer& writerFor(const Path& output) {
    if (const Writer* writer = findWriter(output)) return *writer;
    std::vector<std::string> known;
    for (const Writer& writer : kWriters) known.emplace_back(writer.extension());
    throw Error("expected a name that ends in one of {}, which chooses the format, or in / for a folder",
                joined(known, " "))
        .about(output.string());
}

}  // namespace tilescope
