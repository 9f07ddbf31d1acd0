#pragma once

#include <span>

#include "source/sketch.hpp"

namespace argand::cli {

/// A file that a command reads or writes.
struct FileUse {
  std::filesystem::path path;
  std::string what;    ///< Such as "--png" or "the sketch".
  std::string buffer;  ///< If it holds one.
};

/// The sketch itself, and the headers, original and data files that it names.
std::vector<FileUse> files_of(const Sketch& sketch);

/// Throws UsageError if an output would replace an input or another output, by any name or link. A
/// buffer may go back to its own file.
void refuse_overwriting(std::span<const FileUse> outputs, std::span<const FileUse> inputs);

}  // namespace argand::cli
