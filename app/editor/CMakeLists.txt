argand_sources(sources model syntax view)
add_library(argand_editor STATIC code_editor.cpp ${sources})
target_include_directories(argand_editor PUBLIC ${PROJECT_SOURCE_DIR}/app)
target_link_libraries(argand_editor PUBLIC imgui::imgui PRIVATE argand_runtime)
