// HDF5 datasets whose values lie in other files.

#include "tests/support/files.h"

namespace tilescope::test {
namespace {

class Hdf5Sources : public FileTest {
protected:
    Hdf5Sources() {
        python(R"(
import h5py
with h5py.File("data.h5", "w") as file: file["x"] = np.array([7, 8], "i2")
np.array([7, 8], "i2").tofile("data.bin")
for name, source in ("virtual", "data.h5"), ("twice", "virtual.h5"):
    layout = h5py.VirtualLayout((2,), "i2")
    layout[:] = h5py.VirtualSource(source, "x", (2,))
    with h5py.File(name + ".h5", "w") as file: file.create_virtual_dataset("x", layout)
with h5py.File("external.h5", "w") as file: file.create_dataset("x", (2,), "i2", external=[("data.bin", 0, 4)])
with h5py.File("link.h5", "w") as file: file["x"] = h5py.ExternalLink("data.h5", "x")
)");
    }

    const std::vector<std::pair<std::string, std::string>> sources{
        {"virtual.h5", "data.h5"}, {"twice.h5", "data.h5"}, {"link.h5", "data.h5"}, {"external.h5", "data.bin"}};
};

TEST_F(Hdf5Sources, AreInputsAndNeverReplaced) {
    for (const auto& [file, source] : sources) {
        const std::string before = contentsOf(scratch / source);
        EXPECT_THAT(read(scratch / file), ElementsAre(7, 8)) << file;
        EXPECT_THAT(cli(fmt::format("convert {} --cast fp32 -o {}", file, source)).err, HasSubstr("also the input"))
            << file;
        EXPECT_EQ(contentsOf(scratch / source), before);
    }
}

TEST_F(Hdf5Sources, ThatAreMissingOrCutNeverReadAsZeros) {
    resize_file(scratch / "data.bin", 3);
    EXPECT_THAT(refusal(scratch / "external.h5"), mentions("4 bytes", "found 3"));
    python("import h5py; h5py.File('data.h5', 'w')['renamed'] = [1]");
    EXPECT_THAT(refusal(scratch / "virtual.h5"), HasSubstr("data.h5::x"));
    for (const char* name : {"data.h5", "data.bin"}) remove(scratch / name);
    for (const auto& [file, source] : sources) EXPECT_THAT(refusal(scratch / file), HasSubstr(source)) << file;
}

TEST_F(Hdf5Sources, RecordsFailADiffAndTextDoesNot) {
    python(R"(
import h5py
for name, other in ("records", np.zeros(2, "i4,f4")), ("text", "a label"):
    with h5py.File(name + ".h5", "w") as file: file["x"], file["y"], file["other"] = [1], [2], other
)");
    EXPECT_THAT(cli("diff records.h5 records.h5").out, mentions("FAIL", "unreadable  other"));
    const Outcome text = cli("diff text.h5 text.h5");
    EXPECT_EQ(text.status, 0);
    EXPECT_THAT(text.err, HasSubstr("'other' is passed over"));
}

}  // namespace
}  // namespace tilescope::test
