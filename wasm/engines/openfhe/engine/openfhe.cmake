find_package(OpenFHE CONFIG REQUIRED)

function(use_openfhe target)
  # Parsing OpenFHE's headers is most of the work, so it is done once.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(${target} SYSTEM PRIVATE ${OpenFHE_INCLUDE})
  foreach(part pke binfhe core)
    target_include_directories(${target} SYSTEM PRIVATE ${OpenFHE_INCLUDE}/${part})
    find_library(${part}_library NAMES OPENFHE${part} OPENFHE${part}_static libOPENFHE${part}.so.1
      PATHS ${OpenFHE_LIBDIR} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    target_link_libraries(${target} PRIVATE ${${part}_library})
  endforeach()
  if(OpenFHE_OPENMP AND NOT EMSCRIPTEN)
    # The parallel loops are the library's own, but its headers must be read as they were when it was built.
    target_compile_definitions(${target} PRIVATE PARALLEL)
    target_link_libraries(${target} PRIVATE $<IF:$<PLATFORM_ID:Darwin>,omp,gomp>)
  endif()
endfunction()
