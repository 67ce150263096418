# Builds play.c against an installed libriposte: cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.22)
project(riposte_example LANGUAGES C)

find_package(riposte 0.1 REQUIRED COMPONENTS shared static)

add_executable(play play.c)
target_link_libraries(play PRIVATE riposte::shared)

add_executable(play_static play.c)
target_link_libraries(play_static PRIVATE riposte::static)
