// The entry for libFuzzer. ARGAND_PARSER names the parser: one with properties, or `sketch`.
#include <cstdint>
#include <cstdlib>

#include "base/source_text.hpp"
#include "fuzz/properties.hpp"
#include "source/sketch.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace argand;
  static const char* const chosen = std::getenv("ARGAND_PARSER");
  const std::string_view name = chosen != nullptr ? chosen : "sketch";
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  if (name != "sketch") {
    properties_of(name).check(bytes);
    return 0;
  }
  try {
    parse_sketch("a.cu", decode_text(bytes));
  } catch (const SourceError&) {  // NOLINT(bugprone-empty-catch): the one proper way to refuse
  }
  return 0;
}
