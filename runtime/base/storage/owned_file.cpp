#include "base/storage/owned_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <functional>
#include <utility>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/format.hpp"

namespace argand {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> files_in_folder(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code failure;
  for (fs::directory_iterator each(folder, failure), end; each != end; each.increment(failure))
    files.push_back(each->path());
  return files;
}

}  // namespace

OwnedFile::OwnedFile(fs::path path, int version) : StoredFile(std::move(path), version) {}

fs::path OwnedFile::lock_path() const { return fs::path(path()).replace_extension(".lock"); }

bool OwnedFile::lock() {
  lock_ = Descriptor(::open(lock_path().c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  // A file system that has no locks goes without.
  return lock_ && (::flock(lock_.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK);
}

OwnedFile OwnedFile::create(const fs::path& folder, int version) {
  std::error_code failure;
  // These are copies of the user's files, which may be private.
  if (fs::create_directories(folder, failure)) ::chmod(folder.c_str(), S_IRWXU);
  if (failure) throw Error(formatted("cannot create {}: {}", folder.string(), failure.message()));
  const std::chrono::nanoseconds now = std::chrono::system_clock::now().time_since_epoch();
  OwnedFile file(folder / formatted("{}-{}.toml", now.count(), ::getpid()), version);
  if (!file.lock()) throw_system_error("cannot write in " + folder.string());
  return file;
}

std::vector<OwnedFile> OwnedFile::adopt_abandoned(const fs::path& folder, int version) {
  std::vector<OwnedFile> adopted;
  std::error_code ignored;
  for (const fs::path& path : files_in_folder(folder)) {
    // A second extension marks one that has been set aside.
    if (path.extension() != ".toml" || path.stem().has_extension()) continue;
    OwnedFile file(path, version);
    // Where no lock can be made, as on a full disk, the text is still worth having.
    if (!file.lock() && file.lock_) continue;
    if (fs::exists(path, ignored)) {
      adopted.push_back(std::move(file));
    } else {
      file.remove();
    }
  }
  std::ranges::sort(adopted, std::greater(), [&](const OwnedFile& file) {
    return fs::last_write_time(file.path(), ignored);
  });
  return adopted;
}

void OwnedFile::remove() const {
  std::error_code ignored;
  // With the drafts of any write that was cut short.
  for (const fs::path& each : files_in_folder(path().parent_path())) {
    if (each.native().starts_with(path().native())) fs::remove(each, ignored);
  }
  fs::remove(lock_path(), ignored);
}

fs::path OwnedFile::set_aside() const {
  fs::path aside = spare_path("set-aside", ".toml");
  std::error_code failure;
  fs::rename(path(), aside, failure);
  if (failure) return path();
  fs::remove(lock_path(), failure);
  return aside;
}

}  // namespace argand
