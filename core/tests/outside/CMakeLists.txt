cmake_minimum_required(VERSION 3.21)
project(outside C)
find_package(hitmask ${WANTED} REQUIRED)

add_executable(with_shared main.c)
target_link_libraries(with_shared hitmask::hitmask)
set_target_properties(with_shared PROPERTIES INSTALL_RPATH $ORIGIN)
install(TARGETS with_shared DESTINATION .)
install(IMPORTED_RUNTIME_ARTIFACTS hitmask::hitmask DESTINATION .)

if(TARGET hitmask::static)
  add_executable(with_static main.c)
  target_link_libraries(with_static hitmask::static)
endif()
