#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/storage/owned_file.hpp"
#include "live/task.hpp"
#include "state/autosave_holds.hpp"
#include "state/autosave_record.hpp"

namespace argand {

/// Keeps a copy of the window's texts, which the next start brings back unless this window closes
/// normally. It never writes to the user's own files.
class Autosave {
 public:
  enum class Restore { every_tab, unsaved_text };

  Autosave(Workspace& workspace, Wake wake);
  Autosave(const Autosave&) = delete;
  Autosave& operator=(const Autosave&) = delete;
  /// Without `finish`, it leaves the newest texts behind.
  ~Autosave();

  /// Call once, when the first sketches are open. Brings back what dead windows have left.
  void restore(Restore what);
  /// Call on every frame, before the workspace's own update.
  void update();
  /// Call once every text has been saved or given up.
  void finish();

 private:
  /// A dead window's file, and what is to stay in it once its texts are safe in this one's.
  struct Legacy {
    OwnedFile file;
    AutosaveRecord record;
  };

  void adopt_legacies();
  void restore_legacies(Restore what);
  AutosaveRecord snapshot();
  void keep_trying(const AutosaveRecord& record, const std::stop_token& stop);
  /// Returns what went wrong, if anything.
  std::string write(const AutosaveRecord& record);

  Workspace& workspace_;
  Wake wake_;
  Holds holds_;
  bool has_started_ = false;
  std::vector<KeptTab> playground_;  ///< Remembered, because a lesson puts it out of sight.
  std::optional<AutosaveRecord> submitted_;

  // The lane's, while there is one.
  std::vector<Legacy> legacies_;
  std::optional<OwnedFile> file_;
  std::chrono::steady_clock::time_point last_write_;

  std::mutex mutex_;
  std::string problem_;
  std::optional<Lane> lane_;
};

}  // namespace argand
