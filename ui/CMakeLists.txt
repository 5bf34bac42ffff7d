find_package(QCustomPlotQt6 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(tilescope_ui STATIC ${sources})
set_target_properties(tilescope_ui PROPERTIES AUTOMOC ON)
target_link_libraries(tilescope_ui PUBLIC tilescope_core Qt6::Widgets PRIVATE Qt6::PrintSupport QCustomPlotQt6::QCustomPlotQt6)
target_compile_definitions(tilescope_ui PUBLIC QT_NO_EMIT)
target_precompile_headers(tilescope_ui PRIVATE <QtWidgets> <fmt/core.h> <filesystem>)
qt_add_resources(tilescope_ui resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
                 FILES ${PROJECT_SOURCE_DIR}/resources/icons/tilescope.svg ${PROJECT_SOURCE_DIR}/resources/lessons/lessons.json)
