#include "support/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "support/descriptor.hpp"
#include "support/files.hpp"

namespace argand {
namespace {

void append_pointers(std::vector<char*>& pointers, const std::vector<std::string>& strings) {
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
}

}  // namespace

Process::Process(const Command& command, const std::vector<int>& descriptors,
                 const std::vector<std::string>& extra_environment) {
  std::vector<char*> arguments;
  append_pointers(arguments, command);
  arguments.push_back(nullptr);
  // The first entry of a name wins.
  std::vector<char*> environment;
  append_pointers(environment, extra_environment);
  for (char** entry = environ; *entry != nullptr; ++entry) environment.push_back(*entry);
  environment.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  // Copies above the targets keep one assignment from overwriting the source of the next.
  const int count = static_cast<int>(descriptors.size());
  std::vector<Descriptor> copies;
  for (int target = 0; target < count; ++target) {
    copies.emplace_back(::fcntl(descriptors[target], F_DUPFD_CLOEXEC, count));
    posix_spawn_file_actions_adddup2(&actions, copies.back().get(), target);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  const int failure = ::posix_spawnp(&id_, arguments[0], &actions, &attributes, arguments.data(),
                                     environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) {
    errno = failure;
    throw_system_error("cannot start " + command.front());
  }
}

Process::~Process() { end(); }

ExitStatus Process::wait() {
  if (!status_) {
    int raw = 0;
    while (::waitpid(id_, &raw, 0) < 0 && errno == EINTR) {
    }
    status_ = WIFSIGNALED(raw) ? ExitStatus{0, WTERMSIG(raw)} : ExitStatus{WEXITSTATUS(raw), 0};
  }
  return *status_;
}

ExitStatus Process::end() {
  if (!status_) ::kill(-id_, SIGKILL);
  return wait();
}

ProcessResult run_process(const Command& command, Deadline deadline) {
  constexpr std::size_t max_output_bytes = 64 << 20;
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("cannot create a pipe");
  const Descriptor reader(ends[0]);
  Descriptor writer(ends[1]);
  const Descriptor no_input(::open("/dev/null", O_RDONLY | O_CLOEXEC));
  // A compiler that is killed leaves its temporary files behind; here they go with the folder.
  const ScratchFolder scratch;
  Process process(command, {no_input.get(), writer.get(), writer.get()},
                  {"LC_ALL=C", "TMPDIR=" + scratch.path().string()});
  writer = Descriptor();

  ProcessResult result;
  std::array<char, 1 << 16> block{};
  while (true) {
    deadline.wait_for(reader.get(), POLLIN);
    const ssize_t count = ::read(reader.get(), block.data(), block.size());
    if (count == 0 || (count < 0 && errno != EINTR)) break;
    if (count > 0 && result.output.size() < max_output_bytes) {
      result.output.append(block.data(), static_cast<std::size_t>(count));
    }
  }
  result.status = process.wait();
  return result;
}

}  // namespace argand
