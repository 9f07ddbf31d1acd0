find_package(imgui CONFIG REQUIRED)

add_subdirectory(editor)
