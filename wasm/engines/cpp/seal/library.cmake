find_package(SEAL 4.1.2 EXACT REQUIRED)
target_sources(engine PRIVATE seal/context.cpp seal/client.cpp seal/evaluator.cpp)
target_link_libraries(engine PRIVATE SEAL::seal)
