#pragma once

#include <map>
#include <string>

#include "base/storage/background_file.hpp"

namespace argand {

class Tabs;

/// Remembers the sketches that took a worker down, so that a start doesn't run them. They are known
/// by their text: one that has been mended elsewhere runs.
class Holds {
 public:
  Holds();

  void add(const std::string& digest, const std::string& reason);
  /// Makes those that are open wait for a click.
  void apply(const Tabs& tabs);
  /// Call on every frame. Notes new failures, and forgets one that the user has chosen to run.
  void follow(const Tabs& tabs);

 private:
  BackgroundFile file_;
  std::map<int, std::string> held_;    ///< The digest that each waiting tab had, by its id.
  std::map<int, std::string> failed_;  ///< The text with which each tab last failed.
};

}  // namespace argand
