#pragma once

#include <string>
#include <utility>

#include "state/settings.hpp"

namespace argand::ui {

/// Which pane a divider sizes: the one to its left, or the one below it.
enum class Split { left_from_right, bottom_from_top };

/// The edge between two panes. Once dragged, it is remembered as a share of the room, so that it
/// suits a window of any size.
class Divider {
 public:
  struct Lengths {
    float room;
    float usual;  ///< Of the pane, until the user drags it.
    float smallest;
    float smallest_rest;
  };

  Divider(Settings& settings, std::string name, Lengths lengths)
      : settings_(settings), name_(std::move(name)), lengths_(lengths) {}

  float size() const;
  void draw(Split split, float length);

 private:
  float limited(float wanted) const;

  Settings& settings_;
  std::string name_;
  Lengths lengths_;
};

}  // namespace argand::ui
