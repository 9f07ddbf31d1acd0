#include "compile/original/source_copy.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/format.hpp"
#include "source/fixed_form.hpp"
#include "source/own_headers.hpp"

namespace argand {
namespace {

namespace fs = std::filesystem;

/// Whether an `#include`, a command line and a compiler's log can all hold it as it is.
bool is_safe_file_name(const std::string& name) {
  return name.find_first_of("\"\\\n:?") == std::string::npos && name.find_first_of("-@") != 0 &&
         !name.starts_with("argand");
}

/// GCC takes a byte-order mark and lone CRs. A needless copy would defeat `#pragma once` in a
/// header that the flags lead to as well.
bool gcc_misreads(const OwnHeader& header) {
  using namespace std::string_view_literals;
  return header.needs_copy && read_file(header.path).find_first_of("\0\x1A"sv) != std::string::npos;
}

}  // namespace

SourceCopy::SourceCopy(const Original& original)
    : original_(original), folder_(root()), include_folder_(original.folder()) {
  // As deep as the original lies, so that `#include "../a.h"` finds no stranger's file in /tmp.
  for ([[maybe_unused]] const fs::path& step : original.folder()) folder_ /= "in";
  std::error_code failure;
  fs::create_directories(folder_, failure);
  if (failure) throw Error(formatted("cannot make {}: {}", folder_.string(), failure.message()));
  const fs::path file = original.file;
  name_ = file.filename();
  if (!is_safe_file_name(name_)) name_ = "argand-source" + file.extension().string();
  write_file_atomically(
      folder_ / name_,
      (has_fixed_form(original) ? with_one_byte_a_column(original.text) : original.text) + "\n");
  // gfortran itself copes with UTF-16 in an included file.
  if (original.is_fortran()) return;
  const std::vector<OwnHeader> headers = own_headers(original.file, original.text, include_folder_);
  if (std::ranges::any_of(headers, gcc_misreads)) {
    include_folder_ = folder_for_compiler(headers, include_folder_);
  }
}

std::string SourceCopy::users_file(const std::string& logged) const {
  const fs::path path = path_for_user(logged);
  if (path == name_) return original_.file;
  // gfortran names an included file as the text does. <command-line> is no file.
  const bool is_beside = path.is_relative() && !logged.starts_with('<');
  return is_beside ? fs::path(original_.file).parent_path() / path : path;
}

}  // namespace argand
