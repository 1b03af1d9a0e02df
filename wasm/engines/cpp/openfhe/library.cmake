include(openfhe/openfhe.cmake)
use_openfhe(engine)
target_sources(engine PRIVATE
  openfhe/open.cpp openfhe/ring.cpp openfhe/ring_parameters.cpp openfhe/ring_encoding.cpp openfhe/ring_storage.cpp
  openfhe/ring_client.cpp openfhe/ring_evaluator.cpp openfhe/gates.cpp openfhe/gate_storage.cpp)
target_compile_definitions(engine PRIVATE ENGINE_OPENFHE_VERSION="${BASE_OPENFHE_VERSION}")

if(EMSCRIPTEN)
  # The engine must unwind the way that the installation was compiled to.
  if(OpenFHE_CXX_FLAGS MATCHES "-fwasm-exceptions")
    set(exceptions -fwasm-exceptions)
  else()
    set(exceptions -fexceptions)
  endif()
  target_compile_options(engine PRIVATE ${exceptions})
  target_link_options(engine PRIVATE ${exceptions})
else()
  set_target_properties(engine PROPERTIES INSTALL_RPATH ${OpenFHE_LIBDIR})
endif()
