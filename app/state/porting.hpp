#pragma once

#include <filesystem>

#include "live/live_porting.hpp"
#include "state/choices.hpp"
#include "state/tabs.hpp"

namespace argand {

/// Asks for the current sketch's port stages, the layouts and the export, while each is shown.
class Porting {
 public:
  Porting(const Tabs& tabs, Choices& choices, Runtime& runtime, const Wake& wake)
      : tabs_(tabs), choices_(choices), tasks_(runtime, wake) {}

  const LivePorting& tasks() const { return tasks_; }
  /// What the stages should be of.
  PortRequest request() const;
  /// Starts to write the current sketch as a project.
  void export_to(const std::filesystem::path& folder);
  void update(int device_changes);
  /// Tells the work to stop, and doesn't wait.
  void shut_down();

 private:
  const Tabs& tabs_;
  Choices& choices_;
  int device_changes_ = 0;
  int exports_ = 0;
  LivePorting tasks_;
};

}  // namespace argand
