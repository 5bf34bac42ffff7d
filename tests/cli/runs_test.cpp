#include <nlohmann/json.hpp>

#include "tests/support/files.h"
#include "tests/support/simulated_run.h"

namespace tilescope::test {
namespace {

class Runs : public FileTest {
protected:
    nlohmann::json diff(const std::string& arguments = "npu golden") const {
        const Outcome outcome = cli("diff --json " + arguments);
        nlohmann::json report = nlohmann::json::parse(outcome.out);
        EXPECT_EQ(outcome.status, report["verdict"] == "pass" ? 0 : 1);
        return report;
    }
    /// pass, fail, unmatched, unreadable.
    std::vector<int> counts(const std::string& arguments = "npu golden") const {
        const nlohmann::json all = diff(arguments)["counts"];
        return {all["pass"], all["fail"], all["unmatched"], all["unreadable"]};
    }
    void dump(const std::string& name, double value) const {
        scratch.dump(name, {}, {tensorOf(DType::Float16, {value})});
    }
    void npy(const std::string& name, double value) const { scratch.npy(name, tensorOf(DType::Float32, {value})); }
    void loseTailAt(int culprit) const {
        writeSimulatedRun(scratch, 30, [=](int op, const Index& at, double value) {
            return op == culprit && at[1] >= 16 ? 0 : value;
        });
    }
};

TEST_F(Runs, AccumulatedRoundingPassesUnlessAToleranceIsGiven) {
    writeSimulatedRun(scratch, 300);
    EXPECT_THAT(counts(), ElementsAre(300, 0, 0, 0));
    EXPECT_GT(counts("npu golden --rtol 1e-3")[1], 200);
    EXPECT_EQ(diff("npu golden --threads 1"), diff());
}

TEST_F(Runs, AnErrorThatGrowsALittleEachTimeMeetsTheCeiling) {
    writeSimulatedRun(scratch, 30,
                      [](int op, const Index&, double value) { return value * (1 + 1e-4 * std::pow(1.3, op)); });
    const nlohmann::json report = diff();
    const auto first = std::ranges::find(report["pairs"], report["first_divergence"],
                                         [](const nlohmann::json& pair) { return pair["name"]; });
    ASSERT_NE(first, report["pairs"].end());
    EXPECT_NEAR((*first)["metrics"]["rel_l2"], 0.04, 0.012);
}

TEST_F(Runs, AFailureThatNoDataFromTheCulpritReachesIsAFurtherSuspect) {
    const auto op = [this](const std::string& name, double input, double output, double golden) {
        scratch.dump(fmt::format("npu/Mix.{}.1.5.{}", name, 1000 + name[0]), {tensorOf(DType::Float16, {input})},
                     {tensorOf(DType::Float16, {output})});
        npy("golden/" + name + ".0.9000.npy", golden);
    };
    op("a", 1, 2, 2);
    op("b", 2, 30, 3);
    op("c", 2, 40, 4);
    op("d", 30, 50, 5);
    const nlohmann::json report = diff();
    EXPECT_EQ(report["culprit"]["call"], "b");
    ASSERT_EQ(report["suspects"].size(), 1U);
    EXPECT_EQ(report["suspects"][0]["call"], "c");
    EXPECT_EQ(report["pairs"][2]["downstream"], false);
    EXPECT_EQ(report["pairs"][3]["downstream"], true);
}

TEST_F(Runs, RecomputationTellsAKernelFromAWeightAndNeverBlamesAFusion) {
    const auto causeOf = [this](const std::vector<double>& output, const std::vector<double>& golden) {
        scratch.dump("npu/Mul.m.1.5.1000", {tensorOf(DType::Float16, {1, -2}), tensorOf(DType::Float16, {3})},
                     {tensorOf(DType::Float16, output)});
        scratch.npy("golden/m.0.9000.npy", tensorOf(DType::Float32, golden));
        return diff()["culprit"].is_null() ? "none" : diff()["culprit"]["cause"].get<std::string>();
    };
    EXPECT_EQ(causeOf({3, -6}, {3, -6}), "none");
    EXPECT_EQ(causeOf({3, -6.05}, {3, -6.02}), "kernel");
    EXPECT_EQ(causeOf({3, -6}, {4, -8}), "weight");
    EXPECT_EQ(causeOf({3, 0}, {3, 0}), "none");
}

TEST_F(Runs, AMaskIsNotTheFirstInfinity) {
    const double hidden = -HUGE_VAL;
    scratch.dump("npu/Mix.mask.1.5.1000", {}, {tensorOf(DType::Float16, {0, hidden, hidden})});
    scratch.dump("npu/Mix.log.1.5.1001", {}, {tensorOf(DType::Float16, {0, 1, hidden})});
    EXPECT_THAT(cli("info npu --stats").out, HasSubstr("First NaN or infinity: log"));
}

TEST_F(Runs, TheSummaryNamesTheOperatorAndEndsWithTheCommandThatShowsIt) {
    loseTailAt(12);
    const nlohmann::json report = diff();
    EXPECT_EQ(report["first_divergence"], "op12");
    EXPECT_EQ(report["findings"][0]["kind"], "tail_block");
    EXPECT_EQ(report["pairs"][12]["downstream"], false);
    EXPECT_EQ(report["pairs"][13]["downstream"], true);
    const std::string command = report["command"];
    EXPECT_THAT(cli("diff npu golden").out, testing::AllOf(mentions("op12 (Mix)", "jumps from", "input.0 (from op11)"),
                                                           testing::EndsWith(command + "\n")));
    EXPECT_EQ(diff(command.substr(command.find(' ')))["mismatches"], report["pairs"][12]["mismatches"]);
}

TEST_F(Runs, TheExampleNetworkHasTheFaultThatItsManualShows) {
    ASSERT_EQ(cli("example --runs -o .").status, 0);
    const std::string page = contentsOf(Path(TILESCOPE_TEST_DATA) / "../../docs/runs.md");
    const std::string summary = cli("diff npu/ golden/").out;
    EXPECT_THAT(summary, mentions("block3_add", "tiles"));
    EXPECT_THAT(page, HasSubstr(summary));
}

TEST_F(Runs, ASmallFactorFailsThoughNoElementStandsOut) {
    writeSimulatedRun(scratch, 30, [](int op, const Index&, double value) { return op == 29 ? value * 1.011 : value; });
    const nlohmann::json report = diff();
    ASSERT_EQ(report["first_divergence"], "op29");
    EXPECT_NEAR(report["findings"][0]["factor"], 1.011, 3e-4);
}

TEST_F(Runs, NoiseInTheVeryFirstTensorMayBeOlderThanTheDump) {
    std::mt19937 random(1);
    writeSimulatedRun(scratch, 2, [&](int, const Index&, double value) {
        return value + 0.02 * std::normal_distribution<double>()(random);
    });
    EXPECT_THAT(cli("diff npu golden").out, HasSubstr("older than the dump"));
}

TEST_F(Runs, InputsAreComparedOnlyIfBothRunsHaveThem) {
    writeSimulatedRun(scratch, 3);
    EXPECT_THAT(counts("npu npu"), ElementsAre(6, 0, 0, 0));
    EXPECT_THAT(counts("golden npu"), ElementsAre(3, 0, 0, 0));
    ASSERT_EQ(cli("convert npu -o converted/").status, 0);
    EXPECT_THAT(counts("converted npu"), ElementsAre(6, 0, 0, 0));
}

TEST_F(Runs, WhatCannotBeReadCountsOnceAndWhatHasNoPartnerFails) {
    writeSimulatedRun(scratch, 6);
    scratch.write("npu/run.log", "a log");
    scratch.write("npu/Mix.op1.2.5.1700000000000001", "damaged");
    resize_file(scratch / "npu/Mix.op2.3.5.1700000000000002", 200);
    scratch.write("golden/op3.0.1700000000000007.npy", "");
    EXPECT_THAT(counts(), ElementsAre(3, 0, 0, 3));
    EXPECT_THAT(counts("golden npu"), ElementsAre(3, 0, 0, 3));
    EXPECT_EQ(counts("npu npu")[3], 3) << "the damaged file on each side, and the cut one";
    EXPECT_THAT(cli("diff npu golden --allow-unmatched").out, mentions("FAIL", "unreadable  op1, op2, op3"));

    writeSimulatedRun(scratch, 6);
    remove(scratch / "npu/Mix.op5.6.5.1700000000000005");
    remove(scratch / "golden/op0.0.1700000000000007.npy");
    EXPECT_THAT(cli("diff npu golden").out, mentions("FAIL", "op0 (actual only), op5 (expected only)"));
    EXPECT_EQ(diff("npu golden --allow-unmatched")["verdict"], "pass");
}

TEST_F(Runs, OccurrencesAndFoldersPairInTheirOrder) {
    for (const auto& [actual, expected, value] : {std::tuple("a/t1/2/", "b/t2/9/", 1), {"a/t1/10/", "b/t2/11/", 2}}) {
        dump(fmt::format("{}Add.x.1.5.{}", actual, 3000 - value), value);
        dump(fmt::format("{}Add.x.1.5.4000", actual), 10 * value);
        npy(fmt::format("{}x.0.9000.npy", expected), value);
        npy(fmt::format("{}x.0.10000.npy", expected), 10 * value);
    }
    EXPECT_THAT(counts("a b"), ElementsAre(4, 0, 0, 0));
    EXPECT_THAT(diff("a b")["pairs"][0]["actual"].get<std::string>(), HasSubstr("a/t1/10/"));
    dump("split/g1/Add.x.1.5.100", 1);
    dump("split/g2/Add.y.2.5.101", 2);
    npy("flat/x.0.9000.npy", 1);
    npy("flat/y.0.9000.npy", 2);
    EXPECT_THAT(counts("split flat"), ElementsAre(2, 0, 0, 0));
}

TEST_F(Runs, AGraphAndAMapRenameAndNoPairIsAnError) {
    dump("a/Conv2D.net_conv.1.5.100", 1);
    npy("b/net_conv.0.9000.npy", -1);
    npy("b/net_relu.1.9001.npy", 1);
    scratch.write("g.json", R"({"graph": [{"op": [{"name": "net/conv", "output_desc": [{"attr": [
        {"key": "_datadump_origin_name", "value": {"s": "net/relu"}}, {"key": "_datadump_origin_output_index", "value": {"i": "1"}}]}]}]}]})");
    EXPECT_THAT(counts("a b --graph g.json"), ElementsAre(1, 0, 1, 0));
    python("np.savez('c.npz', **{'layers.0': [1.0]})");
    EXPECT_THAT(cli("diff a c.npz").err, mentions("no tensor in common", "'net_conv'", "'layers.0'"));
    scratch.write("m.csv",
                  "\xEF\xBB\xBF"
                  "actual;expected\r\n\r\nnet/conv;\"layers.0\"\r\n");
    EXPECT_THAT(counts("a c.npz --map m.csv"), ElementsAre(1, 0, 0, 0));
    EXPECT_THAT(cli("diff a b --graph m.csv").err, mentions("m.csv", "JSON"));
    EXPECT_THAT(cli("diff a c.npz --map m.csv --report m.csv").err, HasSubstr("also the input"));
}

TEST_F(Runs, PlainContainersKeepTheElementRule) {
    python(
        "np.savez('a', u=np.float16([1, 2]), v=np.float16([1.004, 1]), w=[1, 2]); np.savez('b', w=[1], v=[1., 1], "
        "u=[1., 2])");
    EXPECT_THAT(counts("a.npz b.npz"), ElementsAre(1, 2, 0, 0));
    EXPECT_EQ(diff("a.npz b.npz")["first_divergence"], "v");
    EXPECT_EQ(diff("a.npz b.npz")["pairs"][2]["verdict"], "shape_mismatch");
}

TEST_F(Runs, WhatHoldsObjectsInPlaceOfNumbersNeverPassesSilently) {
    for (const std::string run : {"a/", "b/"}) npy(run + "x.npy", 1);
    python(
        "np.savez('a/z', y=[1], label='text'); np.savez('b/z', y=[1]); np.save('a/o', np.array([{}])); np.save('b/o', "
        "[1])");
    EXPECT_THAT(counts("a b"), ElementsAre(2, 0, 0, 1));
    EXPECT_THAT(cli("diff a b").err, mentions("'label' is passed over", "Python objects"));
}

TEST_F(Runs, AnOperatorWithoutAPartnerIsNamedAsThePossibleCulprit) {
    const Tensor wrong = tensorOf(DType::Float16, {7});
    dump("npu/Conv2D.conv_fused.1.5.1700000000000001", 7);
    scratch.dump("npu/Relu.relu.2.5.1700000000000002", {wrong}, {wrong});
    npy("golden/conv.0.1700000000000001.npy", 1);
    npy("golden/relu.0.1700000000000002.npy", 1);
    EXPECT_THAT(cli("diff npu golden").out, mentions("FAIL: relu", "input.0 (from conv_fused)",
                                                     "may be older, in 1 earlier output without a partner"));
    EXPECT_EQ(diff()["inputs"][0]["verdict"], "unchecked");
}

TEST_F(Runs, MsprobeFoldersGoInTheOrderOfTheirJson) {
    for (const auto& [run, value] : {std::pair("a", 2), {"b", 1}}) {
        const std::string rank = std::string(run) + "/step0/rank0/";
        scratch.write(rank + "dump.json", R"({"data": {"Torch.z.0.forward": {}, "Torch.a.0.forward": {}}})");
        for (const char* call : {"Torch.a.0.forward", "Torch.z.0.forward"}) {
            npy(fmt::format("{}dump_tensor_data/{}.input.0.npy", rank, call), 1);
            npy(fmt::format("{}dump_tensor_data/{}.output.0.npy", rank, call), value);
        }
    }
    EXPECT_EQ(diff("a b")["first_divergence"], "Torch.z.0.forward");
    EXPECT_EQ(diff("a b")["inputs"][0]["verdict"], "pass");
}

TEST_F(Runs, ReportsHoldTheResultAndNamesStayText) {
    loseTailAt(12);
    const std::string hostile = "=cmd|<img src=x onerror=\"a,b\">";
    dump("npu/Add." + hostile + ".1.5.1800000000000000", 1);
    EXPECT_EQ(cli("diff npu golden --report r.csv").status, 1);
    EXPECT_EQ(cli("diff npu golden --report r.html").status, 1);
    EXPECT_EQ(python(R"(
import base64, csv, html.parser
rows = list(csv.DictReader(open("r.csv")))
print(len(rows), rows[12]["Divergence"], round(float(rows[11]["CosineSimilarity"]), 4), rows[30]["Name"][:5])

class Page(html.parser.HTMLParser):
    pictures, text = [], ""
    def handle_starttag(self, tag, attributes):
        self.pictures += [base64.b64decode(value.split(",")[1])[1:4] for key, value in attributes if key == "src"]
    def handle_data(self, data): self.text += data
page = Page()
page.feed(open("r.html").read())
print(page.pictures, "FAILop12" in page.text, '<img src=x onerror="a,b">' in page.text)
)"),
              "31 first 1.0 '=cmd\n[b'PNG', b'PNG', b'PNG'] True True\n");
    for (int again = 0; again < 2; ++again) EXPECT_EQ(cli("diff npu golden --report npu/r.csv").status, 1);
    EXPECT_THAT(cli("diff npu golden --report r.pdf").err, HasSubstr(".html"));
    EXPECT_EQ(
        cli("diff npu/Mix.op12.13.5.1700000000000012::output.0 golden/op12.0.1700000000000007.npy --report one.html")
            .status,
        1);
    EXPECT_THAT(contentsOf(scratch / "one.html"), mentions("op12", "data:image/png"));
}

TEST_F(Runs, ACapturedModelIsAGoldenForOperatorDumps) {
    python(fmt::format("import sys; sys.path.insert(0, '{}/../python')", Path(TILESCOPE_CLI).parent_path().string()) +
           R"(
import tilescope, torch
class Net(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.stem = torch.nn.Sequential(torch.nn.Identity(), torch.nn.ReLU(inplace=True))
        self.pool = torch.nn.AdaptiveMaxPool1d(1, return_indices=True)
    def forward(self, x):
        return self.pool(self.stem(self.stem(x) - 3)[None])
net = Net()
with tilescope.capture(net, "b"):
    net(torch.tensor([-1.0, 4.0]))
)");
    for (const auto& [name, values] : {std::pair("stem_0.1.5.1", std::vector{-1.0, 4.0}),
                                       {"stem_1.2.5.2", {0, 4}},
                                       {"stem_0.1.5.3", {-3, 1}},
                                       {"stem_1.2.5.4", {0, 1}}})
        scratch.dump(std::string("a/Op.") + name, {}, {tensorOf(DType::Float16, values)});
    scratch.dump("a/Op.pool.3.5.5", {}, {tensorOf(DType::Float16, {1}), tensorOf(DType::Int32, {1})});
    EXPECT_THAT(counts("a b"), ElementsAre(6, 0, 0, 0));
}

}  // namespace
}  // namespace tilescope::test
