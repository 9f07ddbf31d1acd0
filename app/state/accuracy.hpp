#pragma once

#include <cstdint>
#include <string>

#include "check/error_map.hpp"

namespace argand {

/// Whether a picture is right, in a few words.
struct Accuracy {
  enum class Grade : std::uint8_t { unknown, right, doubtful, wrong };

  Grade grade = Grade::unknown;
  std::string words;
};

/// Without `against_truth`, the two sides can only be said to agree or to differ.
Accuracy accuracy_of(const ErrorSummary& summary, Precision precision, bool against_truth);

}  // namespace argand
