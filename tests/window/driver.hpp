#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "base/descriptor.hpp"
#include "base/files.hpp"
#include "base/process.hpp"
#include "render/image.hpp"

namespace argand {

using Json = nlohmann::json;

/// Drives the real window as a user would, on an X server of its own, or on ARGAND_TEST_DISPLAY.
/// It waits on the state that `argand --json` prints, never on time.
class Window : public testing::Test {
 protected:
  using Condition = std::function<bool(const Json&)>;

  void SetUp() override;

  /// Returns once the first pictures are finished.
  void start(const Command& arguments = {});
  /// The same, but returns at once.
  void launch(const Command& arguments);

  /// Throws, with the last state, if the condition doesn't come to hold.
  void wait_until(const Condition& condition);
  /// The same, and until nothing is running any more.
  void settle(const Condition& condition);

  void xdotool(const Command& arguments);
  /// A place in a named control, from 0 to 1 each way.
  void point_at(const std::string& landmark, double x = 0.5, double y = 0.5);
  void click(const std::string& landmark, double x = 0.5, double y = 0.5);
  /// Clicks `control`, and waits until `landmark` is there and the pictures are finished.
  void show(const std::string& control, const std::string& landmark);
  /// Types one line over the current sketch, or in the editor of that name.
  void retype(const std::string& text, const std::string& editor = "editor");

  /// The pixels of a named control, from the screen.
  Image capture(const std::string& landmark) const;
  ExitStatus wait_for_exit() { return program_->wait(); }
  ExitStatus kill_program() { return program_->end(); }
  const std::string& display() const { return display_; }

  static Condition has_landmark(const std::string& name) {
    return [name](const Json& now) { return now["landmarks"].contains(name); };
  }
  static const Json& sketch_in(const Json& any, std::size_t index = 0) {
    return any.at("sketches").at(index);
  }

  bool is_first_start = false;  ///< Otherwise the user has chosen the playground before.
  Json state;
  ScratchFolder folder;

 private:
  std::string display_;
  std::optional<Process> server_;
  std::optional<Process> program_;
  Descriptor reports_;
  std::string unread_;
};

}  // namespace argand
