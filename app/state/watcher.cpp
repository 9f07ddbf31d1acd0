#include "state/watcher.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "state/workspace.hpp"

namespace argand {
namespace {

namespace fs = std::filesystem;

/// A network folder reports nothing, so frames that are drawn anyway also look, this often.
constexpr std::chrono::seconds unprompted_look_interval{1};
/// An editor may move the old file away just before it writes the new one.
constexpr std::chrono::milliseconds outside_save_time{40};

}  // namespace

void Watcher::update() {
  const std::vector<Document*> documents = workspace_.documents();
  std::vector<fs::path> files;
  for (const Document* document : documents) {
    if (!document->path().empty()) files.push_back(document->path());
  }
  const auto now = std::chrono::steady_clock::now();
  if (!has_news_.exchange(false) && files == files_ && now - last_look_ < unprompted_look_interval)
    return;
  last_look_ = now;
  files_ = std::move(files);
  // Anew each time, since a folder or a link may have been replaced.
  watch(files_);
  for (Document* document : documents) document->follow_file();
}

void Watcher::watch(const std::vector<fs::path>& files) {
  if (!thread_.joinable()) {
    if (files.empty()) return;
    events_ = Descriptor(::inotify_init1(IN_CLOEXEC | IN_NONBLOCK));
    stop_signal_ = Descriptor(::eventfd(0, EFD_CLOEXEC));
    if (!events_ || !stop_signal_) return;
    thread_ = std::jthread([this](const std::stop_token& stop) { listen(stop); });
  }
  const std::scoped_lock lock(mutex_);
  std::set<Place> places;
  std::error_code ignored;
  for (const fs::path& file : files) {
    // Folders are watched, because most editors save by renaming a new file over the old one.
    for (const fs::path& path : {fs::absolute(file, ignored), fs::canonical(file, ignored)}) {
      const int folder =
          ::inotify_add_watch(events_.get(), path.parent_path().c_str(),
                              IN_CLOSE_WRITE | IN_MOVE | IN_DELETE | IN_MOVE_SELF | IN_DELETE_SELF);
      if (folder >= 0) places.emplace(folder, path.filename().string());
    }
  }
  for (const Place& old : places_) {
    if (std::ranges::find(places, old.first, &Place::first) == places.end())
      ::inotify_rm_watch(events_.get(), old.first);
  }
  places_ = std::move(places);
}

/// Returns whether any of them may be about an open file.
bool Watcher::read_events() {
  std::array<char, 4096> block{};
  const ssize_t count = ::read(events_.get(), block.data(), block.size());
  const std::scoped_lock lock(mutex_);
  inotify_event event{};
  for (ssize_t at = 0; at < count; at += static_cast<ssize_t>(sizeof event + event.len)) {
    std::memcpy(&event, block.data() + at, sizeof event);
    if (event.len == 0 || places_.contains({event.wd, block.data() + at + sizeof event}))
      return true;
  }
  return false;
}

void Watcher::listen(const std::stop_token& stop) {
  const std::stop_callback on_stop(stop, [&] { ::eventfd_write(stop_signal_.get(), 1); });
  std::array<pollfd, 2> sources{{{events_.get(), POLLIN, 0}, {stop_signal_.get(), POLLIN, 0}}};
  while (!stop.stop_requested()) {
    if (::poll(sources.data(), sources.size(), -1) <= 0 || !read_events()) continue;
    std::this_thread::sleep_for(outside_save_time);
    has_news_ = true;
    wake_();
  }
}

}  // namespace argand
