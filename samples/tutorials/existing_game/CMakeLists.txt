cmake_minimum_required(VERSION 3.22)
project(lander LANGUAGES CXX)
find_package(lockstep REQUIRED COMPONENTS replay serve)
include(programs.cmake)
