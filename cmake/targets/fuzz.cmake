# Without the option it is only an object, so that the linter knows how it is compiled.
if(BENCHWHY_FUZZ)
  target_compile_options(base PUBLIC -fsanitize=fuzzer-no-link)
  add_executable(read-fuzzer EXCLUDE_FROM_ALL tests/fuzz/read_fuzzer.c)
  target_link_options(read-fuzzer PRIVATE -fsanitize=fuzzer)
else()
  add_library(read-fuzzer OBJECT EXCLUDE_FROM_ALL tests/fuzz/read_fuzzer.c)
endif()
target_link_libraries(read-fuzzer PRIVATE diagnosis render)
