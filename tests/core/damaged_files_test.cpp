#include <csignal>

#include "core/file/child_process.h"
#include "tests/fuzz/targets.h"
#include "tests/support/files.h"

namespace tilescope::test {
namespace {

using DamagedFiles = FileTest;

TEST_F(DamagedFiles, WhatFuzzingFoundNoLongerCrashes) {
    for (const auto& find : std::filesystem::directory_iterator(Path(TILESCOPE_TEST_DATA) / "../fuzz/finds")) {
        const std::string name = find.path().filename();
        const auto target = std::ranges::find(fuzzTargets(), name.substr(0, name.find('-')), &FuzzTarget::name);
        ASSERT_NE(target, fuzzTargets().end()) << name;
        EXPECT_NO_THROW(target->run(contentsOf(find))) << name;
    }
}

TEST_F(DamagedFiles, ACrashOrAnEndlessLoopInAChildIsAnError) {
    const auto obey = [](const std::string& order, const ChildProcess::Line& line) {
        line.send("started");
        ChildProcess::Line::allow(std::chrono::milliseconds(20));
        if (order == "throw") throw Error("its own");
        if (order == "crash") std::raise(SIGSEGV);
        for (const volatile bool forever = order == "loop"; forever;) continue;
    };
    const auto outcomeOf = [&](std::string_view order) {
        ChildProcess child(obey, order);
        EXPECT_EQ(child.receive({}), "started");
        return errorOf([&] { EXPECT_FALSE(child.receive({})); });
    };
    EXPECT_EQ(outcomeOf("end"), "");
    EXPECT_EQ(outcomeOf("throw"), "its own");
    EXPECT_EQ(outcomeOf("crash"), "crashed");
    EXPECT_EQ(outcomeOf("loop"), "hung");
}

TEST_F(DamagedFiles, NoDamageToAnHdf5FileGetsPastAnError) {
    python(R"(
import h5py
with h5py.File("sound.h5", "w") as file:
    file.create_dataset("g/chunks", data=np.arange(60.0).reshape(6, 10), chunks=(4, 4), compression="gzip")
    file["g/plain"] = np.arange(5, dtype="f2")
)");
    const std::string sound = contentsOf(scratch / "sound.h5");
    std::mt19937 random(11);
    int refused = 0;
    for (int round = 0; round < 150; ++round) {
        std::string damaged = sound;
        for (int hit = 0; hit < 12; ++hit) damaged[random() % 2500] = static_cast<char>(random());
        const Path path = scratch.write("damaged.h5", damaged);
        refused += errorOf([&] {
                       for (const Source& source : sourcesOf(TensorFile::open(path))) {
                           if (source.array->bytes < 100'000) load(source, interpret(source));
                       }
                   }).empty()
                       ? 0
                       : 1;
    }
    EXPECT_GT(refused, 50);
}

TEST_F(DamagedFiles, ADamagedChunkBlocksNoOtherDataset) {
    python(R"(
import h5py
with h5py.File("t.h5", "w") as file:
    for number, name in enumerate("abc"): file.create_dataset(name, data=[number] * 2, compression="gzip")
    file["b"].id.write_direct_chunk((0,), b"not deflated")
)");
    const std::vector<Source> sources = sourcesOf(TensorFile::open(scratch / "t.h5"));
    EXPECT_THAT(valuesOf(load(sources[2], interpret(sources[2]))), ElementsAre(2, 2));
    EXPECT_THAT(errorOf([&] { load(sources[1], interpret(sources[1])); }), HasSubstr("inflate"));
    EXPECT_THAT(valuesOf(load(sources[0], interpret(sources[0]))), ElementsAre(0, 0));
}

TEST_F(DamagedFiles, OfACutHdf5FileTheWholeTensorsOpen) {
    python(R"(
import h5py
with h5py.File("t.h5", "w") as file:
    for name, chunks in ("a", None), ("b", (1,)): file.create_dataset(name, data=[1, 2], chunks=chunks)
    file.create_dataset("c", data=np.ones(9000), chunks=(3000,))
)");
    resize_file(scratch / "t.h5", file_size(scratch / "t.h5") - 100);
    EXPECT_THAT(read(scratch / "t.h5", "a"), ElementsAre(1, 2));
    EXPECT_THAT(read(scratch / "t.h5", "b"), ElementsAre(1, 2));
    EXPECT_THAT(refusal(scratch / "t.h5", "c"), HasSubstr("cut short"));
    EXPECT_EQ(cli("info t.h5").status, 2);
}

TEST_F(DamagedFiles, RarerKindsOfHdf5AreNoDamage) {
    python(R"(
import h5py
with h5py.File("other.h5", "w") as file: file["x"] = np.array([7, 8], ">i2")
with h5py.File("t.h5", "w", libver="latest") as file:
    file.create_dataset("rows", (2,), np.dtype(("<f4", (3,))))[...] = np.arange(6).reshape(2, 3)
    file["long"] = np.array([1.5], np.longdouble)
    file.create_dataset("scaled", data=[100, 103], scaleoffset=0)
    file.create_dataset("szip", data=np.arange(64), compression="szip")
    file["far"] = h5py.ExternalLink("other.h5", "x")
    layout = h5py.VirtualLayout((3,), "i2")
    layout[1:] = h5py.VirtualSource("other.h5", "x", (2,))
    file.create_virtual_dataset("virtual", layout, fillvalue=-1)
    file.create_dataset("zstd", (4,), "f4", compression=32015, allow_unknown_filter=True)
)");
    const Path path = scratch / "t.h5";
    EXPECT_EQ(openTensor(path, "rows").shape(), Shape({2, 3}));
    EXPECT_THAT(read(path, "rows"), ElementsAre(0, 1, 2, 3, 4, 5));
    EXPECT_THAT(read(path, "long"), ElementsAre(1.5));
    EXPECT_THAT(read(path, "scaled"), ElementsAre(100, 103));
    EXPECT_EQ(read(path, "szip")[63], 63);
    EXPECT_THAT(read(path, "far"), ElementsAre(7, 8));
    EXPECT_THAT(read(path, "virtual"), ElementsAre(-1, 7, 8));
    EXPECT_THAT(refusal(path, "zstd"), HasSubstr("32015"));
}

}  // namespace
}  // namespace tilescope::test
