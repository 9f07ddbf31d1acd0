#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "state/tab.hpp"

namespace argand {

constexpr std::size_t max_open_sketches = 4;

/// The open sketches, in order. Never empty, once one has been opened.
class Tabs {
 public:
  Tabs(Runtime& runtime, Wake wake) : runtime_(runtime), wake_(std::move(wake)) {}

  auto begin() const { return open_.begin(); }
  auto end() const { return open_.end(); }
  std::size_t size() const { return open_.size(); }
  Tab& at(std::size_t index) const { return *open_.at(index); }
  Tab& current() const;
  Tab* find(int id) const;
  void select(const Tab& tab) { current_id_ = tab.id(); }

  // The new tab becomes the current one. These throw Error, and then nothing has changed.
  Tab& add(std::string name, std::string text);
  Tab& add_example(const std::filesystem::path& file);
  void add_new_sketch();
  void add_copy(const Tab& tab);
  /// Closes the spare tabs, and returns how many sketches then fit. Throws Error if none would.
  std::size_t make_room();
  /// A new sketch takes the place of the last one.
  void close(const Tab& tab);

  /// Puts them all out of sight. Add a tab before anything else is called.
  void set_aside();
  /// Closes what has been opened since.
  void bring_back();

  /// In every sketch that has a parameter of that name and type.
  void set_argument(const Parameter& parameter, Point value) const;
  /// Frees the closed tabs whose work has stopped.
  void release_closed();
  /// Tells the work of every tab to stop, and doesn't wait.
  void shut_down();

 private:
  void remove(const Tab& tab);

  Runtime& runtime_;
  Wake wake_;
  std::vector<std::unique_ptr<Tab>> open_;
  std::vector<std::unique_ptr<Tab>> closing_;
  std::vector<std::unique_ptr<Tab>> aside_;
  int current_id_ = 0;
  int current_id_aside_ = 0;
  int last_id_ = 0;
};

}  // namespace argand
