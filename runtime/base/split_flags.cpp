#include "base/split_flags.hpp"

#include <cctype>
#include <utility>

#include "base/errors.hpp"
#include "base/format.hpp"

namespace argand {

std::vector<std::string> split_flags(std::string_view text) {
  std::vector<std::string> flags;
  std::string flag;
  char quote = 0;
  for (const char c : text) {
    if (quote == 0 && std::isspace(static_cast<unsigned char>(c)) != 0) {
      if (!flag.empty()) flags.push_back(std::exchange(flag, {}));
    } else if (quote == 0 && (c == '"' || c == '\'')) {
      quote = c;
    } else if (c == quote) {
      quote = 0;
    } else {
      flag += c;
    }
  }
  if (quote != 0) throw Error(formatted("a quote is never closed in the flags {}", text));
  if (!flag.empty()) flags.push_back(flag);
  return flags;
}

}  // namespace argand
