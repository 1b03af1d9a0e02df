# One interpreter, linked with one library, as a native process or as a WebAssembly module.
cmake_minimum_required(VERSION 3.20)
project(engine CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

add_executable(engine interpreter/interpreter.cpp interpreter/lane.cpp interpreter/party_calls.cpp
  interpreter/uniform.cpp)
target_include_directories(engine PRIVATE . ${LIBRARY_FOLDER})
target_compile_options(engine PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Werror)
include(${LIBRARY_FOLDER}/engine/library.cmake)
install(TARGETS engine DESTINATION .)

if(EMSCRIPTEN)
  target_sources(engine PRIVATE interpreter/module.cpp)
  set_target_properties(engine PROPERTIES SUFFIX .mjs)
  # Running out of memory aborts the module. SEAL would throw with its pool locked, and then spin while unwinding.
  target_link_options(engine PRIVATE -sABORTING_MALLOC
    --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB -sEXPORTED_RUNTIME_METHODS=HEAPU8)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/engine.wasm DESTINATION .)
else()
  target_sources(engine PRIVATE interpreter/process.cpp)
  target_link_options(engine PRIVATE -pthread)
endif()
