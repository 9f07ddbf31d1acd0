#include "base/terminal_text.hpp"

#include <utility>

namespace argand {

std::string without_controls(std::string_view text) { return ControlFilter()(text); }

std::string ControlFilter::operator()(std::string_view piece) {
  // In UTF-8, the second range of controls is this byte and then one of 0x80 to 0x9F.
  constexpr char lead_byte = '\xC2';
  std::string safe;
  for (const char letter : piece) {
    const auto byte = static_cast<unsigned char>(letter);
    if (std::exchange(holds_lead_byte_, false)) {
      if (byte >= 0xA0 && byte < 0xC0) {
        safe += {lead_byte, letter};
        continue;
      }
      safe += '?';
      if (byte >= 0x80 && byte < 0xA0) continue;
    }
    if (letter == lead_byte) {
      holds_lead_byte_ = true;
    } else if (letter != '\r') {
      const bool is_control = (byte < ' ' && letter != '\n' && letter != '\t') || byte == 0x7F;
      safe += is_control ? '?' : letter;
    }
  }
  return safe;
}

}  // namespace argand
