# One test program for each folder under tests/ that holds *_test.c files.
file(GLOB support_sources CONFIGURE_DEPENDS tests/support/*.c)
add_library(test-support OBJECT EXCLUDE_FROM_ALL ${support_sources})
target_link_libraries(test-support PUBLIC cli)
target_include_directories(test-support PUBLIC tests)
target_compile_definitions(test-support PUBLIC
  SOURCE_FOLDER="${CMAKE_SOURCE_DIR}" BUILD_FOLDER="${CMAKE_BINARY_DIR}")
add_custom_target(tests DEPENDS benchwhy)

file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_SOURCE_DIR}/tests tests/*)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS tests/${folder}/*_test.c)
  if(sources)
    add_executable(test-${folder} EXCLUDE_FROM_ALL ${sources})
    target_link_libraries(test-${folder} PRIVATE test-support)
    add_dependencies(tests test-${folder})
    add_test(NAME ${folder} COMMAND test-${folder})
    set_tests_properties(${folder} PROPERTIES ENVIRONMENT G_SLICE=always-malloc)
  endif()
endforeach()

add_test(NAME layers COMMAND ${CMAKE_SOURCE_DIR}/scripts/check-layers ${CMAKE_SOURCE_DIR}/src)
add_test(NAME purity COMMAND ${CMAKE_SOURCE_DIR}/scripts/check-purity ${CMAKE_BINARY_DIR})
