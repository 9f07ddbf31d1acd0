add_subdirectory(main_job)
add_subdirectory(library)
