# The targets of cmake/Libraries.cmake, made of static libraries from Debian's packages. The compiler is conda-forge's,
# with glibc 2.28.
set(headers ${TILESCOPE_PORTABLE}/usr/include)
set(archives ${TILESCOPE_PORTABLE}/usr/lib/${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)
include_directories(SYSTEM ${headers} ${headers}/eigen3 ${headers}/hdf5/serial)
set(PROTOZERO_INCLUDE_DIR ${headers})

function(tilescope_portable target)
    add_library(${target} INTERFACE IMPORTED)
    list(TRANSFORM ARGN REPLACE ".+" "${archives}/lib\\0.a")
    target_link_libraries(${target} INTERFACE ${ARGN})
endfunction()

foreach(target IN ITEMS fmt::fmt hwy::hwy Eigen3::Eigen nlohmann_json::nlohmann_json cereal::cereal CLI11::CLI11)
    tilescope_portable(${target})
endforeach()
tilescope_portable(ZLIB::ZLIB z)
tilescope_portable(PNG::PNG png16 z)
tilescope_portable(PkgConfig::ZSTD zstd)
tilescope_portable(HDF5::HDF5 hdf5_serial sz aec z)
target_link_libraries(HDF5::HDF5 INTERFACE ${CMAKE_DL_LIBS} Threads::Threads)
target_link_libraries(hwy::hwy INTERFACE tilescope_highway)
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)

add_compile_options(-ffunction-sections -fdata-sections -fno-semantic-interposition -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
add_link_options(-static-libstdc++ -static-libgcc LINKER:--gc-sections)
