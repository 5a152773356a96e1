# One shared library with all that it needs inside, so that its users need neither C++ nor Lockstep's dependencies.
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(lockstep_c SHARED ${sources})
add_library(lockstep::c ALIAS lockstep_c)
lockstep_configure(lockstep_c)
target_include_directories(lockstep_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(lockstep_c PRIVATE lockstep::net lockstep::platform lockstep::serve ${CMAKE_DL_LIBS} $<TARGET_NAME_IF_EXISTS:lockstep::net_enet>)
set_target_properties(lockstep_c PROPERTIES
    OUTPUT_NAME lockstep EXPORT_NAME c SOVERSION 1 DEFINE_SYMBOL LOCKSTEP_EXPORTS INTERFACE_COMPILE_FEATURES ""
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
if(WIN32)
    set_target_properties(lockstep_c PROPERTIES PREFIX "")
    target_link_options(lockstep_c PRIVATE $<$<BOOL:${MINGW}>:-static>)
elseif(APPLE)
    target_link_options(lockstep_c PRIVATE LINKER:-exported_symbol,_lockstep_*)
else()
    target_link_options(lockstep_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
