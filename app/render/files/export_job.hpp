#pragma once

#include <filesystem>
#include <memory>

#include "live/source.hpp"
#include "render/files/save_picture.hpp"
#include "session/run.hpp"

namespace argand {

enum class ExportFormat { png, npy };

/// What the window asks to have saved. It holds copies, so that editing can go on meanwhile.
struct ExportJob {
  ExportFormat format = ExportFormat::png;
  std::filesystem::path path;
  Source source;
  Arguments arguments;
  Grid grid;
  Colouring colouring = Colouring::contours;
  Margins margins;
  /// For a kernel sketch, whose output is saved at its own size.
  std::shared_ptr<const Run> kernel_run;
  std::size_t output = 0;
  int attempt = 0;  ///< Tells a second try from the first.

  bool operator==(const ExportJob&) const = default;
};

/// Throws Error or Cancelled.
void run_export_job(Runtime& runtime, const ExportJob& job, const SaveControl& control);

}  // namespace argand
