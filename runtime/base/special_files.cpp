#include "base/special_files.hpp"

#include <fcntl.h>
#include <poll.h>

#include <array>
#include <cerrno>
#include <map>
#include <mutex>

#include "base/descriptor.hpp"
#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/stopwatch.hpp"

namespace argand {
namespace {

std::string drain_pipe(const std::filesystem::path& path, std::size_t max_bytes,
                       PipePatience patience) {
  constexpr int poll_ms = 20;
  const std::string failure = "cannot read " + path.string();
  const Descriptor source(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  if (!source) throw_system_error(failure);
  std::string contents;
  std::array<char, 1 << 16> block{};
  for (Stopwatch silence;;) {
    pollfd watched{source.get(), POLLIN, 0};
    ::poll(&watched, 1, poll_ms);
    const ssize_t count = ::read(source.get(), block.data(), block.size());
    if (count > 0) {
      contents.append(block.data(), static_cast<std::size_t>(count));
      if (contents.size() > max_bytes) {
        throw Error(formatted("{}: the pipe's output is over the limit of {:.4g} MiB", failure,
                              static_cast<double>(max_bytes) / (1 << 20)));
      }
      silence = {};
    } else if (count == 0) {
      // There is no writer: it has finished, or it has yet to come.
      if (!contents.empty()) return contents;
      if ((watched.revents & POLLHUP) != 0 || silence.seconds() > patience.for_writer) {
        throw Error(failure + ": it is a pipe, and nothing was written to it");
      }
    } else if (errno != EAGAIN && errno != EINTR) {
      throw_system_error(failure);
    } else if (silence.seconds() > patience.for_data) {
      throw Error(formatted("{}: the pipe has been silent for {:g} s. Save its output to a file.",
                            failure, patience.for_data));
    }
  }
}

}  // namespace

void require_regular_file(const std::filesystem::path& path) {
  using enum std::filesystem::file_type;
  std::error_code ignored;
  std::string_view kind;
  switch (std::filesystem::status(path, ignored).type()) {
    case directory: kind = "folder"; break;
    case fifo: kind = "pipe"; break;
    case socket: kind = "socket"; break;
    case block:
    case character: kind = "device"; break;
    default: return;
  }
  throw Error(formatted("cannot read {}: it is a {}, not a file", path.string(), kind));
}

std::string read_file_or_pipe(const std::filesystem::path& path, std::size_t max_bytes,
                              PipePatience patience) {
  std::error_code ignored;
  if (!std::filesystem::is_fifo(path, ignored)) return read_file(path, max_bytes);
  static std::mutex mutex;
  static std::map<std::filesystem::path, std::string> drained;
  const std::scoped_lock lock(mutex);
  if (!drained.contains(path)) drained.emplace(path, drain_pipe(path, max_bytes, patience));
  return drained.at(path);
}

}  // namespace argand
