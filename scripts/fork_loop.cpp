// The benchmark's floor: `forks COUNT` forks that many times, two at a time, and each child only
// exits.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

int main(int, char** arguments) {
    const bool is_first = fork() != 0;
    for (int left = atoi(arguments[1]) / 2; left > 0; left--) {
        const pid_t child = fork();
        if (child == 0) _exit(0);
        if (waitpid(child, nullptr, 0) != child) return 1;
    }
    if (is_first) wait(nullptr);
}
