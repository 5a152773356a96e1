cmake_minimum_required(VERSION 3.22)
project(sumo LANGUAGES CXX)
find_package(lockstep REQUIRED COMPONENTS serve)

add_library(sumo_rules STATIC sumo.cpp)
target_link_libraries(sumo_rules PUBLIC lockstep::sim)
lockstep_check_purity(sumo_rules)

lockstep_sim_binary(sumo-sim serve.cpp sumo_rules)

enable_testing()
lockstep_add_cases(sumo PATHS cases SIM sumo-sim)
