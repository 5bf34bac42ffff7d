#include <QApplication>

#include "tests/support/simulated_run.h"
#include "tests/ui/suite.h"

namespace tilescope::test {

std::map<std::string, Suite::Make>& Suite::all() {
    static std::map<std::string, Make> suites;
    return suites;
}

void Suite::init() {
    scratch_ = std::make_unique<Scratch>();
    driver_ = std::make_unique<Driver>();
}

void Suite::cleanup() {
    // A window reconnects by itself, which would hide a request that ends the server.
    const QString loss = Driver::usualAddress.isLocal() ? QString() : user().window().workspace().machine().reason();
    driver_.reset();
    Driver::settle();
    scratch_.reset();
    QCOMPARE(loss, "");
}

void Suite::moveTo(const Address& address) {
    driver_.reset();
    driver_ = std::make_unique<Driver>(ui::Preferences(), QSize(1280, 720), address);
}

void Suite::restart() {
    user().frame().close();
    user().preferences().save();
    driver_.reset();
    driver_ = std::make_unique<Driver>(ui::Preferences::load());
}

Tensor Suite::featureMaps(std::byte padding) {
    const Shape shape{1, 20, 6, 7};
    return tensorOf(DType::Float16, layoutOf("NC1HWC0", shape), rampOver(shape), padding);
}

void Suite::openFaultyRun() const {
    writeSimulatedRun(files(), 12,
                      [](int op, const Index& at, double value) { return op == 9 && at[1] >= 16 ? 0 : value; });
    user().openPair(files() / "npu", files() / "golden");
}

Path Suite::openValues(const Shape& shape, const ValueAt& valueAt, const std::string& name) const {
    Path path = files().npy(name, tensorOf(DType::Float32, layoutOf("ND", shape), valueAt));
    user().open(path);
    return path;
}

}  // namespace tilescope::test

/// window-tests [--serve] SUITE [Qt Test's own arguments]
int main(int argc, char** argv) {
    const bool isServed = argc > 1 && std::string_view(argv[1]) == "--serve";
    if (isServed) {
        --argc;
        ++argv;
    }
    using namespace tilescope::test;
    if (argc < 2 || !Suite::all().contains(argv[1])) {
        for (const auto& [name, make] : Suite::all()) fmt::print(stderr, "window-tests {}\n", name);
        return 2;
    }
    const Scratch home;
    isolateQt(home);
    if (isServed) Driver::usualAddress = imitateSsh(home);
    const QApplication application(argc, argv);
    return QTest::qExec(Suite::all().at(argv[1])().get(), argc - 1, argv + 1);
}
