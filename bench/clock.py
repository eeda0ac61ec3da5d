"""The processor's real clock, which a virtual machine does not report."""

import ctypes
import subprocess
import timeit
from pathlib import Path

MULTIPLICATIONS = 10**8
CYCLES_EACH = 3  # on every x86 processor with AVX2
# Each waits for the one before.
CHAIN = "unsigned long chain(unsigned long x, int count) { while (count--) x *= x; return x; }"


def cycles_a_second(folder: Path) -> float:
    library = folder / "chain.so"
    subprocess.run(["cc", "-O2", "-shared", "-xc", "-", "-o", library], input=CHAIN.encode(), check=True)
    chain = ctypes.CDLL(str(library)).chain
    return CYCLES_EACH * MULTIPLICATIONS / min(timeit.repeat(lambda: chain(3, MULTIPLICATIONS), number=1))
