// npz and PyTorch files, which are both zip archives.

#include <numeric>

#include "core/file/spool.h"
#include "core/formats/torch_objects.h"
#include "tests/support/files.h"

namespace tilescope::test {
namespace {

using namespace std::string_literals;

class Archive : public FileTest {
protected:
    static std::string pickleRefusal(const std::string& bytes) {
        return errorOf([&] { findPickledTensors(Pickle(bytes)); });
    }
    /// A copy of lone.pt with one change to its pickle.
    Path tampered(const std::string& from, const std::string& to) const {
        python(fmt::format(R"(
import zipfile
with zipfile.ZipFile("{}") as old, zipfile.ZipFile("t.pt", "w", zipfile.ZIP_DEFLATED) as new:
    for name in old.namelist():
        new.writestr(name, old.read(name).replace(b"{}", b"{}"))
)",
                           sample("lone.pt").string(), from, to));
        return scratch / "t.pt";
    }
};

TEST_F(Archive, NpzIsReadStoredOrDeflatedAndTextBlocksNothing) {
    for (const char* name : {"stored.npz", "deflated.npz"}) {
        EXPECT_THAT(namesIn(sample(name)), ElementsAre("a", "层/b"));
        EXPECT_EQ(read(sample(name), "a")[23], 23);
        EXPECT_THAT(read(sample(name), "层/b"), ElementsAre(12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23));
        EXPECT_THAT(textsOf(TensorFile::open(sample(name))->warnings),
                    ElementsAre(HasSubstr("'label' is passed over")));
    }
}

TEST_F(Archive, Zip64AndACommentAreRead) {
    python(R"(
import zipfile
zipfile.ZIP64_LIMIT = 300  # The first member has wide sizes, the second a wide offset, and the third both.
np.savez("wide.npz", a=np.arange(100.0), b=[7.0], c=np.arange(200.0))
with zipfile.ZipFile("wide.npz", "a") as archive:
    archive.comment = b"x" * 30 + b"PK\5\6" + b"x" * 30
)");
    EXPECT_THAT(TensorFile::open(scratch / "wide.npz")->warnings, IsEmpty());
    EXPECT_THAT(read(scratch / "wide.npz", "b"), ElementsAre(7));
    EXPECT_EQ(read(scratch / "wide.npz", "c")[199], 199);
}

TEST_F(Archive, AnNpzOfMoreMembersThanSixteenBitsCountIsWritten) {
    python("np.savez('many.npz', **{f'a{i}': np.int32(i) for i in range(65540)})");
    ASSERT_EQ(cli("convert many.npz -o copy.npz").status, 0);
    python("copy = np.load('copy.npz'); assert (len(copy.files), copy['a65539']) == (65540, 65539)");
}

TEST_F(Archive, ContentWinsOverTheName) {
    EXPECT_THAT(read(scratch.write("pytorch_model.bin", contentsOf(sample("lone.pt")))), ElementsAre(0, 1, 2, 3));
    EXPECT_EQ(read(scratch.write("saved.npy", contentsOf(sample("stored.npz"))), "a").size(), 24);
}

TEST_F(Archive, ALargeDeflatedMemberIsReadWhole) {
    python("np.savez_compressed('big.npz', x=np.arange(5_000_000, dtype='i4') % 1000)");
    EXPECT_EQ(openTensor(scratch / "big.npz").elementAt({4'999'998}).value(), 998);
}

TEST_F(Archive, AFlippedByteNeverGivesOtherValues) {
    for (const auto& [name, tensor] : {std::pair("stored.npz", "a"), {"deflated.npz", "a"}, {"lone.pt", ""}}) {
        const std::string sound = contentsOf(sample(name));
        const std::vector<double> expected = read(sample(name), tensor);
        int refused = 0;
        for (size_t at = 0; at < sound.size(); ++at) {
            std::string damaged = sound;
            damaged[at] ^= 0x10;
            const Path path = scratch.write(name, damaged);
            refused +=
                errorOf([&, &tensor = tensor] { EXPECT_EQ(read(path, tensor), expected) << at; }).empty() ? 0 : 1;
        }
        EXPECT_GT(refused, 100) << name;
    }
}

TEST_F(Archive, OfACutFileTheWholeTensorsOpen) {
    for (const char* name : {"stored.npz", "deflated.npz"}) {
        const std::string sound = contentsOf(sample(name));
        const Path cut = scratch.write(name, sound.substr(0, sound.find("PK\1\2") - 20));
        EXPECT_EQ(read(cut, "a"), read(sample(name), "a"));
        EXPECT_THAT(refusal(cut, "层/b"), HasSubstr("cut short"));
        EXPECT_EQ(cli("info "s + name).status, 2);
        EXPECT_THAT(cli("convert -o all.h5 "s + name).err, HasSubstr("cut short"));
    }
    const std::string sound = contentsOf(sample("types.pt"));
    const Path cut = scratch.write("types.pt", sound.substr(0, sound.find("types/data/2")));
    EXPECT_THAT(read(cut, "uint8"), ElementsAre(0, 1, 6));
    EXPECT_THAT(refusal(cut, "int8"), HasSubstr("cut short"));
}

TEST_F(Archive, TwoMembersOfOneNameAreBothListed) {
    python(R"(
import zipfile
with zipfile.ZipFile("t.npz", "w") as archive:
    for number in (1, 2):
        with archive.open("x.npy", "w") as member: np.save(member, np.array([number]))
)");
    EXPECT_THAT(read(scratch / "t.npz", "x~2"), ElementsAre(2));
}

TEST_F(Archive, PyTorchViewsHonourStridesAndOffsetsInEachProtocol) {
    for (const char* name : {"views-2.pt", "views-5.pt"}) {
        const Path path = sample(name);
        EXPECT_THAT(namesIn(path), ElementsAre("module/weight", "module/bias", "net/turned", "net/cut", "net/spread",
                                               "net/scalar", "list/1/0", "7", "conjugate"));
        EXPECT_EQ(openTensor(path, "net/turned").elementAt({3, 1, 0}).value(), 15);
        EXPECT_THAT(read(path, "net/cut"), ElementsAre(16, 18, 20, 22));
        EXPECT_THAT(read(path, "net/spread"), ElementsAre(1, 1, 5, 5, 9, 9));
        EXPECT_THAT(read(path, "net/scalar"), ElementsAre(23));
        EXPECT_THAT(read(path, "list/1/0"), ElementsAre(1, 1));
        EXPECT_EQ(openTensor(path, "7").shape(), Shape({0, 2}));
        EXPECT_THAT(refusal(path, "conjugate"), HasSubstr("resolve_conj"));
    }
}

TEST_F(Archive, NothingInAPickleIsRun) {
    EXPECT_THAT(cli("info " + sample("views-2.pt").string()).out, HasSubstr("net/turned"));
    EXPECT_THAT(scratch.names(), IsEmpty());
}

TEST_F(Archive, APyTorchFileShowsItsNumPyAndQuantisedTensors) {
    const Path path = sample("objects.pt");
    EXPECT_THAT(namesIn(path), ElementsAre("numpy", "('fc', 0)", "whole", "whole.scale", "whole.zero_point", "rows",
                                           "rows.scale", "rows.zero_point", "rows.axis"));
    EXPECT_THAT(read(path, "numpy"), ElementsAre(0, 1, 2, 3, 4, 5));
    EXPECT_THAT(read(path, "whole"), ElementsAre(5, -1));
    EXPECT_THAT(warningsOf(path, "whole"), ElementsAre(mentions("scale 0.25", "zero point 3")));
    EXPECT_THAT(read(path, "rows.scale"), ElementsAre(0.5, 0.25));
    EXPECT_THAT(refusal(path, "sparse"), HasSubstr("to_dense()"));
}

TEST_F(Archive, TwoPyTorchFilesPassOnlyIfAllTheirNumbersWereCompared) {
    python(R"(
import torch
one = torch.ones(2)
def linear(weight):
    module = torch.nn.Sequential(torch.nn.Linear(1, 1, bias=False))
    module[0].weight.data.fill_(weight)
    return module
kinds = {"quantised": lambda x: torch.quantize_per_tensor(one * x, 0.5, 0, torch.qint8),
         "scale": lambda x: torch.quantize_per_tensor(one * x, 0.5 * x, 0, torch.qint8),
         "numpy": lambda x: np.full(2, x, "f4"), "sparse": lambda x: (one * x).to_sparse(), "module": linear,
         "keys": lambda x: {("k", x): one, ("k", 3 - x): 2 * one}}
for kind, make in kinds.items():
    for x in 1, 2: torch.save({"same": one, "w": make(x)}, f"{kind}{x}.pt", pickle_protocol=2 + 3 * (x - 1))
torch.save({"same": one, "w": {("k", 2): 2 * one, ("k", 1): one}}, "reordered.pt")
)");
    for (const std::string kind : {"quantised", "scale", "numpy", "sparse", "module", "keys"}) {
        EXPECT_EQ(cli(fmt::format("diff {0}1.pt {0}2.pt", kind)).status, 1) << kind;
        EXPECT_EQ(cli(fmt::format("diff {0}2.pt {0}2.pt", kind)).status, kind == "sparse" ? 1 : 0) << kind;
    }
    EXPECT_EQ(cli("diff keys1.pt reordered.pt").status, 0);
    EXPECT_THAT(namesIn(scratch / "module1.pt"), ElementsAre("same", "w/0.weight"));
}

TEST_F(Archive, EveryTypeOfPyTorchAndOfSafetensorsHasItsValues) {
    for (const char* file : {"types.pt", "types.safetensors"}) {
        ASSERT_EQ(namesIn(sample(file)).size(), 15);
        for (const std::string& name : namesIn(sample(file))) {
            EXPECT_THAT(read(sample(file), name), ElementsAre(0, 1, name == "bool" ? 1 : 6)) << name;
            EXPECT_EQ(nameOf(openTensor(sample(file), name).dtype), name.ends_with("fnuz") ? "float32" : name);
        }
    }
}

TEST_F(Archive, ATensorThatReachesBeyondItsStorageIsRefused) {
    EXPECT_THAT(read(tampered(R"(QK\x00K\x04)", R"(QK\x01K\x03)")), ElementsAre(1, 2, 3));
    EXPECT_THAT(refusal(tampered(R"(QK\x00)", R"(QK\x01)")), mentions("20 bytes", "found 16"));
    EXPECT_THAT(refusal(sample("old.pt")), HasSubstr("PyTorch 1.6"));
}

TEST_F(Archive, APickleThatNestsOrUnfoldsWithoutBoundIsRefused) {
    EXPECT_THAT(pickleRefusal(fmt::format("\x80\x02N{}.", std::string(100'000, '\x85'))), HasSubstr("limit of 64"));
    const auto doubled = [](std::string bytes) {
        for (int level = 0; level < 40; ++level) bytes += "2\x86";
        return bytes + ".";
    };
    EXPECT_EQ(pickleRefusal(doubled("\x80\x02N")), "");
    EXPECT_THAT(pickleRefusal(doubled("\x80\x02"
                                      "ctorch._utils\n_rebuild_tensor_v2\n)R")),
                HasSubstr("limit"));
    EXPECT_THAT(pickleRefusal("\x80\x02X\xFF\xFF\xFF\x7F"), HasSubstr("its end"));
}

TEST(StridedView, GivesTheCellsThatItsStridesName) {
    std::mt19937 random(5);
    std::vector<int32_t> cells(2'000'000);
    std::iota(cells.begin(), cells.end(), 0);
    const Bytes source = std::make_shared<MemoryBytes>(std::as_bytes(std::span(cells)));
    std::vector<StridedView> views{StridedView::columnMajor({1100, 3, 600})};
    while (views.size() < 200) {
        std::vector<int64_t> extents(random() % 5);
        std::vector<int64_t> strides;
        for (int64_t& extent : extents) {
            extent = 1 + static_cast<int64_t>(random() % 7);
            strides.push_back(static_cast<int64_t>(random() % (random() % 2 == 0 ? 4 : 3000)));
        }
        views.push_back({Shape(extents), strides});
    }
    for (const StridedView& view : views) {
        const Tensor copy = storedFormOf(view.over(source, DType::Int32));
        for (int64_t number = 0; number < view.shape.count(); number += 1 + view.shape.count() / 5000) {
            const Index index = view.shape.indexAt(number);
            ASSERT_EQ(copy.cellAt(number).value(),
                      std::inner_product(index.begin(), index.end(), view.strides.begin(), int64_t{0}));
        }
    }
}

}  // namespace
}  // namespace tilescope::test
