// Chooses among the kernels.
#include <stdlib.h>
#include <string.h>

#include "base/report.h"
#include "kernels/kernel.h"

extern const kernel avx512_kernel;
extern const kernel avx512_early_kernel;
extern const kernel avx2_kernel;
extern const kernel neon_kernel;
extern const kernel simd128_kernel;
extern const kernel portable_kernel;

const kernel *kernel_at(size_t index) {
    static const kernel *const built[] = {
#if defined(__x86_64__)
        &avx512_kernel,
        &avx512_early_kernel,
        &avx2_kernel,
#elif defined(__aarch64__)
        &neon_kernel,
#endif
#ifdef __wasm_simd128__
        &simd128_kernel,  // alone, since each kernel adds to every page
#else
        &portable_kernel,
#endif
    };
    return index < sizeof built / sizeof built[0] ? built[index] : NULL;
}

// The fastest that runs here and has the name. With no name, any will do.
static const kernel *fastest_named(const char *name) {
    cpu_level level = cpu_level_here();
    const kernel *chosen = NULL;
    for (size_t n = 0; chosen == NULL && kernel_at(n) != NULL; n++) {
        const kernel *candidate = kernel_at(n);
        bool wanted = name == NULL || name[0] == '\0' || strcmp(name, candidate->name) == 0;
        chosen = wanted && candidate->needs <= level ? candidate : NULL;
    }
    return chosen;
}

const kernel *kernel_choose(life_report *report) {
    const char *name = getenv("LIFE_KERNEL");
    const kernel *chosen = fastest_named(name);
    if (chosen == NULL) {
        report_error(report, LIFE_BAD_ARGUMENT, 0,
                     "LIFE_KERNEL=%.40s is not a kernel that this processor runs; unset it to get %s", name,
                     fastest_named(NULL)->name);
    }
    return chosen;
}

const char *life_kernel(life_report *report) {
    const kernel *chosen = kernel_choose(report);
    return chosen != NULL ? chosen->name : NULL;
}
