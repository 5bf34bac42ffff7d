#include "core/session/held.h"

#include "core/base/error.h"

namespace tilescope {

const void* Hold::as(const std::type_info& wanted) const {
    if (!object || *type != wanted) throw Error("the request names something that is not open");
    return object.get();
}

}  // namespace tilescope
