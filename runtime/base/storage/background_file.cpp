#include "base/storage/background_file.hpp"

#include <exception>
#include <utility>

namespace argand {

BackgroundFile::~BackgroundFile() {
  lane_.reset();
  write();
}

std::vector<BackgroundFile::Change> BackgroundFile::waiting() const {
  const std::scoped_lock lock(mutex_);
  return waiting_;
}

StoredValues BackgroundFile::read() const {
  const std::vector<Change> changes = waiting();
  StoredValues values = file_.read().values;
  for (const Change& change : changes) change(values);
  return values;
}

void BackgroundFile::change(Change change) {
  const std::scoped_lock lock(mutex_);
  waiting_.push_back(std::move(change));
  if (!lane_) lane_.emplace();
  lane_->submit([this](const std::stop_token&) { write(); });
}

void BackgroundFile::write() {
  try {
    const std::vector<Change> changes = waiting();
    if (changes.empty()) return;
    file_.update([&](StoredValues& values) {
      for (const Change& change : changes) change(values);
    });
    const std::scoped_lock lock(mutex_);
    waiting_.erase(waiting_.begin(), waiting_.begin() + std::ssize(changes));
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the changes go on waiting
  }
}

}  // namespace argand
