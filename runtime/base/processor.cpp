#include "base/processor.hpp"

#include <fstream>

#include "base/text.hpp"

namespace argand {

std::string processor_fact(std::string_view key) {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with(key))
      return std::string(trim(std::string_view(line).substr(line.find(':') + 1)));
  }
  return {};
}

}  // namespace argand
