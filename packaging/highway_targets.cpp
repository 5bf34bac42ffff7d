// Debian has Highway as a shared library only. These two functions are all that Tilescope needs besides its headers.
#include <hwy/targets.h>

#if HWY_ARCH_ARM
#include <sys/auxv.h>
#endif

namespace hwy {

int64_t SupportedTargets() {  // NOLINT(readability-identifier-naming)
    int64_t targets = HWY_SCALAR | HWY_EMU128;
#if HWY_ARCH_X86
    // Highway's targets are the levels of x86-64, with these two on top.
    if (__builtin_cpu_supports("aes") && __builtin_cpu_supports("pclmul")) {
#ifndef __clang__  // Before version 18 it does not know the levels.
        if (__builtin_cpu_supports("x86-64-v2")) targets |= HWY_SSE4;
        if (__builtin_cpu_supports("x86-64-v3")) targets |= HWY_AVX2;
        if (__builtin_cpu_supports("x86-64-v4")) targets |= HWY_AVX3;
#endif
    }
#else
    if ((::getauxval(AT_HWCAP) & HWCAP_AES) != 0) targets |= HWY_NEON;
#endif
    return targets;
}

ChosenTarget& GetChosenTarget() {  // NOLINT(readability-identifier-naming)
    static ChosenTarget chosen;
    return chosen;
}

}  // namespace hwy
