find_package(GTest REQUIRED)
include(GoogleTest)

set(longest_test 120)
if(TILESCOPE_SANITIZE)
    set(longest_test 600)
endif()

add_library(test_support STATIC support/fixtures.cpp support/model_runs.cpp support/oracle.cpp support/planted_faults.cpp
                                support/simulated_run.cpp support/timing.cpp support/torch_cases.cpp)
target_link_libraries(test_support PUBLIC tilescope_core)
target_compile_definitions(test_support PUBLIC TILESCOPE_CLI="$<TARGET_FILE:tilescope-cli>"
                                               TILESCOPE_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
add_dependencies(test_support tilescope-cli)

add_subdirectory(fuzz)

file(GLOB core_sources CONFIGURE_DEPENDS core/*.cpp cli/*.cpp)
add_executable(core-tests ${core_sources})
tilescope_unite_folders(core-tests ${core_sources})
target_link_libraries(core-tests PRIVATE test_support fuzz_targets Tilescope::core GTest::gmock_main HDF5::HDF5 nlohmann_json::nlohmann_json)
# The tests' own code need not be fast, and compiles in half the time so.
target_compile_options(core-tests PRIVATE -O1)
target_precompile_headers(core-tests PRIVATE <gmock/gmock.h> <filesystem> <random>)
# A program that uses a sanitized library must be built so too.
set(user_options "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} $<$<BOOL:${TILESCOPE_SANITIZE}>:-DCMAKE_CXX_FLAGS=-fsanitize=address>")
target_compile_definitions(core-tests PRIVATE TILESCOPE_CMAKE="${CMAKE_COMMAND}" TILESCOPE_ENGINE="$<TARGET_FILE:tilescope_engine>"
                           TILESCOPE_USER_OPTIONS="${user_options}")
gtest_discover_tests(core-tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT ${longest_test})

file(GLOB kernel_sources CONFIGURE_DEPENDS kernels/*.cpp)
add_executable(kernel-tests ${kernel_sources})
target_link_libraries(kernel-tests PRIVATE test_support tilescope_vectors GTest::gtest_main)
target_compile_options(kernel-tests PRIVATE -O1)
gtest_discover_tests(kernel-tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT ${longest_test})

# Debian's Python is the one that has Debian's PyTorch.
find_program(TILESCOPE_PYTHON python3 HINTS /usr/bin)
if(NOT TILESCOPE_SANITIZE)
    add_test(NAME Python COMMAND ${TILESCOPE_PYTHON} -B -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR}/python)
    set_tests_properties(Python PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
endif()

foreach(name IN ITEMS check files process)
    add_executable(${name}-bench EXCLUDE_FROM_ALL bench/${name}/${name}_bench.cpp)
    target_link_libraries(${name}-bench PRIVATE test_support)
endforeach()
target_link_libraries(check-bench PRIVATE Eigen3::Eigen)

# Only for measuring against, so a plain build does without them.
find_package(benchmark QUIET)
find_library(DNNL_LIBRARY dnnl)
if(benchmark_FOUND AND DNNL_LIBRARY)
    add_executable(memory-bench EXCLUDE_FROM_ALL bench/memory/memory_bench.cpp)
    target_link_libraries(memory-bench PRIVATE tilescope_img2col benchmark::benchmark ${DNNL_LIBRARY})
endif()

if(TILESCOPE_GUI)
    find_package(Qt6 REQUIRED COMPONENTS Test LinguistTools Svg)
    add_library(window_driver STATIC support/ssh_server.cpp support/window_driver.cpp)
    target_link_libraries(window_driver PUBLIC test_support tilescope_ui Qt6::Test)

    # One program holds all the Qt Test classes, and runs the one that its first argument names.
    file(GLOB ui_sources CONFIGURE_DEPENDS ui/*_test.cpp)
    add_executable(window-tests ui/main.cpp ui/suite.h ${ui_sources})
    set_target_properties(window-tests PROPERTIES AUTOMOC ON)
    target_link_libraries(window-tests PRIVATE window_driver Qt6::Svg)
    target_compile_options(window-tests PRIVATE -O1)
    target_precompile_headers(window-tests PRIVATE <QtWidgets> <QTest> <filesystem>)
    target_compile_definitions(window-tests PRIVATE TILESCOPE_WINDOW="$<TARGET_FILE:tilescope>")
    foreach(source IN LISTS ui_sources)
        get_filename_component(suite ${source} NAME_WE)
        string(REPLACE "_test" "" suite ${suite})
        add_test(NAME Window.${suite} COMMAND window-tests ${suite})
        if(NOT suite STREQUAL "server")
            add_test(NAME ServedWindow.${suite} COMMAND window-tests --serve ${suite})
        endif()
    endforeach()

    add_test(NAME Translation.complete COMMAND ${PROJECT_SOURCE_DIR}/resources/translations/update.sh --check)
    set_tests_properties(Translation.complete PROPERTIES ENVIRONMENT LUPDATE=$<TARGET_FILE:Qt6::lupdate>)

    add_executable(window-bench EXCLUDE_FROM_ALL bench/window_bench.cpp)
    target_link_libraries(window-bench PRIVATE window_driver)
endif()
