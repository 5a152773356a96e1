# The bugs are the point, so there is no purity check here.
lockstep_library(desyncs SAMPLE)
target_link_libraries(lockstep_desyncs PUBLIC lockstep::sim)
target_compile_definitions(lockstep_desyncs PRIVATE NDEBUG)
# Both builds are unoptimised, so that bisect can step through them.
target_compile_options(lockstep_desyncs PRIVATE "$<$<NOT:$<BOOL:${MSVC}>>:-O0;-g;-ffp-contract=off;-fsigned-char>")

lockstep_sim_binary(desyncs-sim main.cpp lockstep_desyncs)
lockstep_configure(desyncs-sim)
get_target_property(sources lockstep_desyncs SOURCES)
lockstep_second_build(desyncs-sim-alt FLAGS -O0 -g -ffp-contract=on SOURCES ${sources} ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
