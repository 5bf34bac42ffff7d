# The Python package's folder, as it is in a wheel. Only the C interface shows, so that the libraries inside meet
# none that Python has loaded.
set(package ${PROJECT_BINARY_DIR}/python/tilescope)
add_library(tilescope_embedded SHARED tilescope_commands.cpp)
target_link_libraries(tilescope_embedded PRIVATE tilescope_commands)
target_link_options(tilescope_embedded PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                                               LINKER:--no-undefined)
add_executable(tilescope_embedded_program program/main.cpp)
target_include_directories(tilescope_embedded_program PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(tilescope_embedded_program PRIVATE tilescope_embedded)
set_target_properties(tilescope_embedded PROPERTIES OUTPUT_NAME tilescope-commands LIBRARY_OUTPUT_DIRECTORY ${package})
set_target_properties(tilescope_embedded_program PROPERTIES OUTPUT_NAME tilescope-cli
                      RUNTIME_OUTPUT_DIRECTORY ${package} INSTALL_RPATH $ORIGIN)

set(sources ${PROJECT_SOURCE_DIR}/python)
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${sources} ${sources}/tilescope/*.py ${sources}/tilescope/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(module IN LISTS modules)
    file(CREATE_LINK ${sources}/${module} ${PROJECT_BINARY_DIR}/python/${module} SYMBOLIC)
endforeach()

if(SKBUILD)
    install(TARGETS tilescope_embedded tilescope_embedded_program DESTINATION tilescope COMPONENT wheel)
    install(FILES ${sources}/tilescope_cli.py DESTINATION . COMPONENT wheel)
endif()
