// The benchmark's floor: `bare PROGRAM INPUT...` spawns the program once for each input, two at a
// time, and neither limits it nor reads what it prints.
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <atomic>
#include <cstdlib>
#include <thread>

extern char** environ;

int main(int count, char** arguments) {
    std::atomic<int> next{2};
    auto work = [&] {
        for (int input; (input = next++) < count;) {
            posix_spawn_file_actions_t files;
            posix_spawn_file_actions_init(&files);
            posix_spawn_file_actions_addopen(&files, 0, arguments[input], O_RDONLY, 0);
            posix_spawn_file_actions_addopen(&files, 1, "/dev/null", O_WRONLY, 0);
            char* command[] = {arguments[1], nullptr};
            pid_t child;
            int status;
            if (posix_spawn(&child, command[0], &files, nullptr, command, environ) != 0) exit(1);
            if (waitpid(child, &status, 0) < 0 || status != 0) exit(1);
            posix_spawn_file_actions_destroy(&files);
        }
    };
    std::thread other(work);
    work();
    other.join();
}
