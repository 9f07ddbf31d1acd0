#pragma once

#include "state/studies.hpp"

namespace argand::ui {

/// Time and error at several values of a parameter, or several block shapes.
class SweepPanel {
 public:
  void draw(const Tab& tab, Studies& studies);

 private:
  void draw_choices(const Tab& tab, Studies& studies);
  void choose(const Tab& tab, const std::string& name);

  std::string name_;
  std::string values_;
  std::string mistake_;
};

}  // namespace argand::ui
