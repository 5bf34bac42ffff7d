#include "app/cli/command.h"

#include "core/session/convolutions.h"
#include "core/session/exports.h"

namespace tilescope::cli {
namespace {

struct MatrixOptions {
    std::string source;
    Path output;
    ReadOptions read;
    /// As they are typed: one number, or one for each axis or side.
    Index kernel, stride{1}, dilation{1}, pads;
    Img2colOptions rest;
    Format format = Format::parse("FRACTAL_NZ");
    TileChoice tiles;
};

Index numbersIn(const std::string& text) {
    Index numbers;
    for (const std::string_view part : split(text, text.find(',') == std::string::npos ? 'x' : ','))
        numbers.push_back(requireCount(part));
    return numbers;
}

Index oneEach(const char* option, const Index& given, size_t count) {
    if (given.size() != 1 && given.size() != count)
        throw Error("{} takes 1 or {} numbers for this tensor, not {}", option, count, given.size());
    return given.size() == 1 ? Index(count, given[0]) : given;
}

Img2colOptions resolved(const MatrixOptions& options, const Reading& reading) {
    if (!options.pads.empty() && options.rest.padMode != PadMode::Explicit)
        throw Error("give either --pad or --pad-mode, not both");
    const size_t rank = Geometry::spatialRankOf(reading.layout);
    const Index kernel = oneEach("--kernel", options.kernel, rank);
    const Index stride = oneEach("--stride", options.stride, rank);
    const Index dilation = oneEach("--dilation", options.dilation, rank);
    const Index pads = oneEach("--pad", options.pads.empty() ? Index{0} : options.pads, 2 * rank);
    Img2colOptions result = options.rest;
    for (size_t i = 0; i < rank; ++i)
        result.slides[3 - rank + i] = {kernel[i], stride[i], dilation[i], pads[2 * i], pads[2 * i + 1]};
    result.c0 = columnC0(reading.layout, reading.dtype, options.read.tiles.orElse(options.tiles).c0);
    return result;
}

ExitCode run(const MatrixOptions& options, Console& console) {
    const ConvolutionOperands operands = console.ask(requests::OpenOperands{.input = {{options.source}, options.read}});
    console.warn(operands.warnings);
    throwIfAny(operands.problem);
    const SourceFacts& source = operands.sources.front();
    const Reading reading{operands.input->dtype, operands.input->layout};
    const Convolved convolved = about(source.name.text(), [&] {
        return console.ask(requests::Convolve{operands.input->elements, resolved(options, reading)});
    });
    const Geometry& geometry = *convolved.geometry;
    const Layout layout = geometry.matrixLayout(options.format, reading.dtype, options.tiles);
    console.warn(
        console.ask(requests::Export{requests::Export::Matrix{convolved.held, {source.held}, layout}, options.output})
            .warnings);

    Json report{{"output", options.output.string()}, {"columns", nameOf(options.rest.columns)}};
    report.update(describe(reading.dtype, layout));
    std::string text = line("{}: {}", options.output.string(), description(reading.dtype, layout));
    for (size_t axis = geometry.firstAxis(); axis < 3; ++axis) {
        report["output_size"].push_back(geometry.outputSize(axis));
        report["pads"].push_back(geometry.options().slides[axis].before);
        report["pads"].push_back(geometry.options().slides[axis].after);
        text += line("  {}", geometry.outputArithmetic(axis));
    }
    console.result({std::move(report), text});
    return kSuccess;
}

}  // namespace

Action declareImg2col(Arguments& arguments) {
    const auto options = std::make_shared<MatrixOptions>();
    using Text = const std::string&;
    arguments.required("SOURCE", "", "Feature maps with named axes", [=](Text text) { options->source = text; });
    arguments.required("-o,--output", "FILE", "Ends in .npy, .bin or .h5", [=](Text text) { options->output = text; });
    arguments.required("--kernel", "K", "One number, or [d,]h,w",
                       [=](Text text) { options->kernel = numbersIn(text); });
    arguments.option("--stride", "S", "Likewise. Default: 1", [=](Text text) { options->stride = numbersIn(text); });
    arguments.option("--dilation", "D", "Likewise. Default: 1",
                     [=](Text text) { options->dilation = numbersIn(text); });
    arguments.option("--pad", "P", "One number, or [front,back,]top,bottom,left,right",
                     [=](Text text) { options->pads = numbersIn(text); });
    arguments.option("--pad-mode", "MODE", "VALID, SAME, SAME_UPPER or SAME_LOWER",
                     [=](Text text) { options->rest.padMode = parsePadMode(text); });
    arguments.option("--pad-value", "V", "What a tap reads outside the image. Default: 0", [=](Text text) {
        const auto value = parseReal(text);
        if (!value) throw Error("expected a number, found '{}'", text);
        options->rest.padValue = *value;
    });
    arguments.option("--columns", "ORDER", "ascend (the default), torch or tensorflow",
                     [=](Text text) { options->rest.columns = parseColumnOrder(text); });
    arguments.option("--to", "LAYOUT", "The matrix's layout. Default: FRACTAL_NZ",
                     [=](Text text) { options->format = Format::parse(text); });
    arguments.option("--to-c0", "N", "Its tile width. Default: that of the columns",
                     [=](Text text) { options->tiles.c0 = requireCount(text); });
    arguments.option("--to-m0", "N", "Its tile height. Default: 16",
                     [=](Text text) { options->tiles.m0 = requireCount(text); });
    arguments.readOptions(options->read);
    return [options](Console& console) { return run(*options, console); };
}

}  // namespace tilescope::cli
