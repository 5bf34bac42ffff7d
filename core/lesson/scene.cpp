#include "core/lesson/scene.h"

#include "core/base/text.h"
#include "core/lesson/convolution_scene.h"
#include "core/lesson/cube_scene.h"
#include "core/lesson/fault_scene.h"
#include "core/lesson/layout_scene.h"
#include "core/lesson/paged_scene.h"

namespace tilescope {
namespace {

std::shared_ptr<Scene> sceneOfItsKind(KeyReader& reader) {
    switch (reader.choice<int>("kind", {"layout", "matmul", "img2col", "diff", "paged"})) {
        case 0: return std::make_shared<LayoutScene>(reader);
        case 1: return std::make_shared<CubeScene>(reader);
        case 2: return std::make_shared<ConvolutionScene>(reader);
        case 3: return std::make_shared<FaultScene>(reader);
        default: return std::make_shared<PagedScene>(reader);
    }
}

}  // namespace

ScenePtr Scene::of(const SceneKeys& keys, bool isEdited) {
    KeyReader reader(keys, isEdited);
    const std::shared_ptr<Scene> scene = sceneOfItsKind(reader);
    scene->keys_ = reader.used();
    return scene;
}

std::string Scene::figure(const std::string& name) const {
    const Figures known = figures();
    const size_t split = known.contains(name) ? name.size() : name.rfind(' ') + 1;
    if (const auto found = known.find(name.substr(0, split)); found != known.end())
        return found->second(name.substr(split));
    std::vector<std::string> names;
    for (const auto& [each, compute] : known) names.push_back(each.ends_with(' ') ? each + "…" : each);
    throw Error("expected one of {}, found {}", joined(names, ", "), excerpt(name));
}

std::string Scene::remarkOn(const std::optional<Index>& given) const {
    return given == answer() ? phrase("Right. {}", explanation()) : phrase("Not yet. {}", hintAfter(given));
}

std::string Scene::drawnMark(const Shape& shape, const Index& old, std::mt19937& random) {
    const int64_t leap = 1 + static_cast<int64_t>(random() % std::max<int64_t>(shape.count() - 1, 1));
    return indexText(shape.indexAt((shape.offsetOf(old) + leap) % shape.count()));
}

std::string arangeCode(const Shape& shape) {
    return fmt::format("np.arange({}){}", shape.count(), shape.rank() > 1 ? ".reshape" + tupleOf(shape.extents()) : "");
}

}  // namespace tilescope
