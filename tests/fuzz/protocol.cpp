#include "tests/fuzz/protocol.h"

#include <unistd.h>
#include <chrono>

#include "core/engine/local_session.h"
#include "core/layout/location.h"
#include "core/number/number_text.h"
#include "core/report/call_rows.h"
#include "core/report/error_bars.h"
#include "core/session/requests.h"
#include "core/verdict/pair_opener.h"
#include "core/wire/checks.h"
#include "core/wire/codec.h"
#include "core/wire/frames.h"

namespace tilescope::test {
namespace {

/// Each kind of request once, on small files.
class Conversation {
public:
    struct Turn {
        std::any request;
        std::any reply;
        bool namesFiles;
    };

    static Conversation& recorded() {
        static Conversation one;
        return one;
    }
    Conversation(const Conversation&) = delete;
    Conversation& operator=(const Conversation&) = delete;
    ~Conversation() { remove_all(folder_); }

    wire::Memory memory() {
        return {[this](const Hold& held) -> uint64_t { return std::ranges::find(held_, held) - held_.begin() + 1; },
                [this](uint64_t number) {
                    return held_[number % held_.size() == 0 ? held_.size() - 1 : number % held_.size() - 1];
                }};
    }

    std::vector<Turn> turns;

private:
    template <class Request>
    auto ask(const Request& request, bool namesFiles = false) {
        auto reply = localSession()->ask(request);
        turns.push_back({request, reply, namesFiles});
        wire::Memory noting{[this](const Hold& held) {
            held_.push_back(held);
            return held_.size();
        }};
        wire::codecs()[wire::kindOf(request)].writeReply(reply, noting);
        return reply;
    }

    Conversation() {
        using namespace requests;
        const Layout layout(Format::parse("NC1HWC0"), {1, 18, 2, 3}, Axes(Origin::NCHW, 4));
        const auto [actual, expected] =
            ask(WriteExample{WriteExample::Fault{ExampleFault::LostTail, DType::Float16, layout}, folder_}, true);
        ask(Identify{{actual}}, true);
        ask(FindChanged{ask(List{folder_}, true).files}, true);
        ask(IsNameMap{actual.path}, true);
        ask(TakeInventory{{actual}}, true);
        ask(GuessReadings{{actual}, std::nullopt, 0}, true);
        const OpenedTensor opened = ask(OpenTensor{{actual}}, true);
        const Held<Array> elements = opened.tensor->elements;
        ask(Summarise{elements});
        ask(TryReading{opened.source->held, ReadOptions::of(layout)});
        ask(TryView{opened.source->held, elements, {.view = Expression::parse("x.T")}}, true);
        ask(ProbeCell{elements, 5});

        ask(ShareOptions{{Wanted{actual}, Wanted{expected}}}, true);
        const OpenedPair pair = ask(OpenPair{.sources = {Wanted{actual}, Wanted{expected}},
                                             .kernel = {.tiling = {Shape{2, 2}, 2}},
                                             .isForPictures = true},
                                    true);
        ask(Analyse{.pair = pair.held, .layout = layout, .survey = pair.analysis.survey, .wantsSummaries = true});
        ask(Probe{{elements}, {0, 17, 1, 2}, pair.pair});
        const Content difference{DType::Float64, Content::Difference{pair.pair}};
        const Field field{Content::storedAs(*opened.tensor), Space(layout, SpaceKind::Stored)};
        const Plane plane(field.space.cells(), field.space.usualArrangement(), Index(5));
        ask(Rasterise{
            field, plane, {plane.whole(), 1, 2}, ask(Rasterise{field, plane, {plane.whole(), 2, 2}}).overview});
        ask(MeasureRegion{field, plane, plane.whole()});
        ask(CopyRegion{{difference, field.space}, plane, plane.whole()});
        ask(FindNext{difference, {Query::Kind::Mismatch}, Index(4)});
        ask(FindAlong{field, Query::parse(">1", DType::Float16), 1, {1, 2}});
        ask(CountHits{field.content, Query::parse("0", DType::Float16)});
        ask(Reduce{field.content, 1}, true);
        ask(TakeOverview{actual.path.parent_path()}, true);

        const JudgedRun run = ask(JudgeRun{{actual.path.parent_path(), expected.path.parent_path()}}, true);
        ask(OpenPairOfRun{{run.held, 0}});
        ask(CheckDump{actual.path}, true);
        ask(Fetch{ask(Export{Export::RunReport{run.held}, "report.csv", FileStamp()}, true).parcel});
        const Slide slide{2, 1, 1, 1, 0};
        const Held<Array> input = ask(OpenOperands{.input = {actual}, .isForPictures = true}, true).input->elements;
        ask(ProbeProduct{ask(Convolve{input, {{Slide(), slide, slide}}, {}, 1}).held, Point{1, 2}, Point{1, 1}});

        ::setenv("XDG_CACHE_HOME", folder_.c_str(), 1);  // The user's own inbox is left alone.
        ask(Post{{actual}, {{"rtol", "0.1"}}}, true);
        ask(Collect{}, true);
    }

    Path folder_ = std::filesystem::temp_directory_path() / fmt::format("tilescope-conversation-{}", ::getpid());
    std::vector<Hold> held_;
};

const Conversation::Turn* turnOf(std::string_view bytes) {
    const std::vector<Conversation::Turn>& turns = Conversation::recorded().turns;
    return !bytes.empty() && static_cast<uint8_t>(bytes[0]) < turns.size() ? &turns[bytes[0]] : nullptr;
}

void takeFrames(std::string_view bytes) {
    constexpr size_t kMostBytes = 1 << 20;
    wire::FrameReader frames(kMostBytes);
    wire::Packer packer(kMostBytes);
    for (size_t at = 1; at < bytes.size(); at += 7) {
        frames.add(bytes.substr(at, 7));
        while (const std::optional<wire::Frame> frame = frames.next()) {
            const std::string_view message = packer.unpack(frame->payload);
            if (frame->kind == wire::Frame::Kind::Failure) wire::valueOf<Problem>(message).text();
            if (frame->kind == wire::Frame::Kind::Speak) wire::valueOf<Phrasebook>(message);
        }
    }
}

std::vector<std::string> seedsOf(std::any Conversation::Turn::*message,
                                 std::string (*wire::Codec::*write)(const std::any&, wire::Memory&)) {
    std::vector<std::string> seeds;
    for (const Conversation::Turn& turn : Conversation::recorded().turns) {
        wire::Memory memory = Conversation::recorded().memory();
        seeds.push_back(static_cast<char>(seeds.size()) +
                        (wire::codecs()[wire::kindOf(turn.request)].*write)(turn.*message, memory));
    }
    wire::Packer packer(1 << 20);
    const Problem problem("it is raw", {{Setting::Type}, "say it with {}"});
    seeds.push_back("\xff" +
                    wire::Frame{wire::Frame::Kind::Failure, 1, 0, packer.pack(wire::bytesOf(problem))}.bytes());
    seeds.back() +=
        wire::Frame{wire::Frame::Kind::Speak, 0, 0, packer.pack(wire::bytesOf(Phrasebook{{"it is raw", "x"}}))}.bytes();
    return seeds;
}

void show(const JudgedRun& judged) {
    if (!judged.result) return;
    const RunResult& result = *judged.result;
    for (const Track& track : result.tracks) ErrorBars::of(result, track, 100).ticks();
    for (const Fault& fault : result.faults) result.siteOf(fault);
    for (uint32_t call = 0; call < result.calls.size(); ++call) {
        CallRow::of(result, call);
        titleOf(result, call);
        findTwin(result, call, true);
        msprobeConfiguration(result, call);
    }
    for (const RunPair& pair : result.pairs) {
        result.labelOf(pair);
        result.baselineOf(pair);
        valuesText(result, pair);
        errorText(pair);
        toleranceOf(result, pair);
    }
}

void show(const Layout& layout) {
    for (const SpaceKind kind : {SpaceKind::Logical, SpaceKind::Mosaic, SpaceKind::Stored}) {
        const Space space(layout, kind);
        const Plane plane(space.cells(), space.usualArrangement(), Index(space.axes().size()));
        if (layout.shape().count() == 0) continue;
        const Index last = layout.shape().indexAt(layout.shape().count() - 1);
        plane.pointOf(space.cellOf(last));
        layout.elementText(last);
        partArithmetic(layout, last);
    }
}

void show(const Summaries& summaries) {
    for (const auto& summary : summaries) {
        const Interval range = Colouring::choose({}, {&summary->distribution}).scale.range;
        summary->distribution.histogram({range.low, range.high});
    }
}

void show(const PairAnalysis& analysis) {
    show(analysis.summaries);
    textsOf(analysis.warnings);
    if (!analysis.comparison) return;
    analysis.comparison->verdictText();
    for (const WorstElement& worst : analysis.comparison->worst) valueText(worst.a);
    if (const auto& tiles = analysis.comparison->tiles; tiles && tiles->count() > 0) tiles->nameOf(tiles->count() - 1);
}

void show(const OpenedTensor& opened) {
    show(opened.summaries);
    if (opened.tensor) show(opened.tensor->layout);
}

void show(const OpenedPair& opened) {
    show(opened.analysis);
    if (opened.paired) show((*opened.paired)[1].layout);
}

void show(const Rasterised& reply) {
    paint(reply.raster, {{{-1, 1}}}, 0);
}

void show(const Probed& probed) {
    for (const auto& [value, origin] : probed.elements) {
        bitFieldsText(value);
        if (origin) locateIndex(origin->tensor.layout, origin->tensor.dtype, origin->index);
    }
}

void show(const Convolved& convolved) {
    convolved.geometry->tapAt(convolved.geometry->shape()[0] - 1, 0);
}

template <class... Replies>
void showIf(const std::any& reply) {
    ((reply.type() == typeid(Replies) ? show(std::any_cast<const Replies&>(reply)) : void()), ...);
}

}  // namespace

void takeRequest(std::string_view bytes) {
    Conversation& all = Conversation::recorded();
    const Conversation::Turn* turn = turnOf(bytes);
    if (turn == nullptr) return takeFrames(bytes);
    wire::Memory memory = all.memory();
    const std::any request = wire::codecs()[wire::kindOf(turn->request)].readRequest(bytes.substr(1), memory);
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(300);
    try {
        if (!turn->namesFiles)
            localSession()->answer(request, {[=] { return std::chrono::steady_clock::now() > deadline; }}, {});
    } catch (const Cancelled&) {
        return;
    }
}

void takeReply(std::string_view bytes) {
    const Conversation::Turn* turn = turnOf(bytes);
    if (turn == nullptr) return takeFrames(bytes);
    wire::Memory memory = Conversation::recorded().memory();
    const std::any reply =
        wire::codecs()[wire::kindOf(turn->request)].readReply(bytes.substr(1), turn->request, memory);
    showIf<JudgedRun, OpenedTensor, OpenedPair, PairAnalysis, Rasterised, Probed, Convolved>(reply);
}

std::vector<std::string> requestSeeds() {
    return seedsOf(&Conversation::Turn::request, &wire::Codec::writeRequest);
}

std::vector<std::string> replySeeds() {
    return seedsOf(&Conversation::Turn::reply, &wire::Codec::writeReply);
}

}  // namespace tilescope::test
