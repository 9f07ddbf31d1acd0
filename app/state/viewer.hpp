#pragma once

#include "state/choices.hpp"
#include "state/tabs.hpp"

namespace argand {

/// Makes the choices that depend on the current sketch: where to look, and in which colouring.
class Viewer {
 public:
  Viewer(const Tabs& tabs, Choices& choices) : tabs_(tabs), choices_(choices) {}

  /// That of the current sketch, which a fixed type decides.
  Precision precision() const;
  void reset_view();
  /// Counts them, so that the sphere and the surface can turn back too.
  int view_resets() const { return view_resets_; }
  /// Marks the point, and brings it into view.
  void show_point(Point z);
  /// The same, with the probe.
  void jump_to(Point z);

  /// For now, and for every sketch that states none. A colour-blind wheel overrules those too.
  void prefer_colouring(Colouring colouring) { choices_.look.colouring = preferred_ = colouring; }
  Colouring preferred_colouring() const { return preferred_; }
  bool is_colour_blind() const;
  /// The colouring that the current sketch states won't replace this one when its first build
  /// comes.
  void keep_colouring();
  void follow_stated_colouring();

 private:
  const Tabs& tabs_;
  Choices& choices_;
  int view_resets_ = 0;
  Colouring preferred_ = Colouring::contours;
  int tab_keeping_colouring_ = 0;
};

}  // namespace argand
