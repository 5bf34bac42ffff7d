#pragma once

#include "tests/support/window_driver.h"

namespace tilescope::test {

/// A Qt Test class. Each of its tests gets a new window and a new folder.
class Suite : public QObject {
    Q_OBJECT

public:
    using Make = std::unique_ptr<Suite> (*)();

    /// Registers a class under the name by which ctest asks for it.
    template <class Class>
    static bool add(const char* name) {
        return all().emplace(name, []() -> std::unique_ptr<Suite> { return std::make_unique<Class>(); }).second;
    }
    static std::map<std::string, Make>& all();

protected:
    Driver& user() const { return *driver_; }
    const Scratch& files() const { return *scratch_; }
    /// Closes the window, and opens a new one on what was saved.
    void restart();
    /// Opens a new one on another machine.
    void moveTo(const Address& address);

    /// A float16 tensor of 1×20×6×7 whose values are their row-major numbers.
    static Tensor featureMaps(std::byte padding = {});
    /// Opens a float32 npy file of these values.
    Path openValues(const Shape& shape, const ValueAt& valueAt, const std::string& name = "t.npy") const;
    /// Opens a run of 12 operators beside its golden. op9 loses its last block of channels.
    void openFaultyRun() const;

protected slots:
    void init();
    void cleanup();

private:
    std::unique_ptr<Scratch> scratch_;
    std::unique_ptr<Driver> driver_;
};

constexpr double kInf = std::numeric_limits<double>::infinity();
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

}  // namespace tilescope::test

#define VERIFY_MENTIONS(text, part) QVERIFY2(QString(text).contains(part), qPrintable(QString(text)))
#define VERIFY_PINNED(...) QCOMPARE(indexText(user().pinned().value_or(Index{-1})), indexText({__VA_ARGS__}))
