// Linked into every C++ program: the driver's input and output, and a watch for crashes that are
// really a lack of memory. It avoids functions such as `read` and `write`, because a solution's
// global variable of the same name would take their place.
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

namespace {

const int REPLY = 3, ARGUMENTS = 4;
const size_t SLACK = 1 << 20;

char incoming[1 << 16], outgoing[1 << 16], signal_stack[1 << 16];
size_t incoming_start, incoming_end, outgoing_end;
size_t stack_top, stack_limit;

void flush_reply() {
    static FILE* const reply = fdopen(REPLY, "w");
    if (reply == NULL) _Exit(1);
    fwrite(outgoing, 1, outgoing_end, reply);
    fflush(reply);
    outgoing_end = 0;
}

size_t stack_pointer(const ucontext_t* context) {
#if defined(__APPLE__) && defined(__aarch64__)
    return context->uc_mcontext->__ss.__sp;
#elif defined(__APPLE__)
    return context->uc_mcontext->__ss.__rsp;
#elif defined(__aarch64__)
    return context->uc_mcontext.sp;
#elif defined(__x86_64__)
    return context->uc_mcontext.gregs[REG_RSP];
#else
    return stack_top;
#endif
}

void on_fault(int number, siginfo_t* fault, void* context) {
    const bool allocation_failed = errno == ENOMEM;
    // Only the main thread has a stack for signals.
    char here;
    const bool on_main_thread = size_t(&here) - size_t(signal_stack) < sizeof signal_stack;
    const size_t pointer = stack_pointer(static_cast<ucontext_t*>(context));
    // A huge frame can pass the limit without touching enough pages to show as peak memory.
    const bool overflowed = on_main_thread && pointer < stack_top &&
                            stack_top - pointer + SLACK > stack_limit &&
                            size_t(fault->si_addr) + SLACK > pointer;
    if (overflowed) dprintf(REPLY, "Mstack overflow");
    else if (allocation_failed) dprintf(REPLY, "Man allocation failed");
    // The handler has been reset, so a real fault happens again and ends the program. A signal
    // that was sent must be sent again.
    if (fault->si_code <= 0 || fault->si_code == SI_USER) killpg(0, number);
}

__attribute__((constructor(101))) void watch_for_faults() {
    struct sigaction action;
    sigaction(SIGSEGV, NULL, &action);
    if (action.sa_handler != SIG_DFL) return;  // A sanitizer is watching already.

    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    stack_top = size_t(&limit);
    stack_limit = limit.rlim_cur;

    stack_t stack;
    stack.ss_sp = signal_stack;
    stack.ss_size = sizeof signal_stack;
    stack.ss_flags = 0;
    sigaltstack(&stack, NULL);
    action.sa_sigaction = on_fault;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
    sigaction(SIGSEGV, &action, NULL);
}

}  // namespace

extern "C" void judge_driver_read(void* value, size_t size) {
    static FILE* const arguments = fdopen(ARGUMENTS, "r");
    for (char* byte = static_cast<char*>(value); size > 0; size--) {
        if (incoming_start == incoming_end) {
            incoming_start = 0;
            incoming_end = arguments ? fread(incoming, 1, sizeof incoming, arguments) : 0;
            if (incoming_end == 0) _Exit(1);
        }
        *byte++ = incoming[incoming_start++];
    }
}

extern "C" void judge_driver_write(const void* value, size_t size) {
    if (outgoing_end + size > sizeof outgoing) flush_reply();
    memcpy(outgoing + outgoing_end, value, size);
    outgoing_end += size;
}

extern "C" void judge_driver_flush() { flush_reply(); }

// Zeroed pages cost nothing until they are touched, so huge member arrays count as globals do.
extern "C" void* judge_driver_allocate(size_t size) {
    const size_t alignment = 4096;
    const size_t block = size_t(calloc(size + alignment, 1));
    if (block == 0) {
        dprintf(REPLY, "Mthe class's members do not fit in memory");
        _Exit(1);
    }
    return reinterpret_cast<void*>(block + alignment - block % alignment);
}
