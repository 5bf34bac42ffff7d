#include <random>

#include "core/base/text.h"
#include "core/engine/local_session.h"
#include "core/session/address.h"
#include "core/session/requests.h"
#include "core/wire/checks.h"
#include "core/wire/codec.h"
#include "core/wire/download.h"
#include "core/wire/forms.h"
#include "core/wire/frames.h"
#include "core/wire/remote_session.h"
#include "tests/fuzz/targets.h"
#include "tests/support/files.h"

namespace tilescope::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Wire = FileTest;

/// What the other side reads of a reply.
template <class Request>
auto received(const Request& request, const typename Request::Reply& reply) {
    wire::Memory memory{[](const Hold&) { return 1; }, [](uint64_t) { return hold(0).hold(); }};
    const wire::Codec& codec = wire::codecs()[wire::kindOf(request)];
    return std::any_cast<typename Request::Reply>(codec.readReply(codec.writeReply(reply, memory), request, memory));
}

TEST_F(Wire, ALayoutKeepsItsOffsetsUnderOtherAxes) {
    const Layout tiled = layoutOf("NC1HWC0", {1, 20, 3, 4});
    const Layout seen = tiled.seenAs(layoutOf("NHWC", {1, 3, 4, 20}), {0, 3, 1, 2});
    for (const Layout& layout :
         {tiled, seen, seen.seenAs(layoutOf("ND", {20, 4, 3}), {std::nullopt, 2, 1, 0}),
          tiled.withAxes(Axes::parse("a,b,c,d")), layoutOf("Sw<3,3,3> o (8,64):(64,1)", {8, 64})}) {
        const Layout back = received(requests::OpenTensor(), {.stored = TensorFacts{.layout = layout}}).stored->layout;
        EXPECT_EQ(back.axes(), layout.axes());
        EXPECT_EQ(back.storageShape(), layout.storageShape());
        EXPECT_TRUE(back.mapping().placesLike(layout.mapping())) << layout.shape().text();
    }
}

TEST_F(Wire, AWideRealKeepsEveryBit) {
    for (const Wide value : std::initializer_list<Wide>{0, UINT64_MAX, INT64_MIN + 1, Wide(1e300) * 1e300,
                                                        Wide(1e-300) * 1e-300, -HUGE_VAL})
        EXPECT_EQ(wire::fromForm(wire::formOf(value, wire::As<Wide>()), wire::As<Wide>()), value);
}

TEST_F(Wire, ALargeDistributionKeepsItsTailsAndItsShape) {
    std::vector<Distribution::Entry> entries;
    for (int value = 0; value < 200'000; ++value) entries.push_back({static_cast<double>(value), 1});
    const Distribution thinned =
        received(requests::Summarise(), std::make_shared<const Summary>(Summary{{}, {entries, false}}))->distribution;
    EXPECT_LT(thinned.size(), 20'000);
    EXPECT_TRUE(thinned.sampled());
    EXPECT_THAT((std::array{thinned.quantile(0), thinned.quantile(0.01), thinned.quantile(1)}),
                ElementsAre(0, 1999, 199'999));
    EXPECT_NEAR(thinned.quantile(0.5), 100'000, 25);
    EXPECT_THAT(thinned.histogram({0, 2e5}), ElementsAre(200'000));
}

TEST_F(Wire, ADocumentIsOneValue) {
    Document document{.page = Page::Diff,
                      .roots = {{"/a b"}},
                      .selected = {"/a b/x.h5", "t"},
                      .tolerance = {1e-3},
                      .run = RunRequest{"/a b", "/c"},
                      .call = 7};
    document.readings.set(document.selected, optionsOf({{"layout", "NZ"}, {"view", "x.T"}, {"axes", "B,S"}}));
    document.attributes.add("Conv2D.pads=1,1,1,1");
    document.looks["source"] = {.cells = {3, 4}, .zoom = Look::Zoom{{1.5, 2}, {8, 8}}};
    const auto back = wire::valueOf<Document>(wire::bytesOf(document));
    EXPECT_EQ(back.readings, document.readings);
    EXPECT_EQ(back.attributes.words(), document.attributes.words());
    EXPECT_EQ(back.looks.at("source").zoom->centre[0], 1.5);
    EXPECT_EQ(wire::bytesOf(back), wire::bytesOf(document));
}

TEST_F(Wire, AReplyThatDoesNotFitIsRefused) {
    const Grid grid{{{0, 2}, {0, 2}}};
    const Rasterised sound{{grid, std::vector<Extremes>(4)}};
    EXPECT_EQ(received(requests::Rasterise{.grid = grid}, sound).raster.blocks.size(), 4);
    EXPECT_THROW(received(requests::Rasterise{.grid = grid}, {{grid, std::vector<Extremes>(3)}}), wire::Garbled);
    EXPECT_THROW(received(requests::Rasterise{.grid = {{{0, 4}, {0, 1}}}}, sound), wire::Garbled);
    EXPECT_THROW(received(requests::ProbeCell(), {static_cast<DType>(allDTypes().size())}), wire::Garbled);
    EXPECT_THROW(received(requests::TryView(), {"raw", {{}, "{:999999999}"}}), wire::Garbled);
    RunResult loop{.actual = std::make_shared<const tilescope::Run>(tilescope::Run{.places = {{}}, .calls = {{}}}),
                   .tracks = {{.calls = {0, 1}}},
                   .calls = {{.actual = CallId(), .end = 1}}};
    EXPECT_TRUE(received(requests::JudgeRun(), {std::make_shared<const RunResult>(loop)}).result);
    loop.calls[0].end = 0;
    EXPECT_THROW(received(requests::JudgeRun(), {std::make_shared<const RunResult>(loop)}), wire::Garbled);
}

TEST_F(Wire, NoDamageToAMessageGetsPastAnError) {
    std::mt19937 random(5);
    for (const FuzzTarget& target : fuzzTargets()) {
        if (target.seeds == nullptr) continue;
        const std::vector<std::string> seeds = target.seeds();
        EXPECT_GT(seeds.size(), wire::codecs().size());
        for (const std::string& seed : seeds) {
            EXPECT_EQ(errorOf([&] { target.parse(seed); }), "") << target.name << " " << int{seed[0]};
            EXPECT_THROW(target.parse(seed + std::string(20, 'x')), wire::Garbled);
            for (int round = 0; round < 60; ++round) {
                std::string damaged = seed;
                damaged[1 + random() % (seed.size() - 1)] = static_cast<char>(round % 2 == 0 ? random() : random() % 4);
                EXPECT_NO_THROW(target.run(damaged));
            }
        }
    }
}

TEST_F(Wire, AMessageLikeTheLastCostsLittleAndOnePastTheLimitIsRefused) {
    std::mt19937 random(1);
    const ByteList noise = randomBytes(random, 3'000'000);
    std::string message(reinterpret_cast<const char*>(noise.data()), noise.size());
    wire::Packer sender(4 << 20);
    wire::Packer receiver(4 << 20);
    const std::string first = sender.pack(message);
    EXPECT_TRUE(receiver.unpack(first) == message);
    message.replace(1'000'000, 5, "other");
    const std::string second = sender.pack(message);
    EXPECT_LT(second.size(), 30'000);
    EXPECT_TRUE(receiver.unpack(second) == message);
    EXPECT_THROW(wire::Packer(1 << 20).unpack(first), wire::Garbled);
    EXPECT_THAT(errorOf([&] { wire::Packer(1 << 20).pack(message); }), HasSubstr("the limit is 1"));
}

TEST_F(Wire, ADownloadWritesOnlyNewTensorFilesInsideItsFolder) {
    struct Generous final : Session {
        std::any answer(const std::any& /*request*/, const Task& /*task*/, const Listener& /*advanced*/) override {
            return std::string("abc");
        }
    } server;
    const auto download = [&](const std::string& name) {
        return errorOf([&] { wire::download(server, {.files = {{"first.npy", 4}, {name, 3}}}, scratch / "out/", {}); });
    };
    for (const std::string& name : {std::string("../up.npy"), (scratch / "whole.npy").string(),
                                    std::string(".hidden/a.npy"), std::string("run.sh"), std::string("a\0.npy", 6)}) {
        EXPECT_THAT(download(name), HasSubstr("damaged")) << name;
        EXPECT_THAT(scratch.names(), ElementsAre());
    }
    EXPECT_EQ(download("in/second.npy"), "");
    EXPECT_EQ(contentsOf(scratch / "out/first.npy") + " " + contentsOf(scratch / "out/in/second.npy"), "abca bca");
    EXPECT_THAT(download("third.npy"), HasSubstr("there already"));
}

TEST_F(Wire, AHostIsToldFromAPath) {
    const auto parts = [](const std::string& text) {
        const auto [address, path] = splitHost(text);
        return address.host + " " + path;
    };
    EXPECT_EQ(parts("me@npu7:/data/a.h5::x"), "me@npu7 /data/a.h5::x");
    EXPECT_EQ(parts("npu7:~/run"), "npu7 ./run");
    EXPECT_EQ(parts("npu7:"), "npu7 .");
    EXPECT_EQ(parts("me@[fe80::1]:/run"), "me@fe80::1 /run");
    for (const std::string local : {"a.h5::x:0", "./npu7:run", "/data/12:30/a", "=zeros(9)[:3]", ":x"})
        EXPECT_EQ(parts(local), " " + local);
    EXPECT_THAT(errorOf([] { splitHost("-oProxyCommand:x"); }), HasSubstr("starts with '-'"));
    EXPECT_EQ((Address{.host = "$(x)", .program = "~/my bin/t"}).shellLine(),
              R"sh(ssh '$(x)' '~/'\''my bin/t'\''' serve)sh");
    EXPECT_EQ((Address{.command = "docker exec -i box", .program = "/my bin/t"}).shellLine(),
              "docker exec -i box '/my bin/t' serve");
}

TEST_F(Wire, AServerAnswersAsTheLocalSessionDoesAndLetsGoOfWhatIsNoLongerHeld) {
    const Path path = scratch.npy("a 'b' $(c) 张量.npy", tensorOf(DType::Int8, {1, 7, 7}));
    RemoteSession remote(
        {.command = "echo $$ >" + shellWord((scratch / "pid").string()) + "; exec", .program = TILESCOPE_CLI}, {},
        [](auto, const auto&) {});
    remote.connect();
    std::optional<TensorFacts> tensor = remote.ask(requests::OpenTensor{{{path}}}).tensor;
    EXPECT_EQ(remote.ask(requests::CountHits{Content::elementsOf(*tensor), Query::parse("7", DType::Int8)}), 2);
    EXPECT_THAT(errorOf([&] { remote.ask(requests::Probe{{tensor->elements}, {3}}); }), HasSubstr("does not fit"));
    const std::string descriptors = "ls -l /proc/$(cat pid)/fd | grep -q npy";
    EXPECT_EQ(runShell(descriptors, scratch.path()).status, 0);
    tensor.reset();
    EXPECT_EQ(
        runShell("for i in $(seq 200); do " + descriptors + " || exit 0; sleep 0.05; done; exit 1", scratch.path())
            .status,
        0);

    tensor = remote.ask(requests::OpenTensor{{{path}}}).tensor;
    remote.connect();
    EXPECT_THROW(remote.ask(requests::Summarise{tensor->elements}), LinkLost);
}

TEST_F(Wire, AServerEndsWithItsInputAndOnNonsense) {
    EXPECT_EQ(runShell("tilescope-cli serve </dev/null", scratch.path()).status, 0);
    const Outcome refused = runShell("yes | tilescope-cli serve", scratch.path());
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("damaged"));
}

TEST_F(Wire, TheBuildRefusesAFrontEndThatReadsByItself) {
    const Outcome outcome =
        runShell(fmt::format("{} -DNM=nm -DCLIENT={} -P {}", shellWord(TILESCOPE_CMAKE), shellWord(TILESCOPE_ENGINE),
                             shellWord(TILESCOPE_TEST_DATA "/../../cmake/Rooms.cmake")),
                 scratch.path());
    EXPECT_NE(outcome.status, 0);
    for (const char* call : {"rasterize", "FileStamp::of", "interpret", "directory_iterator"})
        EXPECT_THAT(outcome.err, HasSubstr(call));
}

}  // namespace

}  // namespace tilescope::test
