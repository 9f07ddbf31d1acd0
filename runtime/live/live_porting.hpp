#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "live/source.hpp"
#include "live/task.hpp"
#include "tools/layout/layout.hpp"
#include "tools/port/port.hpp"
#include "tools/project/export.hpp"

namespace argand {

struct PortRequest {
  Source source;
  Arguments arguments;
  std::optional<double> max_ulp;

  bool operator==(const PortRequest&) const = default;
};

struct LivePort : PortReport {
  PortRequest request;
};

struct ExportRequest {
  Source source;
  JobSettings settings;
  std::filesystem::path folder;
  int attempt = 0;  ///< Tells a second try from the first.

  bool operator==(const ExportRequest&) const = default;
};

/// The background work of porting: the stages, the layouts and the export.
class LivePorting {
  // Before the tasks, whose threads use them.
  mutable std::mutex mutex_;
  std::string progress_;

 public:
  LivePorting(Runtime& runtime, const Wake& wake);

  bool busy() const { return stages.busy() || layouts.busy() || exports.busy(); }
  /// What `stages` is doing.
  std::string progress() const;

  Task<PortRequest, LivePort> stages;
  Task<Precision, LayoutReport> layouts;
  Task<ExportRequest, ExportReport> exports;
};

}  // namespace argand
