cmake_minimum_required(VERSION 3.22)
project(comets LANGUAGES C)
find_package(lockstep REQUIRED COMPONENTS c)
include(programs.cmake)
