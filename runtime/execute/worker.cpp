#include "execute/worker.hpp"

#include <sys/mman.h>
#include <sys/socket.h>

#include <array>
#include <csignal>
#include <cstring>

#include "support/files.hpp"
#include "support/format.hpp"

namespace argand {
namespace {

std::string describe_end(ExitStatus status) {
  switch (status.signal) {
    case 0: return formatted("it ended its process, with status {}", status.code);
    case SIGSEGV:
    case SIGBUS:
      return "it crashed on an invalid memory access: a bad pointer or index, or endless recursion";
    case SIGFPE: return "it crashed on an integer division by zero";
    case SIGILL:
    case SIGTRAP: return "it crashed on a trap, which compilers also put where code is undefined";
    case SIGABRT: return "it crashed on a failed assertion or a call to abort";
    case SIGKILL: return "its process was killed, perhaps for want of memory";
    default:
      return formatted("it crashed with signal {} ({})", status.signal, ::strsignal(status.signal));
  }
}

}  // namespace

void Worker::start() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_system_error("cannot connect to a worker");
  }
  socket_ = Descriptor(ends[0]);
  const Descriptor theirs(ends[1]);
  shared_memory_ = Descriptor(::memfd_create("argand-values", MFD_CLOEXEC));
  if (!shared_memory_) throw_system_error("cannot create shared memory");
  process_.emplace(command_,
                   std::vector{theirs.get(), theirs.get(), STDERR_FILENO, shared_memory_.get()});
}

ExitStatus Worker::stop() {
  const ExitStatus status = process_->end();
  process_.reset();
  socket_ = Descriptor();
  shared_memory_ = Descriptor();
  loaded_.clear();
  return status;
}

std::string Worker::exchange(const Frame& request, Deadline& deadline) {
  if (!process_) start();
  std::optional<Frame> reply;
  try {
    if (send_frame(socket_.get(), request, &deadline))
      reply = receive_frame(socket_.get(), &deadline);
  } catch (...) {
    stop();
    throw;
  }
  if (!reply) throw Error(describe_end(stop()));
  if (reply->name == "reply") return std::move(reply->body);
  if (reply->name != "error") stop();
  throw Error(reply->body);
}

void Worker::release(std::uint64_t id) {
  const std::scoped_lock lock(released_mutex_);
  released_.push_back(id);
}

void Worker::Turn::load(std::uint64_t id, const Program& program, const Deadline& deadline) {
  if (worker_.loaded_.contains(id)) return;
  protocol::Load request{id, program};
  {
    const std::scoped_lock lock(worker_.released_mutex_);
    request.no_longer_needed.swap(worker_.released_);
  }
  for (const std::uint64_t old : request.no_longer_needed) worker_.loaded_.erase(old);
  call(request, deadline);
  worker_.loaded_.insert(id);
}

void Worker::Turn::read_shared_memory(std::size_t offset, std::span<std::byte> target) const {
  // Read, not mapped: no state of the worker's can then fault this process.
  while (!target.empty()) {
    const ssize_t count = ::pread(worker_.shared_memory_.get(), target.data(), target.size(),
                                  static_cast<off_t>(offset));
    if (count <= 0) throw Error("a worker returned too few values");
    offset += static_cast<std::size_t>(count);
    target = target.subspan(static_cast<std::size_t>(count));
  }
}

}  // namespace argand
