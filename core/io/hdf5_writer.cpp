#include "core/io/hdf5_writer.h"

#include "core/io/hdf5_types.h"
#include "core/io/metadata.h"

namespace tilescope {
namespace {

using h5::Handle;

constexpr std::string_view kDoing = "write HDF5";

/// 4-bit values go out as bytes of two.
Shape datasetShape(const OutputTensor& tensor) {
    const Shape& storage = tensor.layout.storageShape();
    if (bitsOf(tensor.dtype) != 4) return storage;
    std::vector<int64_t> extents = storage.extents();
    if (extents.empty() || extents.back() % 2 != 0) return {storedBytes(tensor.dtype, storage.count())};
    extents.back() /= 2;
    return Shape(extents);
}

void addText(hid_t dataset, const std::string& key, const std::string& value) {
    const Handle type(H5Tcopy(H5T_C_S1), kDoing);
    h5::check(H5Tset_size(*type, H5T_VARIABLE), kDoing);
    h5::check(H5Tset_cset(*type, H5T_CSET_UTF8), kDoing);
    const Handle attribute(H5Acreate2(dataset, key.c_str(), *type, *h5::dataspace({}), H5P_DEFAULT, H5P_DEFAULT),
                           kDoing);
    const char* text = value.c_str();
    h5::check(H5Awrite(*attribute, *type, static_cast<const void*>(&text)), kDoing);
}

int64_t addDataset(hid_t file, const OutputTensor& tensor) {
    const Handle links(H5Pcreate(H5P_LINK_CREATE), kDoing);
    h5::check(H5Pset_create_intermediate_group(*links, 1), kDoing);
    h5::check(H5Pset_char_encoding(*links, H5T_CSET_UTF8), kDoing);
    const Handle creation(H5Pcreate(H5P_DATASET_CREATE), kDoing);
    h5::check(H5Pset_alloc_time(*creation, H5D_ALLOC_TIME_EARLY), kDoing);
    h5::check(H5Pset_fill_time(*creation, H5D_FILL_TIME_NEVER), kDoing);
    const Shape shape = datasetShape(tensor);
    const Handle dataset(H5Dcreate2(file, tensor.name.c_str(), *h5::fileTypeOf(tensor.dtype), *h5::dataspace(shape),
                                    *links, *creation, H5P_DEFAULT),
                         kDoing);
    for (const auto& [key, value] : metadataOf(tensor.dtype, tensor.layout)) addText(*dataset, key, value);
    return shape.count() == 0 ? 0 : static_cast<int64_t>(H5Dget_offset(*dataset));
}

}  // namespace

std::vector<int64_t> layOutHdf5(OutputFile& file, std::span<const OutputTensor> tensors) {
    const auto lock = h5::lock();
    Handle created(H5Fcreate(file.temporaryPath().c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, *h5::accessWithoutLock()),
                   kDoing);
    std::vector<int64_t> offsets;
    for (const OutputTensor& tensor : tensors) offsets.push_back(addDataset(*created, tensor));
    h5::check(H5Fclose(created.release()), kDoing);
    return offsets;
}

}  // namespace tilescope
