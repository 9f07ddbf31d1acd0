#pragma once

#include "live/live_sketch.hpp"

namespace argand {

/// A verdict in a few words.
struct Accuracy {
  std::optional<Ruling> ruling;  ///< Empty while it is on its way.
  std::string words;
  std::string explanation;
};

/// `is_map` is false for a kernel sketch, whose digits are those of its largest element.
Accuracy accuracy_of(const LiveVerdict& verdict, Precision precision, bool is_map);

/// It has no words while the sketch has a fault.
Accuracy accuracy_of(const LiveSketch& live);

}  // namespace argand
