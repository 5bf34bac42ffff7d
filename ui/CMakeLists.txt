find_package(QCustomPlotQt6 REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS LinguistTools Svg)
find_package(GIF REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(tilescope_ui STATIC ${sources})
tilescope_layers(support state dialogs heatmap figure plots panels img2col pages learn overview run tree window)
tilescope_unite_folders(tilescope_ui ${sources})
tilescope_client(tilescope_ui)
set_target_properties(tilescope_ui PROPERTIES AUTOMOC ON)
target_link_libraries(tilescope_ui PUBLIC tilescope_core tilescope_lesson Qt6::Widgets
                      PRIVATE Qt6::PrintSupport Qt6::Svg QCustomPlotQt6::QCustomPlotQt6 GIF::GIF)
target_compile_definitions(tilescope_ui PUBLIC QT_NO_EMIT PRIVATE TILESCOPE_VERSION="${PROJECT_VERSION}")
target_precompile_headers(tilescope_ui PRIVATE <QtWidgets> <fmt/core.h> <filesystem>)
file(GLOB lessons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/lessons/*.json)
qt_add_resources(tilescope_ui resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
                 FILES ${PROJECT_SOURCE_DIR}/resources/icons/tilescope.svg ${lessons}
                       ${PROJECT_SOURCE_DIR}/resources/translations/zh_CN.ts)

file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/*.png)
qt_add_resources(tilescope_ui manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR}/docs FILES ${manual})

qt_add_lrelease(tilescope_ui TS_FILES ${PROJECT_SOURCE_DIR}/resources/translations/zh_CN.ts
                QM_FILES_OUTPUT_VARIABLE catalogues OPTIONS -silent)
qt_add_resources(tilescope_ui translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${catalogues})
