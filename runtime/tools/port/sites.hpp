#pragma once

#include <string>
#include <vector>

#include "prelude/port_changes.hpp"
#include "source/sketch.hpp"

/// One build of a sketch in which any one expression can be changed as it runs.
namespace argand::port {

constexpr std::string_view changes_header = "port_changes.hpp";

/// A call, an imaginary literal or a use of a complex variable.
struct Site {
  Position position;
  std::string text;  ///< Shortened for a message.
  /// What takes its value to the function's other branches, if it has any.
  std::vector<changes::Change> branches;
  bool calls_helper = false;  ///< Its branches are those of a root or logarithm within it.
  std::size_t end = 0;        ///< An offset. By this, sites are in about the order of evaluation.
};

struct ChangeableSketch {
  Sketch sketch;  ///< To be built after `changes_header`.
  std::vector<Site> sites;
};

/// A token scan finds the sites. It can take a variable that is assigned through a reference for a
/// value, so if the result doesn't compile, try again without variables.
ChangeableSketch make_changeable(const Sketch& sketch, bool with_variables);

/// The arguments that make that change at that site.
Arguments change_at(std::size_t site, changes::Change change);

}  // namespace argand::port
