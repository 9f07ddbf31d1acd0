#include "source/colouring_names.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"

namespace argand {

void check_colouring(const Sketch& sketch) {
  if (sketch.colouring.empty() || std::ranges::count(known_colourings, sketch.colouring) != 0) {
    return;
  }
  const std::vector<std::string> names(known_colourings.begin(), known_colourings.end());
  throw SourceError(sketch.file, sketch.colouring_position,
                    formatted(R"(there is no colouring "{}"; did you mean "{}"?)", sketch.colouring,
                              nearest_word(sketch.colouring, known_colourings)),
                    {formatted("The colourings are {}.", join(names, ", "))});
}

}  // namespace argand
