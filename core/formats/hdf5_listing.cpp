#include "core/formats/hdf5_listing.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/formats/hdf5_isolation.h"
#include "core/formats/hdf5_storage.h"
#include "core/formats/limits.h"
#include "core/formats/little_endian.h"

namespace tilescope::h5 {
namespace {

using nlohmann::json;

herr_t collectText(hid_t object, const char* name, const H5A_info_t* /*info*/, void* metadata) {
    constexpr size_t kLongestText = 4096;
    const Handle attribute(H5Aopen(object, name, H5P_DEFAULT));
    const Handle type(H5Aget_type(*attribute));
    if (H5Tget_class(*type) != H5T_STRING || H5Tget_size(*type) > kLongestText ||
        H5Sget_simple_extent_npoints(*Handle(H5Aget_space(*attribute))) != 1)
        return 0;
    std::string& value = (*static_cast<Metadata*>(metadata))[name];
    if (H5Tis_variable_str(*type) > 0) {
        char* text = nullptr;
        if (H5Aread(*attribute, *type, static_cast<void*>(&text)) >= 0 && text != nullptr) value = text;
        H5free_memory(text);
    } else {
        value.resize(H5Tget_size(*type));
        H5Aread(*attribute, *type, value.data());
        std::erase(value, '\0');
    }
    return 0;
}

/// Records and ragged lists may well hold numbers.
void describeOther(hid_t type, Dataset& dataset) {
    const bool mayHoldNumbers = H5Tdetect_class(type, H5T_FLOAT) > 0 ||
                                (H5Tdetect_class(type, H5T_INTEGER) > 0 && H5Tget_class(type) != H5T_STRING);
    dataset.content = mayHoldNumbers ? Dataset::Content::Other : Dataset::Content::Text;
    dataset.problem = mayHoldNumbers ? translated("expected an array of numbers, found one of records")
                                     : translated("it holds no numbers");
}

/// False for a dataset that has no space for values.
bool describeDataset(hid_t object, Dataset& dataset) {
    const Handle type(H5Dget_type(object), translatable("read the dataset's type"));
    const Element element = elementOf(*type);
    const auto cells = cellTypeOf(*element.number);
    const auto shape = shapeOfDataset(object);
    if (shape && !cells) describeOther(*type, dataset);
    if (!shape || !cells) return shape.has_value();
    std::vector<int64_t> extents = shape->extents();
    extents.insert(extents.end(), element.extents.begin(), element.extents.end());
    const int64_t count = Shape(extents).count();
    dataset.extents = extents;
    dataset.cells = *cells;
    dataset.file = fileNameOf(object);
    checkStorage(object, dataset);
    if (!cells->dtype && !cells->opaque)
        throw Error("its number type of {} bytes is none that we read", H5Tget_size(*element.number));

    const Handle creation(H5Dget_create_plist(object), translatable("read how the dataset is stored"));

    const H5D_layout_t layout = H5Pget_layout(*creation);
    const bool isWhole = (layout == H5D_CONTIGUOUS || layout == H5D_COMPACT) && H5Pget_external_count(*creation) == 0;
    const hsize_t stored = isWhole ? H5Dget_storage_size(object) : 0;
    if (const hsize_t needed = count * H5Tget_size(*element.number); stored > 0 && stored < needed)
        throw Error("its shape {} takes {} bytes, found {}", shape->text(), needed, stored);
    if (stored > 0 && layout == H5D_CONTIGUOUS && !cells->needsConverting)
        dataset.offset = boundedSize(H5Dget_offset(object));

    if (H5Aexists(object, kMetadataVersionKey) > 0) {
        check(H5Aiterate2(object, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, collectText, &dataset.metadata),
              translatable("read the attributes"));
    }
    return true;
}

/// What a soft or an external link leads to.
std::string targetOf(hid_t group, const std::string& name) {
    H5L_info_t info{};
    check(H5Lget_info(group, name.c_str(), &info, H5P_DEFAULT), translatable("follow the link"));
    std::string value(info.u.val_size, '\0');
    check(H5Lget_val(group, name.c_str(), value.data(), value.size(), H5P_DEFAULT), translatable("follow the link"));
    const char* file = nullptr;
    const char* object = nullptr;
    if (info.type == H5L_TYPE_EXTERNAL && H5Lunpack_elink_val(value.data(), value.size(), nullptr, &file, &object) >= 0)
        return fmt::format("{}::{}", file, object);
    return value.substr(0, value.find('\0'));
}

/// Runs in the child.
class Walk {
public:
    Walk(const ChildProcess::Line& line, const std::map<std::string, std::string>& fatal)
        : line_(line), fatal_(fatal) {}

    void visit(hid_t group, const std::string& prefix) {
        // A group shows under each of its names, but links to links to it could multiply without end.
        constexpr int kMostNames = 16;
        const H5O_info_t info = infoOf(group);
        const ObjectId id{info.fileno, info.addr};
        if (std::ranges::count(ancestors_, id) > 0 || ++visits_[id] > kMostNames) return;
        checkNesting(ancestors_.size());
        std::vector<Link> links;
        const bool listed = H5Literate(group, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, collectLink, &links) >= 0;
        if (!listed)
            send(packed({.name = prefix.empty() ? "/" : prefix, .problem = failure(translatable("list this group"))}));
        ChildProcess::Line::allow(kTimeForOneCall + std::chrono::milliseconds(links.size() / 10));
        std::ranges::sort(links, naturalLess, &Link::name);
        ancestors_.push_back(id);
        for (const Link& link : links) follow(group, link, prefix + link.name);
        ancestors_.pop_back();
    }

    void send(const json& message) const {
        std::string bytes;
        json::to_msgpack(message, bytes);
        line_.send(bytes);
        ChildProcess::Line::allow(kTimeForOneCall);
    }

private:
    using ObjectId = std::pair<unsigned long, haddr_t>;
    struct Link {
        std::string name;
        bool hard;
    };

    static H5O_info_t infoOf(hid_t object) {
        H5O_info_t info{};
        check(H5Oget_info2(object, &info, H5O_INFO_BASIC), translatable("read an object's header"));
        return info;
    }

    static herr_t collectLink(hid_t /*group*/, const char* name, const H5L_info_t* info, void* all) {
        auto& links = *static_cast<std::vector<Link>*>(all);
        links.push_back({name, info->type == H5L_TYPE_HARD});
        ChildProcess::Line::allow(kTimeForOneCall);
        return links.size() > kMaxTensors ? 1 : 0;
    }

    void follow(hid_t group, const Link& link, const std::string& name) {
        Dataset dataset{.name = name};
        if (const auto fatal = fatal_.find(name); fatal != fatal_.end()) {
            dataset.problem = fatal->second;
            return send(packed(dataset));
        }
        send(name);
        const Handle object = openObject(group, link.name, dataset);
        if (!object.valid() && !link.hard) {
            // What another file held is lost, where a soft link never led to anything.
            dataset.content = dataset.touched.empty() ? Dataset::Content::Text : Dataset::Content::Other;
            dataset.problem = phrase("its source {} is missing", targetOf(group, link.name));
            return send(packed(dataset));
        }
        if (object.valid() && H5Iget_type(*object) == H5I_GROUP) {
            if (!dataset.touched.empty()) send({{"touched", dataset.touched}});
            return visit(*object, name + "/");
        }
        if (object.valid() && H5Iget_type(*object) != H5I_DATASET) return;
        try {
            check(*object, translatable("open the dataset"));
            dataset.address = infoOf(*object).addr;
            if (!describeDataset(*object, dataset)) return;
        } catch (const Error& error) {
            dataset.problem = error.what();
        }
        send(packed(dataset));
    }

    const ChildProcess::Line& line_;
    const std::map<std::string, std::string>& fatal_;
    std::vector<ObjectId> ancestors_;
    std::map<ObjectId, int> visits_;
};

}  // namespace

/// It sends what it found of the file, then the name of each object before it opens it, and then what it found.
void listInChild(const json& order, const ChildProcess::Line& line) {
    const Handle file = openFile(order["path"].get<std::string>());
    const std::map<std::string, std::string> fatal = order["fatal"];
    Walk walk(line, fatal);
    walk.send({{"problem", shortfallOf(*file)}});
    walk.visit(*Handle(H5Gopen2(*file, "/", H5P_DEFAULT), translatable("open the root group")), "");
}

Listing listDatasets(const Path& path, const Task& task) {
    constexpr size_t kMostRestarts = 2;
    // Objects that killed the library, each with the problem to report. The next try goes around them.
    std::map<std::string, std::string> fatal;
    for (;;) {
        Listing listing;
        std::string current;
        try {
            const auto child = isolated(Errand::List, {{"path", path.native()}, {"fatal", fatal}});
            while (const auto bytes = child->receive(task)) {
                const json message = json::from_msgpack(*bytes);
                if (message.contains("problem")) listing.problem = message["problem"];
                if (message.contains("touched")) listing.touched.merge(message["touched"].get<std::set<std::string>>());
                if (message.is_string()) current = message;
                if (message.is_array()) listing.datasets.push_back(unpacked(message));
                checkTensorCount(listing.datasets.size());
            }
            return listing;
        } catch (const ChildProcess::Died& death) {
            listing.problem = damageFrom(death);
            if (current.empty() || fatal.size() == kMostRestarts || !fatal.emplace(current, listing.problem).second)
                return listing;
        }
    }
}

}  // namespace tilescope::h5
