#include "base/draft_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <atomic>
#include <cerrno>

#include "base/files.hpp"
#include "base/format.hpp"

namespace argand {
namespace {

/// The file to replace so that links to it stay links. It need not exist yet.
std::filesystem::path end_of_links(std::filesystem::path path, std::string_view failure) {
  constexpr int max_links = 40;
  for (int followed = 0; followed <= max_links; ++followed) {
    std::error_code not_a_link;
    const std::filesystem::path next = std::filesystem::read_symlink(path, not_a_link);
    if (not_a_link) return path;
    path = path.parent_path() / next;
  }
  errno = ELOOP;
  throw_system_error(failure);
}

}  // namespace

DraftFile::DraftFile(const std::filesystem::path& path)
    : failure_("cannot write " + path.string()) {
  struct stat existing{};
  const bool exists = ::stat(path.c_str(), &existing) == 0;
  if (exists && (!S_ISREG(existing.st_mode) || existing.st_nlink == 0)) {
    // A device, a pipe or a file with no name, as /dev/stdout may be, can only be written to.
    file_ = Descriptor(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!file_) throw_system_error(failure_);
    return;
  }

  // A rename would replace even a file that is protected from writing.
  if (exists && ::access(path.c_str(), W_OK) != 0) throw_system_error(failure_);

  static std::atomic<unsigned> serial;
  target_ = end_of_links(path, failure_);
  draft_ = formatted("{}.{}-{}.part", target_.string(), ::getpid(), serial++);
  // Where the file system allows, the draft has no name, so that even a kill leaves nothing.
  if (::access("/proc/self/fd", X_OK) == 0) {
    const std::filesystem::path folder = target_.has_parent_path() ? target_.parent_path() : ".";
    file_ = Descriptor(::open(folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666));
  }
  if (!file_) {
    file_ = Descriptor(::open(draft_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (!file_) throw_system_error(failure_);
    has_name_ = true;
  }
  if (exists) ::fchmod(file_.get(), existing.st_mode);
}

DraftFile::~DraftFile() {
  if (has_name_) ::unlink(draft_.c_str());
}

void DraftFile::write(std::string_view bytes) {
  if (!write_all(file_.get(), bytes)) throw_system_error(failure_);
}

void DraftFile::commit() {
  if (target_.empty()) return;
  if (::fsync(file_.get()) != 0) throw_system_error(failure_);
  if (!has_name_) {
    const std::string own = formatted("/proc/self/fd/{}", file_.get());
    ::unlink(draft_.c_str());
    if (::linkat(AT_FDCWD, own.c_str(), AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) != 0)
      throw_system_error(failure_);
    has_name_ = true;
  }
  if (::rename(draft_.c_str(), target_.c_str()) != 0) throw_system_error(failure_);
  has_name_ = false;
}

}  // namespace argand
