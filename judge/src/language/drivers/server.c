// Makes a compiled program resident, if JUDGE_RESIDENT is set: it then forks for each of the judge's
// orders, before any static initialiser has run. `process/resident/connection.rs` has the protocol.
#include <signal.h>
#include <sys/resource.h>

#include "kernel.h"

#if defined(kernel) && defined(__GLIBC__)

#include <linux/prctl.h>
#include <sys/wait.h>

enum { ORDERS = 5, REPORTS = 6 };

// Seconds of CPU time that end a case while the judge is suspended.
static const unsigned long long LAST_RESORT[] = {30, 30};

extern int __fork(void);

static void report(long code, const struct rusage* used) {
    const long seconds = used->ru_utime.tv_sec + used->ru_stime.tv_sec;
    const long words[] = {code, seconds * 1000000 + used->ru_utime.tv_usec + used->ru_stime.tv_usec, used->ru_maxrss};
    kernel(SYS_write, REPORTS, words, sizeof words);
}

// How many of the last arguments each order replaces, or -1 to run as usual.
static int replaced_arguments(char** environment) {
    for (; *environment; environment++) {
        const char *name = "JUDGE_RESIDENT=", *entry = *environment;
        while (*name && *name == *entry) name++, entry++;
        if (*name) continue;
        // A program that starts itself again must not become another server.
        **environment = '_';
        int count = 0;
        while (*entry) count = count * 10 + *entry++ - '0';
        return count;
    }
    return -1;
}

// The C++ library builds its streams and locale once, which is a third of a short case's page faults.
static void set_up_streams(void) {
    extern void construct(void*) asm("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
    extern void destroy(void*) asm("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));
    char object;
    if (!construct || !destroy) return;
    construct(&object);
    // The program's own object must be the last, whose end flushes the streams.
    destroy(&object);
}

// Returns only in a child.
static void serve(int count, char** arguments, char** environment) {
    static char order[4096];
    const int replaced = replaced_arguments(environment);
    if (replaced < 0) return;
    struct rusage used;
    set_up_streams();
    kernel(SYS_getrusage, RUSAGE_SELF, &used);
    report(0, &used);
    while (kernel(SYS_read, ORDERS, order, sizeof order) > 0) {
        const int child = __fork();
        if (child == 0) {
            kernel(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL);
            kernel(SYS_prlimit64, 0, RLIMIT_CPU, LAST_RESORT);
            kernel(SYS_close, ORDERS);
            kernel(SYS_close, REPORTS);
            char* next = order + 4;
            for (int index = count - replaced; index < count; index++) {
                arguments[index] = next;
                for (volatile char* byte = next; next++, *byte; byte++) {}
            }
            return;
        }
        int status;
        if (child < 0 || kernel(SYS_wait4, child, &status, 0, &used) != child) break;
        const int has_orphans = kernel(SYS_wait4, -1, 0, WNOHANG) >= 0;
        if (has_orphans) break;
        report(WIFEXITED(status) ? WEXITSTATUS(status) : -1, &used);
    }
    kernel(SYS_exit_group, 0);
}

__attribute__((used, section(".preinit_array"))) static void (*const first)(int, char**, char**) = serve;

#endif
