#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "live/live_studies.hpp"
#include "state/examples.hpp"
#include "state/tab.hpp"

namespace argand {

constexpr std::size_t max_open_sketches = 4;

/// The panel under the plots.
enum class Detail { errors, compare, probe, machine_code };

/// Which two things the error map compares. Both are the current sketch's, unless `other_tab` is
/// set.
struct ErrorChoice {
  Opinion of = Opinion::value;
  Opinion against = Opinion::truth;  ///< The host stands in if there is no truth.
  int other_tab = 0;                 ///< The id of a tab whose result to measure against, or 0.

  bool operator==(const ErrorChoice&) const = default;
};

/// What the user has chosen to see. Panels change these freely; `Workspace::update` acts on them.
struct Choices {
  Precision precision = Precision::float32;
  Grid grid;  ///< The view, at the size of one plot.
  Opinion reference_plot = Opinion::host;
  bool show_error_map = true;
  ErrorChoice error;
  Measure measure = Measure::normwise;
  Detail detail = Detail::errors;
  bool show_detail = true;
  std::optional<Point> probe;
};

/// The window's state. It is used from the window's thread alone, and never blocks it.
class Workspace {
 public:
  Workspace(const RuntimeOptions& options, Wake wake);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  /// Brings the background work into line with the text and the choices. Call on every frame.
  void update();
  bool busy() const;

  /// Never empty, once a sketch has been opened.
  const std::vector<std::unique_ptr<Tab>>& tabs() const { return tabs_; }
  Tab& current() const;
  Tab* find_tab(int id) const;
  void select(const Tab& tab) { current_id_ = tab.id(); }

  // These throw Error, and then nothing has changed.
  void open_file(const std::filesystem::path& path);
  /// Takes the place of examples that haven't been edited.
  void open_example(const Example& example);
  /// Beside what is open.
  void add_example(const std::filesystem::path& file);
  void add_tab(std::string name, std::string text);
  void add_new_sketch();

  void close(const Tab& tab);

  /// In every open sketch that has a parameter of that name and type.
  void set_argument(const Parameter& parameter, Point value);
  void reset_view();
  void show_whole_range(bool whole_range);
  /// Probes the point, and brings it into view.
  void jump_to(Point z);
  void start_hunt();

  const LiveStudies& studies() const { return studies_; }
  /// The error map that `choices.error` asks for.
  const ErrorTask& chosen_errors() const;
  /// The tab that supplies this one's truth, or null.
  const Tab* truth_tab(const Tab& tab) const;
  /// That of the current sketch, which a fixed type decides.
  Precision shown_precision() const;
  Subject subject_of(const Tab& tab) const;

  Choices choices;
  std::string notice;  ///< A failed action's message, until the user dismisses it.

 private:
  static void require_room(std::size_t count);
  void remove(const Tab& tab);
  SharedBuild truth_of(const Tab& tab) const;
  void update_errors();
  void update_details();

  Runtime runtime_;
  Wake wake_;
  std::vector<std::unique_ptr<Tab>> tabs_;
  /// Closed tabs wait here for their work to stop.
  std::vector<std::unique_ptr<Tab>> closing_;
  int current_id_ = 0;
  int last_id_ = 0;
  View plane_view_;  ///< To come back to from the whole range.
  LiveStudies studies_;
};

}  // namespace argand
