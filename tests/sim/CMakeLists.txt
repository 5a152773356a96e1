find_package(Boost CONFIG REQUIRED COMPONENTS serialization)
find_package(rapidcheck CONFIG REQUIRED)

lockstep_tests(sim lockstep::sim lockstep_test_heap rapidcheck Boost::serialization)
# The kernels of physics are compared with each other, which no public function can do.
target_include_directories(sim_tests PRIVATE ${PROJECT_SOURCE_DIR}/sim/src)
if(MINGW AND CMAKE_CROSSCOMPILING)
    include(${PROJECT_SOURCE_DIR}/cmake/toolchains/windows_lld.cmake)
endif()
lockstep_embed_content(sim_tests DIRECTORY content/data FUNCTION lockstep::zoo::files)

# LOCKSTEP_CHECKED changes inline functions, so this program shares no object file with the library.
add_executable(checked_math_tests math/checked_build.cpp
    ${PROJECT_SOURCE_DIR}/sim/src/base/assert.cpp ${PROJECT_SOURCE_DIR}/sim/src/base/witness.cpp
    ${PROJECT_SOURCE_DIR}/sim/src/math/checks.cpp)
target_compile_definitions(checked_math_tests PRIVATE LOCKSTEP_CHECKED)
target_include_directories(checked_math_tests PRIVATE ${PROJECT_SOURCE_DIR}/sim/include)
target_link_libraries(checked_math_tests PRIVATE Boost::headers GTest::gtest_main)
lockstep_configure(checked_math_tests)
gtest_discover_tests(checked_math_tests DISCOVERY_MODE PRE_TEST)

# Passes when `source` fails to compile with `message`. Further arguments go to the compiler.
function(lockstep_does_not_compile test source message)
    if(MSVC)
        return()
    endif()
    add_test(NAME ${test}
        COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only ${ARGN}
            -I${PROJECT_SOURCE_DIR}/sim/include -idirafter $<TARGET_PROPERTY:Boost::headers,INTERFACE_INCLUDE_DIRECTORIES>
            ${CMAKE_CURRENT_SOURCE_DIR}/fields/compile_fail/${source})
    set_tests_properties(${test} PROPERTIES PASS_REGULAR_EXPRESSION "error[^\n]*${message}")
endfunction()

function(lockstep_refused_field name type message)
    lockstep_does_not_compile(Element.DoesNotCompileWith${name} bad_elements.cpp "${message}" -DFIELD=${type} ${ARGN})
endfunction()

lockstep_refused_field(APointer "int*" "a pointer cannot be a field")
lockstep_refused_field(ASmartPointer "std::shared_ptr<int>" "a pointer cannot be a field" -DIN_NO_STATE)
lockstep_refused_field(AnUnorderedContainer "std::unordered_set<int>" "an unordered container cannot be a field" -DIN_NO_STATE)
lockstep_refused_field(AString "std::string" "must be plain data")
lockstep_refused_field(AnAtomic "std::atomic<int>" "an atomic cannot be a field" -DIN_NO_STATE)
lockstep_refused_field(AFunction "std::function<void()>" "a function cannot be a field" -DIN_NO_STATE)
lockstep_does_not_compile(FieldList.NamesABitField bit_field.cpp "a bit-field cannot be on a field list")
lockstep_does_not_compile(Validation.MustBeConst bad_validate.cpp "validate must be const")
