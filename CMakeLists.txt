cmake_minimum_required(VERSION 3.25)
# FindHDF5 needs the C language.
project(Tilescope VERSION 0.1.0 LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(TILESCOPE_GUI "Build the window" ON)
option(TILESCOPE_TESTS "Build the tests and benchmarks" ON)
option(TILESCOPE_WERROR "Treat compiler warnings as errors" OFF)
option(TILESCOPE_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(TILESCOPE_FUZZ "Build the libFuzzer program; needs clang" OFF)
set(TILESCOPE_PORTABLE "" CACHE PATH "For packages: the folder of the unpacked libraries to link statically")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Most of a source's time goes into library headers, so a folder's sources are compiled together.
option(CMAKE_UNITY_BUILD "Compile several sources as one" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${TILESCOPE_WERROR})

# Fused multiply-adds would make metrics differ between x86 and Arm. GCC 12's -Wrestrict misfires on std::string.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers -ffp-contract=off
                    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
if(TILESCOPE_SANITIZE)
    add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                        -fno-omit-frame-pointer -g1)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
endif()

if(TILESCOPE_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_package(Threads REQUIRED)
if(TILESCOPE_PORTABLE)
    include(packaging/Portable.cmake)
else()
    include(cmake/Libraries.cmake)
endif()

include(cmake/Rooms.cmake)
add_subdirectory(core)
add_subdirectory(library)
if(TILESCOPE_GUI)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets PrintSupport)
    add_subdirectory(ui)
endif()
add_subdirectory(app)
add_subdirectory(packaging)
include(cmake/Install.cmake)
if(TILESCOPE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
