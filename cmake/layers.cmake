# add_layer(NAME LIBRARY...): every C file under src/NAME, as one static library.
function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
  if(BENCHWHY_SANITIZE)
    set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_options(${name} PUBLIC ${sanitizers} -fno-omit-frame-pointer)
    target_link_options(${name} PUBLIC ${sanitizers})
  endif()
endfunction()

# add_table(KIND FOLDER): writes KIND_table.h with one ROW(name) for each src/FOLDER/name.c,
# so that adding a file is all it takes to add a rule, format, probe or command.
function(add_table kind folder)
  file(GLOB sources CONFIGURE_DEPENDS src/${folder}/*.c)
  set(rows "")
  foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    string(APPEND rows "ROW(${name})\n")
  endforeach()
  file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/tables/${kind}_table.h CONTENT "${rows}")
endfunction()
