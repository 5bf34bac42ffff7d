#include "core/number/cast.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "core/base/error.h"
#include "core/base/language.h"
#include "core/base/text.h"
#include "core/number/decode.h"
#include "core/number/small_float.h"
#include "core/number/vector_cast.h"

namespace tilescope {
namespace {

constexpr int64_t kBatch = 256;

template <class Cell>
void store(std::byte* cells, size_t number, Cell cell) {
    std::memcpy(cells + number * sizeof(Cell), &cell, sizeof(Cell));
}

/// A double that rounds to any narrower type just as `value` does: an inexact one gets an odd last bit.
double stickyDouble(Wide value) {
    const auto nearest = static_cast<double>(value);
    if (value.low() == 0 || (std::bit_cast<uint64_t>(nearest) & 1) != 0) return nearest;
    return std::nextafter(nearest, value.low() > 0 ? HUGE_VAL : -HUGE_VAL);
}

void encodeIntegers(DType dtype, std::span<const double> values, std::byte* cells, CastLosses& losses) {
    const bool isSigned = traitsOf(dtype).kind == NumberKind::Signed;
    const int valueBits = bitsOf(dtype) - (isSigned ? 1 : 0);
    const double above = std::ldexp(1.0, valueBits);
    const double lowest = isSigned ? -above : 0;
    const uint64_t largestCode = ~uint64_t{0} >> (64 - valueBits);
    const uint64_t mask = ~uint64_t{0} >> (64 - bitsOf(dtype));
    const auto width = static_cast<size_t>(cellBytes(dtype));
    for (size_t i = 0; i < values.size(); ++i) {
        const double whole = std::isnan(values[i]) ? 0 : std::nearbyint(values[i]);
        uint64_t code = largestCode;
        if (whole < 0) {
            code = static_cast<uint64_t>(static_cast<int64_t>(std::max(whole, lowest))) & mask;
        } else if (whole < above) {
            code = static_cast<uint64_t>(whole);
        }
        losses.overflowed += whole < lowest || whole >= above;
        losses.flushed += whole == 0 && std::abs(values[i]) > 0;
        std::memcpy(cells + i * width, &code, width);
    }
}

void encodeFloats(DType dtype, std::span<const double> values, std::byte* cells, CastLosses& losses) {
    const DType component = componentOf(dtype);
    const size_t spacing = isComplex(dtype) ? 2 : 1;
    if (isComplex(dtype)) std::memset(cells, 0, values.size() * cellBytes(dtype));
    const std::span<const float> table = bitsOf(component) <= 16 ? valueTable(dtype) : std::span<const float>();
    // Float4 saturates, so its overflow does not show in the result. It starts where rounding would reach 8.
    const double saturation = dtype == DType::Float4E2M1 ? 7 : std::numeric_limits<double>::quiet_NaN();
    for (size_t i = 0; i < values.size(); ++i) {
        const double value = values[i];
        double result = value;
        if (component == DType::Float64) {
            store(cells, i * spacing, result);
        } else if (component == DType::Float32) {
            store(cells, i * spacing, static_cast<float>(value));
            result = static_cast<float>(value);
        } else {
            const uint32_t code = smallFloatCode(dtype, value);
            if (table.size() > 256) {
                store(cells, i, static_cast<uint16_t>(code));
            } else {
                store(cells, i, static_cast<uint8_t>(code));
            }
            result = table[code];
        }
        if (std::isnan(value) || result == value) continue;
        losses.overflowed += !std::isfinite(result) || std::abs(value) >= saturation;
        losses.flushed += result == 0;
    }
}

/// Decodes to doubles that encode to the target's type just as the values themselves would.
void decodeFor(DType to, DType from, const std::byte* cells, std::span<double> values) {
    if (!isWideInteger(from) || componentOf(to) == DType::Float64) return decode(from, cells, values);
    std::array<Wide, kBatch> exact;
    decode(from, cells, std::span(exact.data(), values.size()));
    std::transform(exact.begin(), exact.begin() + std::ssize(values), values.begin(), stickyDouble);
}

/// Between int64 and uint64, which agree unless the top bit is set.
CastLosses castWideIntegers(DType from, const std::byte* source, DType to, std::byte* target, int64_t count) {
    CastLosses losses;
    for (int64_t i = 0; i < count; ++i) {
        int64_t bits = 0;
        std::memcpy(&bits, source + i * cellBytes(to), sizeof bits);
        const bool fits = bits >= 0 || from == to;
        losses.overflowed += !fits;
        store(target, i, fits ? bits : (to == DType::Int64 ? std::numeric_limits<int64_t>::max() : 0));
    }
    return losses;
}

}  // namespace

CastLosses& CastLosses::operator+=(const CastLosses& other) {
    overflowed += other.overflowed;
    flushed += other.flushed;
    nan += other.nan;
    return *this;
}

std::string CastLosses::text() const {
    return phrase("{} overflowed, {} flushed to zero, {} NaN", counted(overflowed, "value"), flushed, nan);
}

std::string CastLosses::warning(DType target) const {
    return phrase("in the cast to {}, {}", nameOf(target), text());
}

void checkCast(DType from, DType to) {
    if (isComplex(from) && !isComplex(to)) {
        throw Error("a cast from {} to {} would drop the imaginary parts", nameOf(from), nameOf(to))
            .advising(
                {{Setting::Type}, translated("read the halves with {} {}"), std::string(nameOf(componentOf(from)))});
    }
}

CastLosses castCells(DType from, const std::byte* source, DType to, std::byte* target, int64_t count) {
    checkCast(from, to);
    if (from == to) {
        std::copy_n(source, count * cellBytes(from), target);
        return {};
    }
    if (isComplex(from)) return castCells(componentOf(from), source, componentOf(to), target, 2 * count);
    int64_t done = 0;
    if (kernels::isVectorSource(from) && kernels::isVectorTarget(to))
        done = std::min(kernels::vectorShare(from, source, count), kernels::vectorShare(to, target, count));
    CastLosses losses =
        castEachCell(from, source + done * cellBytes(from), to, target + done * cellBytes(to), count - done);
    return done > 0 ? losses += kernels::castVectors(from, source, to, target, done) : losses;
}

CastLosses castEachCell(DType from, const std::byte* source, DType to, std::byte* target, int64_t count) {
    if (isWideInteger(from) && isWideInteger(to)) return castWideIntegers(from, source, to, target, count);
    CastLosses losses;
    std::array<double, kBatch> batch;
    for (int64_t done = 0; done < count; done += kBatch) {
        const std::span values(batch.data(), std::min(kBatch, count - done));
        decodeFor(to, from, source + done * cellBytes(from), values);
        losses.nan += std::ranges::count_if(values, [](double value) { return std::isnan(value); });
        std::byte* cells = target + done * cellBytes(to);
        if (to == DType::Bool) {
            std::ranges::transform(values, cells, [](double value) { return static_cast<std::byte>(value != 0); });
        } else if (isInteger(to)) {
            encodeIntegers(to, values, cells, losses);
        } else {
            encodeFloats(to, values, cells, losses);
        }
    }
    return losses;
}

double roundedTo(DType dtype, double value) {
    Scalar rounded{componentOf(dtype)};
    castCells(DType::Float64, reinterpret_cast<const std::byte*>(&value), rounded.dtype, rounded.bytes.data(), 1);
    return rounded.value();
}

}  // namespace tilescope
