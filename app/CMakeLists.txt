add_library(tilescope_arguments STATIC arguments.cpp process.cpp)
target_link_libraries(tilescope_arguments PUBLIC tilescope_core PRIVATE CLI11::CLI11)
target_compile_definitions(tilescope_arguments PUBLIC TILESCOPE_VERSION="${PROJECT_VERSION}")

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
list(FILTER cli_sources EXCLUDE REGEX "/main.cpp$")
add_library(tilescope_commands STATIC ${cli_sources})
target_link_libraries(tilescope_commands PUBLIC tilescope_arguments)
tilescope_client(tilescope_commands)
add_executable(tilescope-cli cli/main.cpp)
target_link_libraries(tilescope-cli PRIVATE tilescope_commands)
target_precompile_headers(tilescope_commands PRIVATE <nlohmann/json.hpp> <fmt/format.h> <complex> <filesystem>)
# CLI11 is slow to optimise, and runs once.
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS -O1)

add_subdirectory(embedded)

if(TILESCOPE_GUI)
    add_executable(tilescope window_main.cpp placing.cpp)
    target_link_libraries(tilescope PRIVATE tilescope_arguments tilescope_ui)
endif()
