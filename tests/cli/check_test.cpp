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
                testing::AllOf(HasSubstr("2 unchecked"), HasSubstr("ksize is missing"), HasSubstr("'Gelu'")));
}

TEST_F(Check, WhatIsUncheckedFailsNothingButADamagedDumpDoes) {
    const Tensor one = tensorOf(DType::Float16, {1});
    dump("run/Gelu.a", {one}, {one});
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

TEST_F(Check, ADefaultThatGivesAnotherShapeBlamesNoOperatorAndTheManualShowsTheRest) {
    ASSERT_EQ(cli("example --runs -o .").status, 0);
    const nlohmann::json report = check("npu");
    EXPECT_EQ(report["first_divergence"], "block3_add");
    EXPECT_EQ(report["pairs"][0]["verdict"], "unchecked");
    EXPECT_THAT(report["pairs"][0]["reason"].get<std::string>(), HasSubstr("pads=0 (default)"));
    EXPECT_THAT(contentsOf(Path(TILESCOPE_TEST_DATA) / "../../docs/operators.md"),
                HasSubstr(cli("check npu/ --attr Conv2D.pads=2").out));
}

TEST_F(Check, AnAttributeForBatchMatMulLeavesMatMulAlone) {
    const auto square = [](const std::vector<double>& values) {
        return tensorOf(DType::Float16, layoutOf("ND", {2, 2}),
                        [&](const Index& at) { return values[2 * at[0] + at[1]]; });
    };
    const std::vector<Tensor> inputs{square({1, 0, 0, 1}), square({1, 2, 3, 4})};
    dump("run/MatMulV2.dense", inputs, {square({1, 2, 3, 4})});
    dump("run/BatchMatMulV2.scores", inputs, {square({1, 3, 2, 4})});
    EXPECT_EQ(check("run")["first_divergence"], "scores");
    EXPECT_EQ(check("run --attr BatchMatMulV2.adj_x2=true")["counts"]["pass"], 2);
    EXPECT_EQ(check("run --attr BatchMatMul.adj_x2=true")["counts"]["pass"], 2);
}

TEST_F(Check, BadInputNamesItsCause) {
    const Tensor one = tensorOf(DType::Float16, {1});
    const std::string relu = dump("Relu.a", {one}, {one});
    EXPECT_THAT(complaint(dump("Gelu.a", {one}, {one})), testing::AllOf(HasSubstr("'Gelu'"), HasSubstr("Conv2D")));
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
