// Included ahead of SEAL's sources, so that its memory pool allocates through `new` and a failure reaches the
// process's handler. Left to itself, the pool throws while it is locked, and then spins for ever while unwinding.
#pragma once

#include <new>

#define SEAL_MALLOC(size) static_cast<seal_byte*>(::operator new((size), std::align_val_t{64}))
#define SEAL_FREE(pointer) ::operator delete((pointer), std::align_val_t{64})
