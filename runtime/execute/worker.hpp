#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "execute/channel.hpp"
#include "execute/protocol.hpp"
#include "execute/wire.hpp"
#include "support/descriptor.hpp"
#include "support/fair_mutex.hpp"
#include "support/process.hpp"

namespace argand {

/// A worker process, seen from the program. It starts on the first request, and again on the one
/// after a crash, a time-out or a CUDA fault.
class Worker {
 public:
  explicit Worker(Command command) : command_(std::move(command)) {}

  /// One thread's exclusive use of the worker.
  class Turn {
   public:
    explicit Turn(Worker& worker) : worker_(worker), lock_(worker.mutex_) {}

    /// Throws Error, TimedOut or Cancelled.
    template <class Request>
    Request::Reply call(const Request& request, Deadline deadline) {
      return wire::decode<typename Request::Reply>(
          worker_.exchange({std::string(Request::name), wire::encode(request)}, deadline));
    }

    /// Sends the program, unless this process has it already.
    void load(std::uint64_t id, const Program& program, const Deadline& deadline);

    void read_shared_memory(std::size_t offset, std::span<std::byte> target) const;

   private:
    Worker& worker_;
    std::unique_lock<FairMutex> lock_;
  };

  Turn turn() { return Turn(*this); }

  /// Lets the worker drop a program. Never waits for a turn.
  void release(std::uint64_t id);

 private:
  void start();
  ExitStatus stop();
  std::string exchange(const Frame& request, Deadline& deadline);

  Command command_;
  FairMutex mutex_;
  std::optional<Process> process_;
  Descriptor socket_;
  Descriptor shared_memory_;
  std::set<std::uint64_t> loaded_;

  std::mutex released_mutex_;
  std::vector<std::uint64_t> released_;
};

}  // namespace argand
