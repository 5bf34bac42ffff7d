#include "core/formats/hdf5_writer.h"

#include "core/base/language.h"
#include "core/formats/hdf5_types.h"
#include "core/formats/metadata.h"

namespace tilescope {
namespace {

using h5::Handle;

constexpr std::string_view kWriting = translatable("write HDF5");

void addText(hid_t dataset, const std::string& key, const std::string& value) {
    const Handle type(H5Tcopy(H5T_C_S1), kWriting);
    h5::check(H5Tset_size(*type, H5T_VARIABLE), kWriting);
    h5::check(H5Tset_cset(*type, H5T_CSET_UTF8), kWriting);
    const Handle attribute(H5Acreate2(dataset, key.c_str(), *type, *h5::dataspace({}), H5P_DEFAULT, H5P_DEFAULT),
                           kWriting);
    const char* text = value.c_str();
    h5::check(H5Awrite(*attribute, *type, static_cast<const void*>(&text)), kWriting);
}

int64_t addDataset(hid_t file, const OutputTensor& tensor) {
    const Handle links(H5Pcreate(H5P_LINK_CREATE), kWriting);
    h5::check(H5Pset_create_intermediate_group(*links, 1), kWriting);
    h5::check(H5Pset_char_encoding(*links, H5T_CSET_UTF8), kWriting);
    const Handle creation(H5Pcreate(H5P_DATASET_CREATE), kWriting);
    h5::check(H5Pset_alloc_time(*creation, H5D_ALLOC_TIME_EARLY), kWriting);
    h5::check(H5Pset_fill_time(*creation, H5D_FILL_TIME_NEVER), kWriting);
    const Shape shape = tensor.packedShape();
    const Handle dataset(H5Dcreate2(file, tensor.name.c_str(), *h5::fileTypeOf(tensor.dtype), *h5::dataspace(shape),
                                    *links, *creation, H5P_DEFAULT),
                         kWriting);
    for (const auto& [key, value] : metadataOf(tensor.dtype, tensor.layout)) addText(*dataset, key, value);
    return shape.count() == 0 ? 0 : static_cast<int64_t>(H5Dget_offset(*dataset));
}

std::vector<int64_t> layOutHdf5(const Writing& writing) {
    const auto lock = h5::lock();
    const Handle access = h5::accessWithoutLock();
    h5::check(H5Pset_alignment(*access, kAlignedFrom, kPageBytes), kWriting);
    Handle created(H5Fcreate(writing.file.temporaryPath().c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, *access), kWriting);
    std::vector<int64_t> offsets;
    for (const OutputTensor& tensor : writing.tensors) {
        writing.task.check();
        offsets.push_back(addDataset(*created, tensor));
    }
    h5::check(H5Fclose(created.release()), kWriting);
    return offsets;
}

}  // namespace

void writeHdf5(const Writing& writing) {
    const std::vector<int64_t> offsets = layOutHdf5(writing);
    for (size_t number = 0; number < offsets.size(); ++number) writing.fillAt(number, offsets[number]);
}

}  // namespace tilescope
