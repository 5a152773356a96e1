lockstep_library(floats SAMPLE)
target_link_libraries(lockstep_floats PUBLIC lockstep::sim)
lockstep_embed_content(lockstep_floats DIRECTORY content FUNCTION floats::content)
lockstep_exact_floats(lockstep_floats)
lockstep_check_own_purity(lockstep_floats FLOATS)

lockstep_sim_binary(floats-sim serve.cpp lockstep_floats)
lockstep_configure(floats-sim)

# The same game with the C library's functions. Its own `drift` takes the place of the library's.
lockstep_sim_binary(floats-sim-libm serve.cpp lockstep_floats)
target_sources(floats-sim-libm PRIVATE src/wind.cpp)
target_compile_definitions(floats-sim-libm PRIVATE FLOATS_CALL_LIBM)
set_source_files_properties(src/wind.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
lockstep_configure(floats-sim-libm)
