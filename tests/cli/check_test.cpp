#include <nlohmann/json.hpp>

#include "core/run/graph.h"
#include "tests/support/files.h"
#include "tests/support/simulated_run.h"

namespace tilescope::test {
namespace {

class Check : public FileTest {
protected:
    nlohmann::json check(const std::string& arguments) const {
        const Outcome outcome = cli("check --json " + arguments);
        EXPECT_LT(outcome.status, 2) << outcome.err;
        nlohmann::json report = nlohmann::json::parse(outcome.out);
        EXPECT_EQ(outcome.status, report["verdict"] == "pass" ? 0 : 1);
        return report;
    }
    std::string complaint(const std::string& arguments) const {
        const Outcome outcome = cli("check " + arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        return outcome.err;
    }
    std::string dump(const std::string& name, const std::vector<Tensor>& inputs,
                     const std::vector<Tensor>& outputs) const {
        return scratch.dump(name + ".1.5.1700000000000001", inputs, outputs);
    }
};

TEST_F(Check, AFolderBlamesOnlyTheOperatorThatIsWrongAndListsWhatItLeftOut) {
    writeCheckableRun(scratch);
    const nlohmann::json report = check("npu --attr MaxPool.ksize=1,1,2,2 --attr strides=1,1,2,2 --report r.html");
    EXPECT_EQ(report["first_divergence"], "add");
    EXPECT_EQ(report["counts"], nlohmann::json({{"pass", 3}, {"fail", 1}, {"unchecked", 1}, {"unreadable", 0}}));
    EXPECT_EQ(report["findings"][0]["kind"], "tail_block");
    EXPECT_THAT(report["command"].get<std::string>(), HasSubstr("--check --attr MaxPool.ksize=1,1,2,2"));
    EXPECT_THAT(contentsOf(scratch / "r.html"), HasSubstr("1 unchecked"));
    EXPECT_THAT(cli("check npu").out,
                testing::AllOf(HasSubstr("1 unchecked"), HasSubstr("ksize=1,1,2,2"), HasSubstr("'Mish'")));
}

TEST_F(Check, WhatIsUncheckedFailsNothingButADamagedDumpDoes) {
    const Tensor one = tensorOf(DType::Float16, {1});
    dump("run/Mish.a", {one}, {one});
    EXPECT_THAT(complaint("run"), HasSubstr("nothing could be checked"));
    dump("run/Relu.b", {one}, {one});
    EXPECT_THAT(cli("check run").out, testing::StartsWith("PASS: No operator fails, but 1 of 2 could not be checked"));
    const Path cut = dump("run/Relu.c", {one}, {one});
    std::filesystem::resize_file(cut, std::filesystem::file_size(cut) - 1);
    const nlohmann::json report = check("run");
    EXPECT_EQ(report["verdict"], "fail");
    EXPECT_EQ(report["counts"]["unreadable"], 1);
    EXPECT_EQ(report["first_divergence"], nullptr);
}

TEST_F(Check, ANameWinsOverATypeAndThatOverAllAndThatOverTheGraph) {
    const std::string path = dump("Pad.net_pad", {tensorOf(DType::Float16, {5})}, {tensorOf(DType::Float16, {0, 5})});
    scratch.write("g.json", R"({"graph": [{"op": [{"name": "net/pad", "attr": [{"key": "paddings", "value":
        {"list_list_int": {"list_list_i": [{"list_i": ["1", 0]}]}}}, {"key": "other", "value": {"s": "x"}}]}]}]})");
    EXPECT_EQ(check(path + " --graph g.json")["verdict"], "pass");
    EXPECT_EQ(check(path + " --graph g.json --attr paddings=0,1")["verdict"], "fail");
    EXPECT_EQ(check(path + " --attr Pad.paddings=1,0 paddings=0,1")["verdict"], "pass");
    EXPECT_EQ(check(path + " --attr 'net/pad.paddings=(0, 1)' --attr Pad.paddings=1,0")["verdict"], "fail");
    EXPECT_EQ(check(path + " --attr paddings=1，0")["verdict"], "pass");
    // Far too large to compute, and so only its shape is compared.
    const nlohmann::json output = check(path + " --attr paddings=2000000000,2000000000")["outputs"][0];
    EXPECT_EQ(output["verdict"], "shape_mismatch");
    EXPECT_THAT(output["reason"].get<std::string>(), HasSubstr("paddings=2000000000"));
}

TEST_F(Check, TheExampleNeedsNoOptionsAndTheManualShowsIt) {
    ASSERT_EQ(cli("example --runs -o .").status, 0);
    const nlohmann::json report = check("npu");
    EXPECT_EQ(report["first_divergence"], "block3_add");
    EXPECT_EQ(report["counts"]["pass"], 12);
    EXPECT_EQ(report["pairs"][0]["found"], nlohmann::json({{"pads", "2,2,2,2"}}));
    EXPECT_THAT(contentsOf(Path(TILESCOPE_TEST_DATA) / "../../docs/operators.md"), HasSubstr(cli("check npu/").out));
}

TEST_F(Check, AnAttributeForBatchMatMulLeavesMatMulAlone) {
    const auto square = [](const std::vector<double>& values) {
        return tensorOf(DType::Float16, layoutOf("ND", {2, 2}),
                        [&](const Index& at) { return values[2 * at[0] + at[1]]; });
    };
    const std::vector<Tensor> inputs{square({1, 0, 0, 1}), square({1, 2, 3, 4})};
    dump("run/MatMulV2.dense", inputs, {square({1, 2, 3, 4})});
    dump("run/BatchMatMulV2.scores", inputs, {square({1, 3, 2, 4})});
    EXPECT_EQ(check("run --attr transpose_x2=false")["first_divergence"], "scores");
    EXPECT_EQ(check("run --attr BatchMatMulV2.adj_x2=true")["counts"]["pass"], 2);
    EXPECT_EQ(check("run --attr BatchMatMul.adj_x2=true")["counts"]["pass"], 2);
}

TEST_F(Check, BadInputNamesItsCause) {
    const Tensor one = tensorOf(DType::Float16, {1});
    const std::string relu = dump("Relu.a", {one}, {one});
    EXPECT_THAT(complaint(dump("Mish.a", {one}, {one})), testing::AllOf(HasSubstr("'Mish'"), HasSubstr("Conv2D")));
    EXPECT_THAT(complaint(dump("Add.a", {}, {one})), HasSubstr("x1, x2"));
    EXPECT_THAT(complaint(dump("Relu.b", {one}, {})), HasSubstr("1 output"));
    EXPECT_THAT(complaint(relu + " --attr Conv2D.padz=1"), HasSubstr("Conv2D has strides"));
    EXPECT_THAT(complaint(relu + " --attr pads=one"), HasSubstr("whole numbers"));
    EXPECT_THAT(complaint(relu + " --attr pads"), HasSubstr("NAME=VALUE"));
    EXPECT_THAT(complaint(scratch.npy("x.npy", one)), HasSubstr("operator's dump"));
    EXPECT_THAT(complaint("missing"), HasSubstr("No such file"));
    EXPECT_THAT(cli("check " + relu + " --attr pads=1").err, HasSubstr("does not apply"));
}

TEST_F(Check, AnOperatorThatMovesValuesIsExactUnlessAToleranceIsGiven) {
    const std::string path =
        dump("TransData.a", {tensorOf(DType::Float16, {1024})}, {tensorOf(DType::Float16, {1025})});
    EXPECT_EQ(check(path)["verdict"], "fail");
    EXPECT_EQ(check(path + " --rtol 1e-3")["verdict"], "pass");
}

TEST_F(Check, DirtyPaddingInAnInputIsAFindingOnlyOnAFailure) {
    const Layout tiled = layoutOf("NC1HWC0", {1, 3, 4, 5});
    const Tensor dirty = tensorOf(DType::Float16, tiled, rampOver(tiled.shape()), std::byte{1});
    EXPECT_THAT(check(dump("Relu.a", {dirty},
                           {tensorOf(DType::Float16, tiled, rampOver(tiled.shape()))}))["outputs"][0]["findings"],
                testing::IsEmpty());
    const nlohmann::json finding = check(dump(
        "OnesLike.a", {dirty}, {tensorOf(DType::Float16, tiled, rampOver(tiled.shape()))}))["outputs"][0]["findings"]
                                       .back();
    EXPECT_EQ(finding["kind"], "dirty_padding");
    EXPECT_THAT(finding["message"].get<std::string>(), HasSubstr("input.0"));
}

TEST_F(Check, AnUnlistedSignatureIsStillCheckedAndTheNearestIsNamed) {
    const nlohmann::json report =
        check(dump("OnesLike.a", {tensorOf(DType::Float64, {3})}, {tensorOf(DType::Float64, {1})}));
    EXPECT_EQ(report["verdict"], "pass");
    EXPECT_THAT(report["warnings"][0].get<std::string>(), HasSubstr("float32 → float32"));
    EXPECT_THAT(check(dump("OnesLike.b", {tensorOf(DType::Int8, {3})}, {tensorOf(DType::Int8, {1})}))["warnings"],
                testing::IsEmpty());
}

TEST_F(Check, TheOtherOrderOfTheBiasIsNamed) {
    const auto cell = [](DType dtype, double value) {
        return tensorOf(dtype, layoutOf("NCDHW", {1, 1, 1, 1, 1}), [=](const Index&) { return value; });
    };
    const auto outputOf = [&](double y) {
        return check(dump("QuantConv3D.a",
                          {cell(DType::Int8, 3), cell(DType::Int8, 4), tensorOf(DType::UInt64, {0x40000000}),
                           tensorOf(DType::Int32, {5})},
                          {cell(DType::Float16, y)}) +
                     " --attr strides=1")["outputs"][0];
    };
    EXPECT_EQ(outputOf(34)["variant"], nullptr);
    EXPECT_THAT(outputOf(29)["variant"].get<std::string>(), HasSubstr("bias is added after scaling"));
    EXPECT_EQ(outputOf(30)["worst"]["b"], 34);
}

TEST_F(Check, AnAxisOrderThatIsNotRecordedIsFoundByTrying) {
    // As many channels as rows and columns, so that NCHW fits the storage too.
    const ValueAt ramp = rampOver({1, 4, 4, 4});
    const Tensor x = tensorOf(DType::Float16, layoutOf("NC1HWC0", {1, 4, 4, 4}, "NHWC"), ramp);
    const Tensor sums = tensorOf(DType::Float16, Layout::plain({1, 4, 4}), [&](const Index& at) {
        return 4 * ramp({0, at[1], at[2], 0}) + 6;
    });
    const nlohmann::json report = check(dump("ReduceSumD.a", {x}, {sums}) + " --attr axes=3");
    EXPECT_EQ(report["verdict"], "pass");
    EXPECT_THAT(report["warnings"].dump(), HasSubstr("NHWC matches best"));
}

TEST_F(Check, ASetFloatStatusIsAnOverflow) {
    const Tensor clear = tensorOf(DType::Float32, std::vector<double>(8));
    const Tensor set = tensorOf(DType::Float32, {1, 1, 1, 1, 1, 1, 1, 1});
    EXPECT_EQ(check(dump("NPUAllocFloatStatus.a", {}, {clear}))["verdict"], "pass");
    EXPECT_EQ(check(dump("NPUClearFloatStatus.a", {set}, {clear}))["verdict"], "pass");
    EXPECT_EQ(check(dump("NPUGetFloatStatus.a", {set}, {clear}))["outputs"][1]["findings"][0]["kind"], "overflow");
    EXPECT_THAT(cli("check " + dump("NPUGetFloatStatusV2.a", {}, {tensorOf(DType::Int32, {1, 0})})).out,
                HasSubstr("since it was last cleared"));
}

TEST_F(Check, AMatMulThatWroteHalfItsRowsFailsThoughItsFlagsAreNotGiven) {
    const auto ones = [](const Shape& shape, double value) {
        return tensorOf(DType::Float16, Layout::plain(shape), [=](const Index&) { return value; });
    };
    dump("run/Relu.sound", {ones({1}, 1)}, {ones({1}, 1)});
    dump("run/MatMul.turned", {ones({3, 3}, 1), ones({5, 3}, 1)}, {ones({3, 5}, 3)});
    EXPECT_EQ(check("run")["verdict"], "pass") << "transpose_x2 would explain that one";
    dump("run/MatMul.half", {ones({8, 3}, 1), ones({3, 5}, 1)}, {ones({4, 5}, 3)});
    EXPECT_EQ(check("run")["first_divergence"], "half");
}

TEST_F(Check, AProductOfManyTermsCountsEachOnce) {
    const Shape left{2, 1300};
    const Tensor sums = tensorOf(DType::Float32, Layout::plain({2, 1}), [](const Index& at) {
        return 1299.0 * 650 + 1300.0 * 1300 * static_cast<double>(at[0]);
    });
    const Tensor ones = tensorOf(DType::Float32, Layout::plain({1300, 1}), [](const Index&) { return 1; });
    const std::string path =
        dump("MatMul.a", {tensorOf(DType::Float32, Layout::plain(left), rampOver(left)), ones}, {sums});
    EXPECT_EQ(check(path + " --rtol 0 --atol 0")["verdict"], "pass");
}

Tensor waves(const Shape& shape, const std::function<double(double)>& then = std::identity(),
             DType dtype = DType::Float32) {
    return tensorOf(dtype, Layout::plain(shape),
                    [&](const Index& at) { return then(3 * std::sin(static_cast<double>(shape.offsetOf(at)))); });
}

TEST_F(Check, ATailIsFollowedAndOneThatCannotBeIsNeverBlamed) {
    const Shape shape{20, 30};
    const std::vector<Tensor> halves(2, waves(shape, [](double x) { return x / 2; }));
    const nlohmann::json fused = check(dump("run/Add.known", {halves[0], halves[1], waves(shape)},
                                            {waves(shape, [](double x) { return x < 0 ? 0.25 * x : 2 * x; })}));
    EXPECT_EQ(fused["fused"], "Add, LeakyRelu (0.125)");
    EXPECT_EQ(check(dump("Add.clamped", {tensorOf(DType::Float16, {3, 1}), tensorOf(DType::Float16, {3.03, 1})},
                         {tensorOf(DType::Float16, {6, 2})}))["fused"],
              "Relu6");
    dump("run/Add.mish", halves, {waves(shape, [](double x) { return x < 0 ? std::expm1(x) : x; })});
    dump("run/Add.quantised", halves,
         {waves(
             shape, [](double x) { return 30 * x; }, DType::Int8)});
    dump("run/Add.reduced", halves, {waves({20})});
    EXPECT_EQ(check("run")["counts"], nlohmann::json({{"pass", 1}, {"fail", 0}, {"unchecked", 3}, {"unreadable", 0}}));
    scratch.write(
        "g.json",
        R"({"graph": [{"op": [{"name": "mish"}, {"name": "known", "attr": [{"key": "fusion_scope", "value": {"i": 3}}]}]}]})");
    const nlohmann::json withGraph = check("run --graph g.json");
    EXPECT_EQ(withGraph["first_divergence"], "mish") << "the graph says that it is not fused";
    EXPECT_EQ(withGraph["counts"]["pass"], 1);
}

TEST_F(Check, WhatCannotBeJudgedIsUncheckedWithItsReason) {
    const auto reasonFor = [&](const std::string& name, const std::vector<Tensor>& inputs, const Tensor& output) {
        dump(name + "/Relu.sound", {tensorOf(DType::Float16, {1})}, {tensorOf(DType::Float16, {1})});
        dump(fmt::format("{0}/{0}.z", name), inputs, {output});
        const nlohmann::json report = check(name);
        EXPECT_EQ(report["verdict"], "pass") << name;
        return report["pairs"].dump();
    };
    EXPECT_THAT(reasonFor("MatMulV3", {waves({2, 3}), waves({4, 5})}, waves({2, 5})), HasSubstr("as many columns"));
    EXPECT_THAT(reasonFor("GatherV2", {waves({4, 3}), tensorOf(DType::Int32, {1, 4}), tensorOf(DType::Int32, {0})},
                          waves({2, 3})),
                HasSubstr("indices from -4 to 3, found 4"));
    const Tensor table =
        tensorOf(DType::Int32, Layout::plain({1, 2}), [](const Index& at) { return 9.0 * static_cast<double>(at[1]); });
    EXPECT_THAT(
        reasonFor("IncreFlashAttention",
                  {waves({1, 2, 1, 8}), waves({3, 2, 4, 8}), waves({3, 2, 4, 8}), tensorOf(DType::Int64, {6}), table},
                  waves({1, 2, 1, 8})),
        HasSubstr("block_table from 0 to 2, found 9"));
    const Tensor hidden = tensorOf(DType::Bool, Layout::plain({3, 3}), [](const Index&) { return 1; });
    EXPECT_THAT(reasonFor("PromptFlashAttention",
                          {waves({1, 2, 3, 8}), waves({1, 2, 3, 8}), waves({1, 2, 3, 8}), hidden}, waves({1, 2, 3, 8})),
                HasSubstr("all of output.0 undefined"));
    EXPECT_THAT(reasonFor("StridedSliceD", {waves({40, 40, 40})}, waves({3, 3, 3}, [](double x) { return x + 7; })),
                HasSubstr("more than 2048 sets of attributes"));
}

TEST_F(Check, AnEagerCallIsJoinedFromItsTwoFilesAndItsKernelsLieInsideIt) {
    const auto write = [&](const std::string& folder, double alpha, const std::string& kernel) {
        const Tensor x = waves({9, 9});
        const Tensor y = waves({9, 9}, [=](double value) { return (1 + alpha) * value; });
        const auto file = [&](const std::string& name, int time) {
            return fmt::format("{}/aclnnAdd_0_{}.65535.65535.170000000000000{}", folder, name, time);
        };
        scratch.dump(file("L2.aclnnAdd", 0), {x, x}, {});
        scratch.dump(file("L0." + kernel, 1), {x, x}, {});
        scratch.dump(file("L0." + kernel, 2), {}, {y});
        scratch.dump(file("L2.aclnnAdd", 3), {}, {y});
        dump(folder + "/Relu.sound", {tensorOf(DType::Float16, {1})}, {tensorOf(DType::Float16, {1})});
    };
    write("good", 1, "Add");
    write("bad", 2, "Add");
    write("alpha", 2, "Axpy");
    EXPECT_EQ(check("good")["counts"]["pass"], 2);
    EXPECT_THAT(cli("check bad").out, testing::StartsWith("FAIL: aclnnAdd_0 (Add)"));
    EXPECT_EQ(check("alpha")["verdict"], "pass") << "a scalar that was not dumped explains it";
    for (const char* half : {"bad/*_L0.*1", "bad/*_L0.*2"}) EXPECT_EQ(check(half)["verdict"], "fail");
    EXPECT_THAT(cli("diff bad good").out, testing::StartsWith("FAIL: aclnnAdd_0 (Add)"));
    EXPECT_EQ(cli("diff good good").status, 0);
    EXPECT_THAT(cli("diff alpha good").out, testing::StartsWith("FAIL: aclnnAdd_0 (aclnnAdd)"));
}

TEST_F(Check, AttributesThatWereOnlyFoundExcuseNothingBesideAGolden) {
    const auto pooled = [](int64_t reach) {
        return tensorOf(DType::Float32, layoutOf("NCHW", {1, 1, 4, 4}), [=](const Index& at) {
            return static_cast<double>(9 * (2 * at[2] + reach) + 2 * at[3] + reach);
        });
    };
    const Tensor x = tensorOf(DType::Float32, layoutOf("NCHW", {1, 1, 9, 9}), rampOver({1, 1, 9, 9}));
    dump("npu/MaxPool.pool", {x}, {pooled(1)});
    dump("golden/MaxPool.pool", {x}, {pooled(2)});
    EXPECT_EQ(check("npu")["verdict"], "pass");
    EXPECT_THAT(cli("diff npu golden").out, testing::StartsWith("FAIL: pool"));
}

TEST_F(Check, AGraphMayBeProtobufText) {
    const Graph graph = Graph::read(sample("graph.txt"));
    const std::string name = "net_pad\"一";
    EXPECT_THAT(graph.attributes(name),
                ElementsAre(testing::Pair("paddings", "1,0"), testing::Pair("strides", "1,-2")));
    EXPECT_THAT(graph.goldenNames(name), ElementsAre("net/relu"));
    EXPECT_EQ(graph.output(name, Port::output(0))->shape, Shape{7});
    const std::string path = dump("Pad." + name, {tensorOf(DType::Float16, {5})}, {tensorOf(DType::Float16, {0, 5})});
    EXPECT_EQ(check(fmt::format("'{}' --graph {}", path, sample("graph.txt").string()))["verdict"], "pass");
    EXPECT_THAT(errorOf([] { Graph::parse("graph {\n op { name: \"a\"\n"); }), HasSubstr("line 3"));
}

}  // namespace
}  // namespace tilescope::test
