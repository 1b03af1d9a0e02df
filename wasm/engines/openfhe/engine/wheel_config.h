// Stands in for the config_core.h that OpenFHE's CMake generates. It says how the makers' wheel was built.
#pragma once

#define WITH_BE4
#define WITH_OPENMP
#define CKKS_M_FACTOR 1
#define HAVE_INT128 1
#define HAVE_INT64 1
#define MATHBACKEND 4
#define NATIVEINT 64
