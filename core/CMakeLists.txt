find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(hwy REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(HDF5 REQUIRED COMPONENTS C)
find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
# Debian's CMake file for libzip names programs that it does not install.
pkg_check_modules(ZIP REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(LZF REQUIRED IMPORTED_TARGET liblzf)
find_path(PROTOZERO_INCLUDE_DIR protozero/pbf_reader.hpp REQUIRED)

add_library(tilescope_vectors INTERFACE)
target_link_libraries(tilescope_vectors INTERFACE hwy::hwy)
# The kernels keep vectors in arrays, which SVE's cannot be. 
target_compile_definitions(tilescope_vectors INTERFACE
                           "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")


include(${PROJECT_SOURCE_DIR}/cmake/Rooms.cmake)
tilescope_room(base LINKS TBB::tbb tilescope_vectors)
tilescope_room(number USES base LINKS tilescope_vectors)
tilescope_room(layout USES number)
tilescope_room(tensor USES layout)
tilescope_room(convert USES tensor)
tilescope_room(file USES convert)
tilescope_room(formats USES file
               LINKS HDF5::HDF5 PkgConfig::LZF PkgConfig::ZIP ZLIB::ZLIB nlohmann_json::nlohmann_json)
tilescope_room(io USES formats)
tilescope_room(compare USES io LINKS tilescope_vectors)
tilescope_room(img2col USES io)
tilescope_room(view USES compare img2col)
tilescope_room(findings USES compare)
tilescope_room(guess USES io)
tilescope_room(runs USES findings view LINKS PNG::PNG nlohmann_json::nlohmann_json)
tilescope_room(ops USES img2col LINKS Eigen3::Eigen)
tilescope_room(check USES ops runs)
tilescope_room(example USES io)
target_include_directories(tilescope_formats SYSTEM PRIVATE ${PROTOZERO_INCLUDE_DIR})

add_library(tilescope_core INTERFACE)
target_link_libraries(tilescope_core INTERFACE tilescope_check tilescope_guess tilescope_example)
