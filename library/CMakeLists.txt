# The rooms go into one shared library that shows only its header, so a user needs none of their dependencies.
add_library(tilescope_library SHARED tilescope.cpp)
add_library(Tilescope::core ALIAS tilescope_library)
set_target_properties(tilescope_library PROPERTIES OUTPUT_NAME tilescope EXPORT_NAME core
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_compile_features(tilescope_library PUBLIC cxx_std_20)
target_compile_definitions(tilescope_library PRIVATE TILESCOPE_VERSION="${PROJECT_VERSION}")
target_sources(tilescope_library PUBLIC FILE_SET HEADERS FILES tilescope/tilescope.h)
target_link_libraries(tilescope_library PRIVATE tilescope_io)
target_link_options(tilescope_library PRIVATE LINKER:--exclude-libs,ALL)
