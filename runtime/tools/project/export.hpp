#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "check/verdict.hpp"
#include "session/kernel_planning.hpp"
#include "session/runtime.hpp"

namespace argand {

struct ExportOptions {
  std::filesystem::path folder;  ///< Must be empty, or not exist yet.
  Precision precision = Precision::float32;
  JobSettings settings;  ///< A map sketch takes only its `arguments`.
  /// For a kernel sketch: a file whose `reference` replaces the sketch's.
  std::filesystem::path host_file;
  /// What the test allows, where the default doesn't suit.
  std::optional<double> max_ulp;
  /// Leaves out the hard places beyond the view, at which a map is also held to its original.
  bool view_only = false;
};

struct ExportReport {
  std::filesystem::path folder;
  std::vector<std::string> files;  ///< Relative to the folder.
  std::string reference;           ///< What the test compares with, in a few words.
  std::string build_command;       ///< One nvcc line, to run in the folder.
  Verdict verdict;                 ///< What the test says of the sketch as it runs here.
  std::vector<std::string> notes;  ///< What the user should know, a sentence each.
};

/// Writes a map or kernel sketch as a standalone CMake project, whole or not at all. It needs no
/// GPU, and takes a few seconds. Throws SourceError, Error or Cancelled.
ExportReport export_project(Runtime& runtime, const Sketch& sketch, const ExportOptions& options,
                            const std::stop_token& stop = {});

}  // namespace argand
