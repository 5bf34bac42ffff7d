// What frameworks and their tools save: sharded checkpoints, MindSpore, ONNX and Polygraphy.

#include "tests/support/files.h"
#include "tests/support/protobuf.h"

namespace tilescope::test {
namespace {

class Checkpoint : public FileTest {
protected:
    /// `a` and `b`, each in a shard of its own, and both in whole.npz.
    void writeShards() const {
        python("np.savez('one', a=[1, 2]); np.savez('two', b=[3]); np.savez('whole', a=[1, 2], b=[3])");
        scratch.write("model/model.safetensors.index.json", contentsOf(sample("shards.index.json")));
        for (const char* shard : {"one", "two"})
            ASSERT_EQ(cli(fmt::format("convert {0}.npz -o model/{0}.safetensors", shard)).status, 0);
    }
    /// A model with one uint8 initializer of two values, which lie in another file from byte 1 on.
    Path modelWithDataIn(const std::string& location) const {
        using namespace protobuf;
        const auto entry = [](const std::string& key, const std::string& value) {
            return nested(13, nested(1, key) + nested(2, value));
        };
        return scratch.write("net/model.onnx",
                             nested(7, nested(5, number(1, 2) + number(2, 2) + nested(8, "w") +
                                                     entry("location", location) + entry("offset", "1"))));
    }
};

TEST_F(Checkpoint, AFolderOfShardsIsOneContainer) {
    writeShards();
    python("np.save('model/optimizer', [9])");
    EXPECT_THAT(namesIn(scratch / "model/model.safetensors.index.json"), ElementsAre("a", "b"));
    const Outcome diff = cli("diff model whole.npz");
    EXPECT_EQ(diff.status, 0);
    EXPECT_THAT(diff.err, mentions("passed over", "optimizer.npy"));
    ASSERT_EQ(cli("convert model::b -o b.npy").status, 0);
    EXPECT_THAT(read(scratch / "b.npy"), ElementsAre(3));
    ASSERT_EQ(cli("convert whole.npz -o unsharded/ --format npy").status, 0);
    EXPECT_EQ(cli("diff model unsharded").status, 0);
}

TEST_F(Checkpoint, AShardIsAnInputAndOneThatIsMissingFailsTheDiff) {
    writeShards();
    EXPECT_THAT(cli("convert model::a -o model/two.safetensors").err, HasSubstr("also the input"));
    remove(scratch / "model/two.safetensors");
    EXPECT_THAT(cli("diff model whole.npz --allow-unmatched").out, mentions("FAIL", "unreadable  b"));
    const Path index =
        scratch.write("model/x.index.json", R"({"weight_map": {"b": "../two.npz", "c": "one.safetensors"}})");
    EXPECT_THAT(refusal(index, "b"), HasSubstr("not beside it"));
    EXPECT_THAT(refusal(index, "c"), HasSubstr("lacks it"));
}

TEST_F(Checkpoint, LayerTwoFailsBeforeLayerTen) {
    python("np.savez('a', layer10=[1], layer2=[1]); np.savez('b', layer10=[2], layer2=[2])");
    ASSERT_EQ(cli("convert a.npz -o a.safetensors").status, 0);
    ASSERT_THAT(namesIn(scratch / "a.safetensors"), ElementsAre("layer10", "layer2"));
    EXPECT_THAT(cli("diff a.safetensors b.npz").out, HasSubstr("FAIL: layer2\n"));
    // This one keeps the order in which the tensors were saved.
    EXPECT_THAT(cli("diff a.npz b.npz").out, HasSubstr("FAIL: layer10\n"));
}

TEST_F(Checkpoint, MindSporeJoinsTheSlicesOfATensorAndVerifiesItsChecksum) {
    const Path path = sample("model.ckpt");
    EXPECT_THAT(namesIn(path), ElementsAre("fc.weight", "step", "mask"));
    EXPECT_THAT(read(path, "fc.weight"), ElementsAre(1, 2, 3, 4));
    EXPECT_EQ(openTensor(path, "step").shape(), Shape());
    EXPECT_THAT(read(path, "mask"), ElementsAre(1, 255));
    std::string bytes = contentsOf(path);
    EXPECT_THAT(refusal(scratch.write("cut.ckpt", bytes.substr(0, 50)), "fc.weight"), mentions("16 bytes", "found 12"));
    bytes[bytes.find('\xFF')] = 7;
    EXPECT_THAT(refusal(scratch.write("flipped.ckpt", bytes), "mask"), HasSubstr("checksum"));
    EXPECT_THAT(read(scratch.write("bare.ckpt", bytes.substr(0, bytes.find("crc_num"))), "mask"), ElementsAre(1, 7));
    EXPECT_THAT(read(scratch.write("lightning.ckpt", contentsOf(sample("lone.pt")))), ElementsAre(0, 1, 2, 3));
}

TEST_F(Checkpoint, OnnxHasItsValuesRawOrInTypedLists) {
    EXPECT_THAT(read(sample("tensor.pb")), ElementsAre(0, 1, 2, 3, 4, 5));
    const Path model = sample("model.onnx");
    EXPECT_EQ(openTensor(model, "raw").shape(), Shape({2, 3}));
    for (const std::string type : {"float", "double", "int8", "int64", "uint32", "float16", "bfloat16"}) {
        EXPECT_THAT(read(model, type), ElementsAre(1, type == "uint32" ? 6 : -6)) << type;
        EXPECT_EQ(openTensor(model, type).dtype, parseDType(type));
    }
    EXPECT_THAT(read(model, "constant"), ElementsAre(7));
    EXPECT_THAT(refusal(scratch.write("cut.onnx", contentsOf(model).substr(0, 100))), HasSubstr("cut short"));
}

TEST_F(Checkpoint, OnnxTakesExternalDataOnlyFromBesideTheModel) {
    const Path data = scratch.write("net/w.bin", "\1\2\3");
    EXPECT_THAT(read(modelWithDataIn("w.bin")), ElementsAre(2, 3));
    EXPECT_THAT(cli("convert net/model.onnx -o net/w.bin").err, HasSubstr("also the input"));
    EXPECT_THAT(refusal(modelWithDataIn("../net/w.bin")), HasSubstr("not beside it"));
    EXPECT_THAT(refusal(modelWithDataIn(data)), HasSubstr("not beside it"));
    EXPECT_THAT(refusal(modelWithDataIn("gone.bin")), HasSubstr("gone.bin"));
    resize_file(data, 2);
    EXPECT_THAT(refusal(modelWithDataIn("w.bin")), HasSubstr("cut short"));
}

TEST_F(Checkpoint, PolygraphyPairsByOutputWhateverTheRunner) {
    std::string text = contentsOf(sample("polygraphy.json"));
    EXPECT_THAT(namesIn(scratch.write("a.json", text)), ElementsAre("logits", "iteration1/logits"));
    EXPECT_THAT(read(scratch / "a.json", "iteration1/logits"), ElementsAre(1, 2, 3, 4, 5, 6));
    scratch.write("b.json", text.replace(text.find("onnxrt"), 6, "other"));
    EXPECT_EQ(cli("diff a.json b.json").status, 0);
    EXPECT_THAT(refusal(scratch.write("b.json", text.replace(text.find("k05V"), 1, "!")), "logits"),
                HasSubstr("base64"));
}

}  // namespace
}  // namespace tilescope::test
