#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "base/lane.hpp"
#include "base/storage/stored_file.hpp"

namespace argand {

/// A StoredFile whose changes never make the caller wait. For what can be lost without harm: a
/// change that can't be written is tried again with the next, and is not reported.
class BackgroundFile {
 public:
  using Change = std::function<void(StoredValues&)>;

  explicit BackgroundFile(StoredFile file) : file_(std::move(file)) {}
  BackgroundFile(const BackgroundFile&) = delete;
  BackgroundFile& operator=(const BackgroundFile&) = delete;
  /// Writes what is still to be written.
  ~BackgroundFile();

  /// With the changes that are waiting.
  StoredValues read() const;
  /// Making the change twice must do no more than making it once.
  void change(Change change);

 private:
  std::vector<Change> waiting() const;
  void write();

  StoredFile file_;
  mutable std::mutex mutex_;
  std::vector<Change> waiting_;
  std::optional<Lane> lane_;
};

}  // namespace argand
