#include "base/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <ctime>
#include <mutex>
#include <system_error>

#include "base/descriptor.hpp"
#include "base/draft_file.hpp"
#include "base/errors.hpp"
#include "base/format.hpp"
#include "base/special_files.hpp"
#include "base/unavailable.hpp"

namespace argand {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view scratch_prefix = "argand-scratch-";

Descriptor open_scratch_folder(const fs::path& path) {
  return Descriptor(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

/// Not by flock(), which whoever uses the folder may want for itself.
void mark_scratch_in_use(const Descriptor& folder) {
  struct flock lock{.l_type = F_RDLCK};
  ::fcntl(folder.get(), F_OFD_SETLK, &lock);
}

bool is_scratch_in_use(const Descriptor& folder) {
  struct flock lock{.l_type = F_WRLCK};
  return ::fcntl(folder.get(), F_OFD_GETLK, &lock) != 0 || lock.l_type != F_UNLCK;
}

void remove_abandoned_scratch(const fs::path& parent) {
  // A new folder is not locked for its first moment.
  constexpr std::time_t least_age_seconds = 60;
  std::error_code failure;
  for (fs::directory_iterator each(parent, failure), end; each != end; each.increment(failure)) {
    if (!each->path().filename().native().starts_with(scratch_prefix)) continue;
    const Descriptor folder = open_scratch_folder(each->path());
    struct stat status{};
    if (folder && ::fstat(folder.get(), &status) == 0 && status.st_uid == ::geteuid() &&
        std::time(nullptr) - status.st_mtime > least_age_seconds && !is_scratch_in_use(folder)) {
      std::error_code ignored;
      fs::remove_all(each->path(), ignored);
    }
  }
}

}  // namespace

void throw_system_error(std::string_view what) {
  throw Error(formatted("{}: {}", what, std::generic_category().message(errno)));
}

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  require_regular_file(path);
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  if (!file) throw_system_error("cannot read " + path.string());
  const auto check_length = [&](std::size_t length) {
    if (length <= max_bytes) return;
    throw Error(formatted("{} is over the limit of {:.4g} MiB", path.string(),
                          static_cast<double>(max_bytes) / (1 << 20)));
  };
  struct stat status{};
  if (::fstat(file.get(), &status) == 0) check_length(static_cast<std::size_t>(status.st_size));
  std::string contents;
  std::array<char, 1 << 16> block{};
  while (const ssize_t count = ::read(file.get(), block.data(), block.size())) {
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw_system_error("cannot read " + path.string());
    contents.append(block.data(), static_cast<std::size_t>(count));
    check_length(contents.size());  // It may be growing.
  }
  return contents;
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

void write_file_atomically(const fs::path& path, std::string_view contents) {
  DraftFile file(path);
  file.write(contents);
  file.commit();
}

void blame_a_full_disk() {
  constexpr std::uintmax_t least_free_bytes = 16 << 20;
  std::error_code failure;
  const std::filesystem::path folder = std::filesystem::temp_directory_path(failure);
  if (std::filesystem::space(folder, failure).available >= least_free_bytes) return;
  throw Unavailable(
      formatted("No space left on device: the disk that holds {} is full. Make room, "
                "or set TMPDIR to another.",
                folder.string()));
}

ScratchFolder::ScratchFolder() {
  std::error_code missing;
  fs::path parent = fs::temp_directory_path(missing);
  if (missing) parent = "/tmp";
  static std::once_flag swept;
  std::call_once(swept, remove_abandoned_scratch, parent);
  std::string name = parent / formatted("{}XXXXXX", scratch_prefix);
  if (::mkdtemp(name.data()) == nullptr) throw_system_error("cannot create " + name);
  path_ = name;
  lock_ = open_scratch_folder(path_);
  mark_scratch_in_use(lock_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path ScratchFolder::write(std::string_view name, std::string_view contents) const {
  fs::path file_path = path_ / name;
  const Descriptor file(::open(file_path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file || !write_all(file.get(), contents)) {
    throw_system_error("cannot write " + file_path.string());
  }
  return file_path;
}

}  // namespace argand
