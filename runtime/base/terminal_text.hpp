#pragma once

#include <string>
#include <string_view>

namespace argand {

/// A stranger's text, made safe to print. Tabs and line feeds stay, carriage returns go, and any
/// other control character, with which it could drive the terminal, becomes `?`.
std::string without_controls(std::string_view text);

/// The same for a stream, whose pieces may split a character.
class ControlFilter {
 public:
  std::string operator()(std::string_view piece);

 private:
  bool holds_lead_byte_ = false;
};

}  // namespace argand
