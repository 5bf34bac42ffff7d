#include "core/wire/checks.h"

#include <bit>
#include <regex>

#include "core/ops/operator.h"

namespace tilescope::wire {
namespace {

bool isCount(int64_t number) {
    return number >= 0 && number <= kMaxElements;
}
bool isWithin(Range range, int64_t size) {
    return range.begin >= 0 && range.begin <= range.end && range.end <= size;
}

void requireSummaries(const Summaries& summaries) {
    for (const auto& summary : summaries) {
        require(summary != nullptr);
        const Statistics& all = summary->statistics;
        require(isCount(all.nan) && isCount(all.plusInfinity) && isCount(all.minusInfinity));
    }
}

void requireFitting(const PairAnalysis& analysis, const Layout& layout) {
    require(analysis.summaries.empty() || analysis.summaries.size() == 2);
    requireSummaries(analysis.summaries);
    if (const std::optional<Comparison>& comparison = analysis.comparison) {
        const std::vector<AxisCounts>& stored = comparison->profile.stored();
        require(stored.empty() || stored.size() == layout.mapping().parts().size());
        require(!comparison->tiles || comparison->tiles->shape() == layout.shape());
    }
    for (const Finding& finding : analysis.findings.value_or(Findings()))
        require(!finding.paddingOffset ||
                Range{0, layout.mapping().partShape().count()}.contains(*finding.paddingOffset));
}

bool holds(const Run* run, const std::optional<CallId>& id) {
    return !id || (run != nullptr && static_cast<size_t>(*id) < run->calls.size());
}

bool holds(const Run* run, const std::optional<OperandId>& id) {
    return !id || (holds(run, id->call) && id->slot < (*run)[id->call].operands.size());
}

/// They must nest, or the tree that is made of them would have loops.
void checkCalls(const RunResult& result, Range track) {
    std::vector<int64_t> ends{track.end};
    for (int64_t number = track.begin; number < track.end; ++number) {
        const CallResult& call = result.calls[number];
        while (ends.back() == number) ends.pop_back();
        require(call.end > number && call.end <= ends.back() && (!call.parent || *call.parent < number) &&
                ends.size() <= 10'000);
        ends.push_back(call.end);
        require((call.actual || call.expected) && holds(result.actual.get(), call.actual) &&
                holds(result.expected.get(), call.expected));
        require(isWithin(call.pairs, std::ssize(result.pairs)));
    }
}

}  // namespace

void check(const Axes& axes) {
    const std::vector<Axes> choices = Axes::choices(axes.origin(), axes.letters().size());
    require(axes.named() ? std::ranges::count(choices, axes.letters(), &Axes::letters) > 0 &&
                               axes.names().size() == axes.letters().size()
                         : axes.letters().empty() && axes.names().size() <= kMaxRank);
}

void check(const Remedy& remedy) {
    // It is used as a format, where a width could ask for any amount of memory.
    static const std::regex width(R"(\{[^}]*:)");
    require(remedy.advice.size() < 1000 && !std::regex_search(remedy.advice, width));
    remedy.text();
}

void check(const KernelTiling& tiling) {
    require((!tiling.tile || (tiling.tile->rank() > 0 && tiling.tile->count() > 0)) &&
            isCount(tiling.cores.value_or(1)) && tiling.cores != 0);
}

void check(const Grid& grid) {
    constexpr int64_t kFar = int64_t{1} << 55;
    constexpr int64_t kMostBlocks = int64_t{1} << 26;
    for (const auto& [range, step] : {std::pair(grid.rect.rows, grid.rowStep), {grid.rect.columns, grid.columnStep}})
        require(step > 0 && step <= kFar && std::has_single_bit(static_cast<uint64_t>(step)) && isWithin(range, kFar) &&
                range.begin % step == 0);
    require(std::max(grid.rows(), grid.columns()) <= kMostBlocks && grid.rows() * grid.columns() <= kMostBlocks);
}

void check(const Picture& picture) {
    require(std::ssize(picture.pixels) == picture.grid.rows() * picture.grid.columns());
}

void check(const Moments& moments) {
    require(isCount(moments.count()) && std::isfinite(moments.min().value_or(0)) &&
            std::isfinite(moments.max().value_or(0)) && moments.min() <= moments.max());
}

void check(const AxisCounts& axis) {
    require(isCount(axis.extent) && isCount(axis.binSize) && axis.binSize > 0 &&
            std::ssize(axis.counts) == ceilDiv(axis.extent, axis.binSize) && axis.counts.size() <= 1024 &&
            std::ranges::all_of(axis.counts, isCount));
}

void check(const ListEntry& entry) {
    require(!entry.key.empty() || entry.kind == ListEntry::Kind::Tensor);
}

void check(const Overview::Row& row) {
    // They are added up.
    constexpr Range kCounts{0, int64_t{1} << 45};
    require(kCounts.contains(row.bytes));
    require(!row.figures || (kCounts.contains(row.figures->nan) && kCounts.contains(row.figures->infinities)));
}

void check(const OpenedTensor& opened) {
    require(!opened.tensor || (opened.source && opened.tensor->elements));
    requireSummaries(opened.summaries);
}

void check(const OpenedPair& opened) {
    const OpenedPair::Tensors& paired = opened.paired;
    require(opened.sources || (!paired && !opened.viewed));
    require(!paired || (*paired)[0].shape() == (*paired)[1].shape());
    require(!paired || !opened.viewed || !opened.isOwn || (*paired)[0].shape() == (*opened.viewed)[0].shape());
    requireFitting(opened.analysis, paired ? (*paired)[0].layout : Layout());
}

void check(const CheckedDump& checked) {
    require(!checked.name || ops::findOperator(checked.name->operatorType) != nullptr);
    require(checked.outputs.empty() || (checked.name && checked.telling < checked.outputs.size()));
}

void check(const Run& run) {
    for (const Call& call : run.calls) {
        require(call.place < run.places.size() && (!call.site || *call.site < run.sites.size()) &&
                isCount(call.occurrence));
        require(!call.parent || static_cast<size_t>(*call.parent) < run.calls.size());
    }
}

void check(const RunResult& result) {
    require(result.actual && !result.calls.empty());
    int64_t end = 0;
    for (const Track& track : result.tracks) {
        require(track.calls.begin == end && isWithin(track.calls, std::ssize(result.calls)));
        end = track.calls.end;
        checkCalls(result, track.calls);
    }
    require(end == std::ssize(result.calls));
    for (const RunPair& pair : result.pairs) {
        require(pair.call < result.calls.size() && (pair.actual || pair.expected) &&
                (!pair.from || *pair.from < result.pairs.size()));
        require(holds(result.actual.get(), pair.actual) && holds(result.expected.get(), pair.expected));
    }
    for (const Fault& fault : result.faults)
        require(fault.call < result.calls.size() &&
                (fault.pair ? *fault.pair < result.pairs.size() : fault.cause != Cause::BetweenCalls));
}

void check(const JudgedRun& judged) {
    require(!judged.result || judged.telling < judged.result->calls.size());
}

void check(const Showing& showing) {
    require(showing.sources.size() <= 2);
}

void check(const Exported& exported) {
    for (const Exported::File& file : exported.files) require(file.size >= 0 && file.size <= 16 * kMaxElements);
}

void checkReply(const requests::Identify& request, const std::vector<Identity>& reply) {
    require(reply.size() == request.names.size());
    for (const Identity& identity : reply)
        require(identity.entry.key == identity.name.path.native() &&
                (identity.name.path.is_absolute() || identity.entry.key.starts_with('=')));
}

void checkReply(const requests::Summarise& /*request*/, const std::shared_ptr<const Summary>& reply) {
    requireSummaries({reply});
}

void checkReply(const requests::Rasterise& request, const Rasterised& reply) {
    require(reply.raster.grid == request.grid);
}

void checkReply(const requests::Reduce& request, const AxisProfile& reply) {
    require(reply.binSize > 0);
    for (const AxisProfile::Peak& peak : reply.largest) require(request.axis < peak.element.size());
}

void checkReply(const requests::Probe& request, const Probed& reply) {
    require(reply.elements.size() == request.arrays.size());
}

void checkReply(const requests::Analyse& request, const PairAnalysis& reply) {
    requireFitting(reply, request.layout);
}

void checkReply(const requests::OpenOperands& request, const ConvolutionOperands& reply) {
    require(!reply.problem.empty() || (reply.input && (request.sample || !reply.sources.empty())));
}

void checkReply(const requests::Convolve& /*request*/, const Convolved& reply) {
    require(reply.geometry && reply.geometry->shape().count() > 0 && isCount(reply.filterCount));
    reply.geometry->paddedShape().checkLimits();
    reply.geometry->outputShape(reply.filterCount).checkLimits();
    reply.geometry->matrixLayout(Format::parse("FRACTAL_NZ"), reply.matrix.dtype);
    Shape{reply.filterCount, reply.geometry->columnShape().count()}.checkLimits();
}

}  // namespace tilescope::wire
