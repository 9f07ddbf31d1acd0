#include "source/own_headers.hpp"

#include <algorithm>
#include <mutex>

#include "base/diagnostic.hpp"
#include "base/files.hpp"
#include "base/source_text.hpp"
#include "base/special_files.hpp"
#include "base/storage/digest.hpp"
#include "base/text.hpp"
#include "source/includes.hpp"

namespace argand {
namespace {

namespace fs = std::filesystem;

/// A header may be a generated table, so it gets more room than a sketch.
constexpr std::size_t max_header_bytes = 16 * max_source_bytes;
/// Folders that link to each other give one file any number of names.
constexpr std::size_t most_own_headers = 1024;
constexpr std::string_view decoded_tree_end = "/argand-decoded/";

/// Compilers take CRLF and Latin-1. NVRTC takes no byte-order mark, lone CR or DOS end mark.
bool compiler_misreads(std::string_view bytes) {
  for (auto at = bytes.find('\r'); at < bytes.size(); at = bytes.find('\r', at + 1)) {
    if (!bytes.substr(at).starts_with("\r\n")) return true;
  }
  return bytes.starts_with("\uFEFF") || bytes.find('\0') < bytes.size() || bytes.ends_with('\x1A');
}

/// Beside the file that includes it, and then in the sketch's folder. Empty if it is in neither.
fs::path find_own_header(std::string_view name, const fs::path& beside, const fs::path& folder) {
  for (const fs::path& path : {beside / name, folder / name}) {
    std::error_code ignored;
    if (fs::exists(path, ignored) && !fs::is_directory(path, ignored)) return path;
  }
  return {};
}

class HeaderSearch {
 public:
  explicit HeaderSearch(fs::path folder) : folder_(std::move(folder)) {}

  void scan(const std::string& file, std::string_view text, const fs::path& beside) {
    for (const IncludeDirective& include : include_directives(text)) {
      if (include.form != IncludeDirective::Form::quoted) continue;
      const fs::path path = find_own_header(include.name, beside, folder_);
      if (path.empty()) continue;
      try {
        require_regular_file(path);
      } catch (const Error& error) {
        throw SourceError(file, position_of(text, include.name_begin), error.what());
      }
      add(path);
    }
  }

  std::vector<OwnHeader> found() && { return std::move(found_); }

 private:
  void add(const fs::path& path) {
    const fs::path normal = fs::absolute(path).lexically_normal();
    if (found_.size() == most_own_headers) return;
    if (std::ranges::count(found_, normal, &OwnHeader::path) != 0) return;
    std::string bytes;
    try {
      bytes = read_file(path, max_header_bytes);
    } catch (const Error&) {
      return;
    }
    const std::string text = decode_text(bytes);
    found_.push_back({normal, text, compiler_misreads(bytes)});
    scan(normal, text, path.parent_path());
  }

  fs::path folder_;
  std::vector<OwnHeader> found_;
};

}  // namespace

std::vector<OwnHeader> own_headers(const std::string& file, std::string_view text,
                                   const fs::path& folder) {
  if (!contains(text, "include")) return {};
  HeaderSearch search(folder);
  search.scan(file, text, folder);
  return std::move(search).found();
}

fs::path folder_for_compiler(const std::vector<OwnHeader>& headers, const fs::path& folder,
                             std::string_view purpose) {
  if (std::ranges::none_of(headers, &OwnHeader::needs_copy)) return folder;
  static const ScratchFolder scratch;
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  // One tree for each set of files: a file that has gone is not found in it, and an edit keeps the
  // compiler's options, on which its precompiled header depends.
  std::string names(purpose);
  for (const OwnHeader& header : headers) names += header.path.native() + '\n';
  const fs::path tree = fs::absolute(scratch.path() / digest_of(names)).concat(decoded_tree_end);
  const fs::path twin = tree / fs::absolute(folder).lexically_normal().relative_path();
  // If these fail, the write names the cause.
  std::error_code ignored;
  fs::create_directories(twin, ignored);
  for (const OwnHeader& header : headers) {
    const fs::path copy = tree / header.path.relative_path();
    if (fs::exists(copy, ignored) && read_file(copy) == header.text) continue;
    fs::create_directories(copy.parent_path(), ignored);
    write_file_atomically(copy, header.text);
  }
  return twin;
}

fs::path path_for_user(std::string_view reported) {
  if (const std::size_t at = reported.find(decoded_tree_end); at != std::string_view::npos) {
    reported.remove_prefix(at + decoded_tree_end.size() - 1);
  }
  return fs::path(reported).lexically_normal();
}

}  // namespace argand
