#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "live/live_device.hpp"
#include "live/live_porting.hpp"
#include "live/live_studies.hpp"
#include "render/look.hpp"
#include "render/scene/live_sphere.hpp"
#include "state/examples.hpp"
#include "state/tab.hpp"

namespace argand {

constexpr std::size_t max_open_sketches = 4;

/// The panel under the plots.
enum class Detail { errors, compare, probe, machine_code, port, contour };

/// Which two things the error map compares. Both are the current sketch's, unless `other_tab` is
/// set.
struct ErrorChoice {
  Role of = Role::value;
  Role against = Role::truth;  ///< The host stands in if there is no truth.
  int other_tab = 0;           ///< The id of a tab whose result to measure against, or 0.

  bool operator==(const ErrorChoice&) const = default;
};

/// What the user has chosen to see. Panels change these freely; `Workspace::update` acts on them.
struct Choices {
  Precision precision = Precision::float32;
  Grid grid;  ///< The view, at the size of one plot.
  Look look;
  Role reference_plot = Role::host;
  bool show_reference = true;
  bool show_error_map = true;
  ErrorChoice error;
  Measure measure = Measure::normwise;
  Detail detail = Detail::errors;
  bool show_detail = true;
  std::optional<Point> probe;
  std::optional<double> port_max_ulp;
  bool show_layouts = false;
  bool show_equivalents = false;
  bool show_export = false;  ///< Hiding it stops an export that is under way.
};

/// What has been typed in the window that picks the device.
struct DeviceForm {
  bool is_shown = false;
  std::string host;
  std::string worker_command;
  std::string mistake;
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
  /// A sketch gets a tab, and a host routine becomes the current sketch's original.
  void open_file(const std::filesystem::path& path);
  /// Takes the place of examples that haven't been edited.
  void open_example(const Example& example);
  void try_example(std::string name, std::string text);
  /// Beside what is open.
  void add_example(const std::filesystem::path& file);
  void add_tab(std::string name, std::string text);
  void add_new_sketch();
  void add_copy(const Tab& tab);
  void open_original(const std::filesystem::path& path);
  /// Drafts a new sketch from the original.
  void start_port(const std::filesystem::path& path);
  void add_draft(const Original& original);

  void close(const Tab& tab);

  /// Puts the sketches and choices out of sight. Add a tab before anything else is called.
  void set_sketches_aside();
  /// Closes what has been opened since.
  void bring_back_sketches();
  Runtime& runtime() { return runtime_; }
  LiveDevice& device() { return device_; }
  const LiveDevice& device() const { return device_; }

  /// A file that is open already keeps the text in its editor. A new one sets the precision.
  void attach_original(Tab& tab, const Original& original);
  /// Scrolls the tab's original to its entry, and takes that routine's precision.
  void follow_entry(Tab& tab);
  /// One that no sketch uses stays here for as long as it has changes that are not saved.
  const std::vector<std::shared_ptr<OriginalDocument>>& originals() const { return originals_; }
  bool is_in_use(const OriginalDocument& document, int except_tab = 0) const;
  void discard(const OriginalDocument& document);
  /// Starts to write the current sketch as a project.
  void export_to(const std::filesystem::path& folder);

  /// In every open sketch that has a parameter of that name and type.
  void set_argument(const Parameter& parameter, Point value);
  void reset_view();
  /// Counts them, so that the sphere and the surface can turn back too.
  int view_resets() const { return view_resets_; }
  void show_whole_range(bool whole_range);
  void show(Detail detail);
  bool shows(Detail detail) const { return choices.show_detail && choices.detail == detail; }
  /// For now, and for every sketch that states none. A colour-blind wheel overrules those too.
  void prefer_colouring(Colouring colouring) {
    choices.look.colouring = preferred_colouring_ = colouring;
  }
  Colouring preferred_colouring() const { return preferred_colouring_; }
  /// Marks the point, and brings it into view.
  void show_point(Point z);
  /// The same, with the probe.
  void jump_to(Point z);
  void start_hunt();

  const LiveStudies& studies() const { return studies_; }
  const LiveSphere& sphere() const { return sphere_; }
  const LivePorting& porting() const { return porting_; }
  /// What the stages should be of.
  PortRequest port_request() const;
  /// The error map that `choices.error` asks for.
  const ErrorTask& chosen_errors() const;
  /// The tab that supplies this one's truth, or null.
  const Tab* truth_tab(const Tab& tab) const;
  /// That of the current sketch, which a fixed type decides.
  Precision shown_precision() const;
  Subject subject_of(const Tab& tab) const;

  Choices choices;
  DeviceForm device_form;
  std::string notice;            ///< A failed action's message, until the user dismisses it.
  std::string autosave_problem;  ///< For as long as autosave is failing.
  std::string recovery_news;     ///< What could not be recovered, until the user dismisses it.

 private:
  struct Aside {
    std::vector<std::unique_ptr<Tab>> tabs;
    std::vector<std::shared_ptr<OriginalDocument>> originals;
    Choices choices;
    View plane_view;
    int current_id = 0;
    bool had_original = false;
    std::string stated_colouring;
  };

  void swap_with_aside();
  static void require_room(std::size_t count);
  void remove(const Tab& tab);
  SharedBuild truth_of(const Tab& tab) const;
  /// Closes the spare tabs, and returns how many sketches then fit. Throws Error if none would.
  std::size_t make_room_for_examples();
  void follow_stated_colouring();
  /// With the edits, entry and flags of the current sketch's original, if it is that file.
  Original original_at(const std::filesystem::path& path) const;
  void follow_link(Tab& tab);
  void update_device();
  void forget_other_tabs_studies();
  void update_originals();
  void update_porting();
  void update_errors();
  void update_details();

  Runtime runtime_;
  Wake wake_;
  LiveDevice device_;
  int known_device_changes_ = 0;
  std::vector<std::unique_ptr<Tab>> tabs_;
  /// Closed tabs wait here for their work to stop.
  std::vector<std::unique_ptr<Tab>> closing_;
  int current_id_ = 0;
  int last_id_ = 0;
  int studied_id_ = 0;  ///< The tab that the probe and the chosen error map are of.
  ErrorChoice studied_errors_;
  View plane_view_;  ///< To come back to from the whole range.
  std::vector<std::shared_ptr<OriginalDocument>> originals_;
  bool had_original_ = false;
  Aside aside_;
  int exports_ = 0;
  int view_resets_ = 0;
  Colouring preferred_colouring_ = Colouring::contours;
  std::string stated_colouring_;
  int restored_tab_ = 0;  ///< From a PNG, whose colouring counts for more than the one it states.
  LiveStudies studies_;
  LivePorting porting_;
  LiveSphere sphere_;
};

}  // namespace argand
