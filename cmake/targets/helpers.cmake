# Never sanitized: these run inside, or as the parent of, the user's program.
file(GLOB launcher_sources CONFIGURE_DEPENDS src/launcher/*.c)
add_executable(benchwhy-launcher ${launcher_sources})
target_link_options(benchwhy-launcher PRIVATE -static)

file(GLOB preload_sources CONFIGURE_DEPENDS src/preload/*.c)
add_library(benchwhy-preload MODULE ${preload_sources})
set_target_properties(benchwhy-preload PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden)
target_link_options(benchwhy-preload PRIVATE -Wl,-z,now)

add_dependencies(benchwhy benchwhy-launcher benchwhy-preload)
