add_library(tilescope_vectors INTERFACE)
target_link_libraries(tilescope_vectors INTERFACE hwy::hwy)
# The kernels keep vectors in arrays, which SVE's cannot be.
target_compile_definitions(tilescope_vectors INTERFACE
                           "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")

tilescope_room(base LINKS Threads::Threads tilescope_vectors)
tilescope_room(number USES base LINKS tilescope_vectors)
tilescope_room(layout USES number)
tilescope_room(tensor USES layout)
tilescope_room(convert USES tensor)
tilescope_room(steps USES convert)
tilescope_room(expression USES steps)
tilescope_room(file USES convert)
tilescope_room(formats USES file
               LINKS HDF5::HDF5 ZLIB::ZLIB nlohmann_json::nlohmann_json)
tilescope_room(io USES formats expression)
tilescope_room(compare USES io LINKS tilescope_vectors)
tilescope_room(img2col USES io)
tilescope_room(view USES compare img2col)
tilescope_room(evidence USES compare)
tilescope_room(causes USES evidence)
tilescope_room(findings USES causes)
tilescope_room(guess USES causes)
tilescope_room(run USES io LINKS nlohmann_json::nlohmann_json)
tilescope_room(ops USES img2col LINKS Eigen3::Eigen)
tilescope_room(check USES ops run findings view)
tilescope_room(verdict USES check)
tilescope_room(report USES verdict LINKS PNG::PNG)
tilescope_room(example USES io)
tilescope_room(lesson USES view example LINKS nlohmann_json::nlohmann_json)
tilescope_room(session USES report example LINKS nlohmann_json::nlohmann_json)
tilescope_room(printout USES session)
tilescope_room(engine USES printout guess)
tilescope_room(wire USES session LINKS cereal::cereal PkgConfig::ZSTD ZLIB::ZLIB)
target_link_libraries(tilescope_printout PUBLIC nlohmann_json::nlohmann_json)
target_compile_definitions(tilescope_wire PRIVATE TILESCOPE_VERSION="${PROJECT_VERSION}")
# It is thousands of small templates, which take long to optimise.
set_source_files_properties(wire/codec.cpp PROPERTIES COMPILE_OPTIONS -O1)
# These include themselves once for each instruction set.
set_source_files_properties(base/vector_move.cpp number/vector_cast.cpp compare/vector_sums.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(tilescope_formats SYSTEM PRIVATE ${PROTOZERO_INCLUDE_DIR})
# Unlike glibc's, AddressSanitizer's allocator hangs in a forked child if another thread was inside it.
if(TILESCOPE_SANITIZE AND NOT TILESCOPE_FUZZ)
    set_source_files_properties(formats/hdf5_isolation.cpp PROPERTIES COMPILE_DEFINITIONS
                                TILESCOPE_HDF5_HELPER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/tilescope-cli")
endif()

add_library(tilescope_core INTERFACE)
target_link_libraries(tilescope_core INTERFACE tilescope_engine tilescope_wire)
