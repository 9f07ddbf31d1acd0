#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "editor/code_editor.hpp"
#include "live/live_sketch.hpp"

namespace argand {

/// One open sketch: its text, where it is saved, and the settings that belong to it.
class Tab {
 public:
  Tab(int id, std::string name, std::string text, Runtime& runtime, const Wake& wake);

  int id() const { return id_; }
  const std::string& name() const { return name_; }
  /// Empty for an example or a new sketch.
  const std::filesystem::path& path() const { return path_; }
  void set_path(const std::filesystem::path& path);

  bool is_modified() const { return editor.text() != saved_text_; }
  /// Throws Error, and then nothing has changed.
  void save_as(const std::filesystem::path& path);

  /// Those of the newest text that compiled.
  const std::vector<Parameter>& parameters() const { return known_.parameters; }
  const std::optional<View>& stated_view() const { return known_.view; }
  Switches switches() const { return chosen_switches.value_or(known_.switches); }

  /// Passes the text on to be compiled, and takes in what has come back. Returns whether the front
  /// matter now states another view.
  bool update(Precision precision);

  editor::CodeEditor editor;
  LiveSketch live;
  /// What the user has set with the sliders and switches. Editing that line of the front matter
  /// takes the setting back.
  Arguments arguments;
  std::optional<Switches> chosen_switches;
  /// A kernel sketch's block sizes, by launch.
  decltype(KernelSettings::blocks) blocks;

 private:
  bool adopt_front_matter();
  void mark_diagnostics();

  int id_;
  std::string name_;
  std::filesystem::path path_;
  std::string saved_text_;
  Sketch known_;
  int known_compilations_ = 0;
  Diagnostics marked_;
};

}  // namespace argand
