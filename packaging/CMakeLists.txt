add_library(tilescope_highway STATIC EXCLUDE_FROM_ALL highway_targets.cpp)
add_library(tilescope_streams OBJECT EXCLUDE_FROM_ALL streams.cpp)
add_executable(tilescope-launcher EXCLUDE_FROM_ALL launcher.cpp)
target_link_options(tilescope-launcher PRIVATE -static)

foreach(shared IN ITEMS tilescope_embedded tilescope_library)
    target_link_libraries(${shared} PRIVATE tilescope_streams)
    target_link_options(${shared} PRIVATE LINKER:--wrap=stdout,--wrap=stderr)
endforeach()

if(TILESCOPE_PORTABLE)
    # The C++ library calls some of the thread functions through weak symbols, which alone would not be linked.
    target_link_options(tilescope-cli PRIVATE -static LINKER:--whole-archive,-lpthread,--no-whole-archive)
    install(DIRECTORY ${TILESCOPE_PORTABLE}/licenses DESTINATION ${SKBUILD_METADATA_DIR} COMPONENT wheel)
endif()
