#pragma once

#include "core/io/source.h"
#include "core/tensor/tensor.h"

namespace tilescope {

/// How a source's bytes are read, once the file and the user have both had their say.
struct Reading {
    DType dtype = DType::UInt8;
    Layout layout;
    /// Other layouts that fit as well and give other values. If there are any, `layout` is a guess.
    std::vector<Layout> alternatives;
    Warnings warnings;

    /// For a thread's slice of a tensor: the whole, and the slice's place among its elements.
    struct Part {
        Layout whole;
        Box box;
    };
    std::optional<Part> part;
};

/// Reads no values. Throws, naming the source, if nothing fits: a tensor is never cropped or padded to fit.
Reading interpret(const Source& source);

/// False for raw bytes and for blocked arrays, unless something states their logical shape.
bool hasOwnShape(const Source& source);
/// Reads a source that has no shape of its own with the shape of `other`, if that fits in some axis order.
std::optional<Reading> interpretLike(const Source& source, const Layout& other);

/// Opens the values as they are before any view. Throws if the file cannot give them.
Tensor load(const Source& source, const Reading& reading, const Task& task = {});

}  // namespace tilescope
