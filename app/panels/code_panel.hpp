#pragma once

#include <memory>
#include <vector>

#include "check/code_diff.hpp"
#include "state/tabs.hpp"

namespace argand::ui {

/// The current sketch's SASS or PTX, linked to its source lines, alone or beside another's.
class CodePanel {
 public:
  void draw(const Tabs& tabs);

 private:
  enum class Language { sass, ptx };
  struct Shown {
    std::shared_ptr<const MachineCode> own;
    std::shared_ptr<const MachineCode> other;
    Language language = Language::sass;
    int cursor_line = 0;
  };

  const Listing& listing_of(const MachineCode& code) const {
    return language_ == Language::sass ? code.sass : code.ptx;
  }
  const Tab* draw_choices(const Tabs& tabs);
  void scroll_to(int cursor_line);
  void draw_row(Tab& tab, DiffRow row);
  void draw_rows(Tab& tab);

  Language language_ = Language::sass;
  int other_tab_ = 0;
  Shown shown_;
  std::vector<DiffRow> rows_;
};

}  // namespace argand::ui
