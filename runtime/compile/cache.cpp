#include "compile/cache.hpp"

#include <algorithm>
#include <atomic>
#include <vector>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/installation.hpp"
#include "base/processor.hpp"
#include "base/storage/digest.hpp"

namespace argand::cache {
namespace {

namespace fs = std::filesystem;

/// Room for about ten precompiled headers of the heaviest kind.
constexpr std::uintmax_t max_bytes = std::uintmax_t{1} << 30;

std::string headers_fingerprint() {
  std::string listing;
  for (const fs::path& root : {installation().library_include(), installation().prelude()}) {
    std::error_code ignored;
    for (const auto& entry : fs::recursive_directory_iterator(root, ignored)) {
      listing += formatted("{} {}\n", entry.path().string(),
                           entry.last_write_time(ignored).time_since_epoch().count());
    }
  }
  // Sketches are built for this processor, and a home folder may be shared between machines.
  return digest_of(listing + processor_fact("flags"));
}

fs::path folder() { return installation().cache / "builds"; }

}  // namespace

std::string key(std::string_view inputs) {
  static const std::string fingerprint = headers_fingerprint();
  return digest_of(std::string(inputs).append(fingerprint));
}

fs::path use(const std::string& name) {
  std::error_code ignored;
  fs::create_directories(folder(), ignored);
  fs::last_write_time(folder() / name, fs::file_time_type::clock::now(), ignored);
  return folder() / name;
}

std::optional<std::string> read(const std::string& key) {
  try {
    // Each entry starts with the digest of the rest.
    const std::string stored = read_file(use(key), max_bytes);
    std::string contents = stored.substr(std::min(key.size(), stored.size()));
    if (stored.starts_with(digest_of(contents))) return contents;
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a miss
  }
  return std::nullopt;
}

void write(const std::string& key, std::string_view contents) {
  constexpr unsigned writes_between_trims = 100;
  static std::atomic<unsigned> writes;
  if (writes++ % writes_between_trims == 0) trim();
  try {
    write_file_atomically(use(key), digest_of(contents).append(contents));
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): it will be built again
  }
}

void trim() {
  struct Entry {
    fs::file_time_type used;
    std::uintmax_t bytes;
    fs::path path;
  };
  std::vector<Entry> entries;
  std::error_code failure;
  for (const auto& file : fs::directory_iterator(folder(), failure)) {
    const std::uintmax_t bytes = file.file_size(failure);
    if (!failure) entries.push_back({file.last_write_time(failure), bytes, file.path()});
  }
  std::ranges::sort(entries, std::greater(), &Entry::used);
  std::uintmax_t total = 0;
  for (const Entry& entry : entries) {
    total += entry.bytes;
    if (total > max_bytes) fs::remove(entry.path, failure);
  }
}

}  // namespace argand::cache
