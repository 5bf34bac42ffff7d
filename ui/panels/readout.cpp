#include "ui/panels/readout.h"

#include "core/base/text.h"
#include "core/layout/location.h"
#include "core/number/cast.h"
#include "core/number/number_text.h"
#include "core/number/packed_scale.h"
#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

const QString kGap = "   ";

QString bitsText(const Scalar& value, bool withFields) {
    const std::string fields = withFields ? bitFieldsText(value) : "";
    return qs(valueText(value) + " (" + hexText(value) + (fields.empty() ? "" : " = " + fields) + ")");
}

template <class Value>
Value valueAs(const Scalar& scalar) {
    Value value{};
    decode(scalar.dtype, scalar.bytes.data(), std::span(&value, 1));
    return value;
}

/// Nothing for bits that are most likely a plain integer.
QString packedScaleText(const Scalar& value) {
    uint64_t bits = 0;
    std::memcpy(&bits, value.bytes.data(), sizeof(bits));
    if (!PackedScale::isPlausible(bits)) return {};
    // A checkpoint's deq_scale is a whole float32 in the low half, with no offset and no sign of an output.
    if (bits >> 32 == 0)
        return kGap + Readout::tr("as a float32 scale: %1")
                          .arg(qs(valueText(DType::Float32, std::bit_cast<float>(static_cast<uint32_t>(bits)))));
    const PackedScale scale = PackedScale::of(bits);
    return kGap + Readout::tr("as a packed scale: %1, offset %2, %3")
                      .arg(qs(numberText(scale.factor)), QString::number(scale.offset),
                           scale.isSigned ? Readout::tr("signed") : Readout::tr("unsigned"));
}

}  // namespace

QString Readout::placeText(const QString& role, const TensorFacts& tensor, const Location& location) {
    QString byte = tr("byte %1").arg(countText(location.byteOffset));
    if (bitsOf(tensor.dtype) == 4) byte += location.highNibble ? tr(", high nibble") : tr(", low nibble");
    if (const auto start = tensor.fileOffset) byte += tr(" (file %1)").arg(countText(*start + location.byteOffset));
    QStringList parts{role, tr("stored at %1").arg(indexWords(location.storageIndex)), byte,
                      tr("offset %1").arg(qs(offsetArithmetic(tensor.layout, location.offset)))};
    if (location.index) parts << qs(joined(partArithmetic(tensor.layout, *location.index), ", "));
    return parts.join(kGap).trimmed();
}

QString Readout::verdictText(const Scalar& a, const Scalar& b, const Tolerance& tolerance) {
    const auto judged = [&](auto x, auto y) {
        QString verdict = tolerance.matches(x, y) ? tr("matches") : tr("MISMATCH");
        if (!isFinite(x) || !isFinite(y)) return verdict;
        return tr("%1: off by %2, tolerance %3")
            .arg(verdict, qs(numberText(realOf(magnitudeOf(x - y)))),
                 qs(numberText(realOf(tolerance.around(magnitudeOf(y))))));
    };
    using Complex = std::complex<double>;
    if (isComplex(a.dtype) || isComplex(b.dtype)) return judged(valueAs<Complex>(a), valueAs<Complex>(b));
    if (isWideInteger(a.dtype) || isWideInteger(b.dtype)) return judged(valueAs<Wide>(a), valueAs<Wide>(b));
    return judged(a.value(), b.value());
}

QStringList Readout::ofElement(const std::vector<Side>& sides, const Index& element, const Probed& probed,
                               const std::optional<Tolerance>& tolerance) {
    const TensorFacts& first = sides.front().tensor;
    const TensorFacts& last = sides.back().tensor;
    const Scalar value = probed.elements.front().value;
    QStringList lines{indexWords(first.layout, element) + " = " + bitsText(value, true)};
    if (sides.size() > 1 && last.elements) {
        const Scalar other = probed.elements.back().value;
        lines[0] += kGap + sides.back().role + " " + bitsText(other, bitsOf(other.dtype) <= 32);
        if (tolerance) lines[0] += kGap + verdictText(value, other, *tolerance);
    } else if (last.dtype != first.dtype) {
        checkCast(value.dtype, last.dtype);
        Scalar cast{last.dtype};
        castCells(value.dtype, value.bytes.data(), cast.dtype, cast.bytes.data(), 1);
        lines[0] += kGap + tr("as %1: %2").arg(qs(nameOf(cast.dtype)), bitsText(cast, true));
    }
    if (isWideInteger(value.dtype) && sides.size() == 1) lines[0] += packedScaleText(value);
    for (size_t number = 0; const Side& side : sides) {
        const QString role = side.role.leftJustified(std::max(sides.front().role.size(), sides.back().role.size()));
        const std::optional<ProbedElement::Origin> from =
            side.tensor.elements ? probed.elements[number++].origin : ProbedElement::Origin{side.tensor, element};
        lines << (from
                      ? placeText(role, from->tensor, locateIndex(from->tensor.layout, from->tensor.dtype, from->index))
                      : role + kGap + tr("computed, so it lies in no file"));
    }
    return lines;
}

QStringList Readout::ofPadding(const Side& side, int64_t offset, const Scalar& value) {
    const bool dirty = anyBitSet(value.bytes.data(), cellBytes(value.dtype));
    return {dirty ? tr("dirty padding = %1").arg(bitsText(value, true)) : tr("padding, all bits zero"),
            placeText(side.role, side.tensor, locateOffset(side.tensor.layout, side.tensor.dtype, offset))};
}

}  // namespace tilescope::ui
