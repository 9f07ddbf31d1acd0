#include "base/child_monitor.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <fstream>
#include <limits>

#include "base/files.hpp"
#include "base/format.hpp"

namespace argand {
namespace {

constexpr int use_check_ms = 100;
/// After such a silence the cap on printing starts afresh, since a GPU worker serves many sketches.
constexpr double silence_seconds = 1;

std::atomic<bool> discards_printing = false;

}  // namespace

void discard_what_children_print() { discards_printing = true; }

bool is_discarding_what_children_print() { return discards_printing; }

ChildMonitor::ChildMonitor(pid_t child, Descriptor printed)
    : child_(child), printed_(std::move(printed)), finished_(::eventfd(0, EFD_CLOEXEC)) {
  if (!finished_) throw_system_error("cannot watch a worker");
  thread_ = std::thread([this] { watch(); });
}

ChildMonitor::~ChildMonitor() {
  ::eventfd_write(finished_.get(), 1);
  thread_.join();
}

void ChildMonitor::watch() {
  Stopwatch since_check;
  while (true) {
    std::array<pollfd, 2> watched{{{finished_.get(), POLLIN, 0}, {printed_.get(), POLLIN, 0}}};
    ::poll(watched.data(), watched.size(), use_check_ms);
    if (watched[1].revents != 0) relay();
    if (watched[0].revents != 0) return;
    if (since_check.milliseconds() < use_check_ms) continue;
    check_use();
    since_check = {};
  }
}

void ChildMonitor::relay() {
  // As large as a pipe, so that one read empties it.
  std::string text(std::size_t{1} << 16, '\0');
  const ssize_t count = ::read(printed_.get(), text.data(), text.size());
  if (count == 0) printed_ = Descriptor();
  if (count <= 0 || discards_printing) return;
  if (since_printing_.seconds() > silence_seconds) printed_bytes_ = 0;
  if (printed_bytes_ <= max_printed_bytes) {
    text.resize(std::min<std::size_t>(count, max_printed_bytes - printed_bytes_));
    text = without_controls_(text);
    printed_bytes_ += count;
    if (printed_bytes_ > max_printed_bytes) {
      text += formatted("\nargand: a sketch has printed {} MiB, and the rest is dropped\n",
                        max_printed_bytes >> 20);
    }
    write_all(STDERR_FILENO, text);
  }
  since_printing_ = {};
}

void ChildMonitor::check_use() const {
  rlimit own{};
  rlimit cap{};
  ::getrlimit(RLIMIT_RSS, &own);
  if (::prlimit(child_, RLIMIT_RSS, nullptr, &cap) != 0 || cap.rlim_cur == own.rlim_cur) return;
  std::size_t kibibytes = 0;
  long threads = 0;
  std::ifstream status(formatted("/proc/{}/status", child_));
  for (std::string name; status >> name;) {
    if (std::size_t part = 0; (name == "VmRSS:" || name == "VmPTE:") && status >> part) {
      kibibytes += part;
    }
    if (name == "Threads:") status >> threads;
    status.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  }
  if (kibibytes <= cap.rlim_cur / 1024 && threads <= max_threads) return;
  ::kill(-child_, SIGKILL);
  const std::string passed = threads > max_threads
                                 ? formatted("{} threads", max_threads)
                                 : formatted("{} MiB (ARGAND_MEMORY_MIB)", cap.rlim_cur >> 20);
  write_all(STDERR_FILENO, formatted("argand: a sketch passed its cap of {}\n", passed));
}

}  // namespace argand
