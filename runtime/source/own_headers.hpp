#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace argand {

/// A file of the user's that `#include "..."` names.
struct OwnHeader {
  std::filesystem::path path;  ///< Absolute and lexically normal.
  std::string text;            ///< Decoded.
  bool needs_copy = false;     ///< A compiler would misread the file's own bytes.
};

/// Those that `text` includes, directly or not, and under any `#if`. One that can't be read is left
/// for the compiler to report. Throws SourceError for a pipe or a device, which would hold it up.
std::vector<OwnHeader> own_headers(const std::string& file, std::string_view text,
                                   const std::filesystem::path& folder);

/// Where a compiler should look for them: `folder` itself, or, if one needs a copy, its twin in a
/// tree of copies of their `text`. Each `purpose` has a tree of its own. Throws Error.
std::filesystem::path folder_for_compiler(const std::vector<OwnHeader>& headers,
                                          const std::filesystem::path& folder,
                                          std::string_view purpose = {});

/// The user's own file, lexically normal, for a name in a compiler's message.
std::filesystem::path path_for_user(std::string_view reported);

}  // namespace argand
