#include "core/formats/hdf5_isolation.h"

#include <nlohmann/json.hpp>

#include "core/base/language.h"
#include "core/formats/hdf5_helper.h"
#include "core/formats/hdf5_lzf.h"

namespace tilescope::h5 {
namespace {

using nlohmann::json;

/// Under the library's lock.
Path& helperProgram() {
#ifdef TILESCOPE_HDF5_HELPER
    static Path program = TILESCOPE_HDF5_HELPER;
#else
    static Path program;
#endif
    return program;
}

void runErrand(const std::string& bytes, const ChildProcess::Line& line) {
    ChildProcess::Line::allow(kTimeForOneCall);
    registerLzf();
    const json order = json::from_msgpack(bytes);
    if (!order[2].empty()) setPhrasebook(order[2]);
    (order[0] == Errand::List ? listInChild : unpackInChild)(order[1], line);
}

}  // namespace

void useHelper(const Path& program) {
    const auto held = lock();
    helperProgram() = program;
}

void serveAsHelper() {
    const auto held = lock();
    ChildProcess::serve(runErrand);
}

std::unique_ptr<ChildProcess> isolated(Errand errand, const json& order) {
    // The lock makes sure that no other thread is inside the library when the process is copied.
    const auto held = lock();
    const bool copied = helperProgram().empty();
    std::string bytes;
    // A copy knows the user's language, and a helper must be told.
    json::to_msgpack(json::array({errand, order, copied ? Phrasebook() : phrasebook()}), bytes);
    if (copied) return std::make_unique<ChildProcess>(runErrand, bytes);
    return std::make_unique<ChildProcess>(std::vector{helperProgram().string(), std::string(kHelperArgument)}, bytes);
}

std::string damageFrom(const ChildProcess::Died& death) {
    return phrase("it is damaged: libhdf5 {} on it", death.what());
}

json packed(const Dataset& dataset) {
    const CellType& cells = dataset.cells;
    return {dataset.name,
            dataset.problem,
            dataset.file,
            dataset.address,
            dataset.offset,
            dataset.metadata,
            dataset.extents ? json(*dataset.extents) : json(),
            cells.dtype ? json(*cells.dtype) : json(),
            cells.opaque,
            cells.bigEndian,
            cells.needsConverting,
            dataset.content,
            dataset.touched,
            dataset.folder};
}

Dataset unpacked(const json& fields) {
    Dataset dataset{.name = fields[0],
                    .problem = fields[1],
                    .file = fields[2],
                    .address = fields[3],
                    .cells = {std::nullopt, fields[8], fields[9], fields[10]},
                    .offset = fields[4],
                    .metadata = fields[5],
                    .content = fields[11],
                    .touched = fields[12],
                    .folder = fields[13]};
    if (!fields[6].is_null()) dataset.extents = fields[6].get<std::vector<int64_t>>();
    if (!fields[7].is_null()) dataset.cells.dtype = fields[7].get<DType>();
    return dataset;
}

}  // namespace tilescope::h5
