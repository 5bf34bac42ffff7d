#include "core/engine/local_session.h"

#include <typeindex>

#include "core/engine/handlers.h"

namespace tilescope {
namespace {

template <class Request>
std::any answerAs(const std::any& request, const Task& task, const Session::Listener& advanced) {
    Answering<typename Request::Reply> answering{task};
    if (advanced) answering.advanced = advanced;
    return handle(std::any_cast<const Request&>(request), answering);
}

class LocalSession final : public Session {
public:
    std::any answer(const std::any& request, const Task& task, const Listener& advanced) override {
        static const auto handlers = requests::tableOf([]<class Request>(std::type_identity<Request>) {
            return std::pair(std::type_index(typeid(Request)), &answerAs<Request>);
        });
        const TaskScope scope(task);
        for (const auto& [type, handler] : handlers) {
            if (type == request.type()) return handler(request, task, advanced);
        }
        throw std::logic_error(request.type().name());
    }
};

}  // namespace

SessionPtr localSession() {
    return std::make_shared<LocalSession>();
}

}  // namespace tilescope
