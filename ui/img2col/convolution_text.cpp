#include "ui/img2col/convolution_text.h"

#include <fmt/core.h>

#include <QLocale>

#include "core/base/text.h"
#include "core/number/number_text.h"
#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

QString letterOf(size_t axis) {
    return qs(lowerCase(kSpatialLetters.substr(axis, 1)));
}

QString factorText(double value) {
    return value < 0 ? "(" + qs(numberText(value)) + ")" : qs(numberText(value));
}

}  // namespace

QString ConvolutionText::position(const Geometry& geometry, const Spatial<int64_t>& at, const char* prefix) {
    QStringList parts;
    for (size_t axis = geometry.firstAxis(); axis < 3; ++axis)
        parts << prefix + letterOf(axis) + QString::number(at[axis]);
    return parts.join(' ');
}

QString ConvolutionText::summary(const Convolved& convolution) {
    const Geometry& geometry = *convolution.geometry;
    const TensorFacts input{convolution.matrix.dtype, geometry.input()};
    QStringList lines;
    QStringList unread;
    for (size_t axis = geometry.firstAxis(); axis < 3; ++axis) {
        lines << qs(geometry.outputArithmetic(axis));
        const auto& [listed, count] = convolution.unread[axis];
        const QString more =
            count > std::ssize(listed) ? tr(" and %1 more").arg(count - std::ssize(listed)) : QString();
        if (!listed.empty()) unread << letterOf(axis) + " = " + qs(joined(listed, ", ")) + more;
    }
    // Only the Cube unit's order comes in tiles.
    const bool isTiled = geometry.options().columns == ColumnOrder::Ascend;
    const Shape matrix =
        geometry.matrixLayout(Format::parse(isTiled ? "FRACTAL_NZ" : "ND"), input.dtype).storageShape();
    const int64_t before =
        storedBytes(input.dtype, (isTiled ? input.layout.storageShape() : input.layout.shape()).count());
    const int64_t after = storedBytes(input.dtype, matrix.count());
    const auto size = [](int64_t bytes) {
        QString text =
            bytes < 1000 ? bytesText(bytes) : QLocale::c().formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat);
        return text.replace(' ', QChar::Nbsp);
    };
    lines << tr("Memory goes from %1 to %2, or %3 times as much.")
                 .arg(size(before), size(after),
                      qs(numberText(static_cast<double>(after) / static_cast<double>(before), 3)));
    lines << (unread.isEmpty() ? tr("Every input cell is read.") : tr("Never read: %1.").arg(unread.join("; ")));
    return lines.join('\n');
}

QStringList ConvolutionText::cell(const Geometry& geometry, Point point, const Scalar& value) {
    const Tap tap = geometry.tapAt(point.row, point.column);

    QString source = tr("a copy of the input's [n%1 c%2 %3], one of %4")
                         .arg(tap.n)
                         .arg(tap.c)
                         .arg(position(geometry, tap.in))
                         .arg(geometry.copiesOf(tap.n, tap.c, tap.in).size());
    if (tap.kind == Tap::Kind::Border)
        source = tr("the pad value, since [%1] is outside the image").arg(position(geometry, tap.in));
    if (tap.kind == Tap::Kind::ChannelPadding) source = tr("zero, since channel %1 only fills its block").arg(tap.c);
    QStringList steps;
    for (size_t axis = geometry.firstAxis(); axis < 3; ++axis) {
        const Slide& slide = geometry.options().slides[axis];
        steps << qs(fmt::format("{} = {}·{} − {} + {}·{} = {}", letterOf(axis).toStdString(), tap.out[axis],
                                slide.stride, slide.before, tap.k[axis], slide.dilation, tap.in[axis]));
    }
    return {QString("[m%1 k%2] = %3   %4").arg(point.row).arg(point.column).arg(qs(valueText(value)), source),
            tr("row: the output [n%1 %2]   column: the tap [c%3 %4]")
                .arg(tap.n)
                .arg(position(geometry, tap.out))
                .arg(tap.c)
                .arg(position(geometry, tap.k, "k")),
            tr("output·stride − pad + tap·dilation:   %1").arg(steps.join("   "))};
}

QString ConvolutionText::dotProduct(const Geometry& geometry, int64_t row, int64_t filter,
                                    const ProbedProduct& product) {
    QStringList terms;
    for (const auto& [value, weight] : product.terms)
        terms << (terms.size() + 1 == ProbedProduct::kMostTerms ? "…" : factorText(value) + "·" + factorText(weight));
    const Tap tap = geometry.tapAt(row, 0);
    return tr("output [n%1 c%2 %3] = %4 = row %5 · filter %2 = %6   (%7 products; zeros left out)")
        .arg(tap.n)
        .arg(filter)
        .arg(position(geometry, tap.out), qs(numberText(product.sum, 6)))
        .arg(row)
        .arg(terms.isEmpty() ? "0" : terms.join(" + "))
        .arg(product.products);
}

}  // namespace tilescope::ui
