"""Six programs as Concrete's guide writes them, on tensors. peer.ts describes the lines that this reads and writes."""

import functools
import sys
import time
from unittest.mock import Mock

import numpy as np

# Concrete imports PyTorch for its convolutions and pooling, which none of these programs has.
sys.modules["torch"] = Mock()
from concrete import fhe

# A program gets the first of these failure probabilities for which Concrete finds keys of at most this size.
FAILURE_BITS = (128, 64, 40)
MOST_KEY_BYTES = 4e9


def maximum(x):
    while x.size > 1:
        x = np.maximum(x[: x.size // 2], x[x.size // 2 :])
    return x


def program_of(name, values):
    """Gives the function, its arguments, and how many values each element can take. A table comes first in `values`."""
    if name.startswith("table-"):
        size = int(name.removeprefix("table-"))
        table = fhe.LookupTable(values[:size])
        return lambda x: table[x], [values[size:]], size
    halves = [values[: len(values) // 2], values[len(values) // 2 :]]
    return {
        "dot-product": (lambda x, y: np.dot(x, y), halves, 8),
        "count": (lambda x: np.sum(x > 9), [values], 16),
        "maximum": (maximum, [values], 16),
        "hamming": (lambda x, y: np.sum(x != y), halves, 4),
    }[name]


@functools.lru_cache(maxsize=1)
def prepared(line):
    name, *words = line.split()
    function, arguments, size = program_of(name, [int(word) for word in words])
    shape, random = (len(arguments), len(arguments[0])), np.random.default_rng(0)
    samples = [np.full(shape, value) for value in range(size)]
    samples += [random.integers(size, size=shape) for _ in range(100)]
    if len(arguments) == 2:
        samples += [np.stack([samples[0][0], samples[size - 1][0]])[::order] for order in (1, -1)]
    compiler = fhe.Compiler(function, dict.fromkeys("xy"[: len(arguments)], "encrypted"))
    for bits in FAILURE_BITS:
        try:
            circuit = compiler.compile([tuple(sample) for sample in samples], p_error=2.0**-bits, global_p_error=None)
        except RuntimeError:
            continue
        if circuit.size_of_bootstrap_keys + circuit.size_of_keyswitch_keys <= MOST_KEY_BYTES:
            encrypted = circuit.encrypt(*map(np.array, arguments))
            # The first run transforms the keys.
            circuit.run(encrypted)
            return circuit, encrypted, bits
    sys.exit(f"Concrete found no parameters for {name}.")


for line in sys.stdin:
    circuit, encrypted, bits = prepared(line)
    start = time.perf_counter()
    result = circuit.run(encrypted)
    ms = 1e3 * (time.perf_counter() - start)
    print(ms, circuit.programmable_bootstrap_count, bits, *np.ravel(circuit.decrypt(result)), flush=True)
