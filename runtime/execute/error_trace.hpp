// What a run with shadows finds out about its own truth and errors.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/diagnostic.hpp"
#include "numbers/scalar.hpp"

namespace argand {

/// A reason why some of the truth is not known.
struct Doubt {
  enum class Cause : std::uint8_t { branch, bits };

  Cause cause = Cause::branch;
  std::string file;
  int line = 0;
  std::uint64_t values = 0;   ///< Of the outputs.
  std::uint64_t threads = 0;  ///< That the truth would have sent another way.
};

/// The last time that one place in the text computed something for the traced value.
struct TraceStep {
  std::string file;
  Position position;
  std::string operation;
  /// One number, or two where the place gives two, as a complex operation does.
  std::vector<double> values;
  std::vector<long double> truths;
  double digits = 0;             ///< That are correct.
  std::uint64_t operations = 0;  ///< How many of the place's the traced value depends on.
};

enum class Loss : std::uint8_t {
  none,
  cancellation,
  overflow,
  underflow,
  long_sum,
  recurrence,
  cut,
  narrowing,
  approximation,
  magnification,
};

/// The operation where most digits were lost.
struct Culprit {
  Loss loss = Loss::none;
  std::string file;
  Position position;
  std::string operation;
  double digits_lost = 0;
  std::string cure;
};

struct ErrorTrace {
  Point value;
  Point truth;
  double digits = 0;      ///< Normwise.
  double all_digits = 0;  ///< That its type has.
  std::vector<TraceStep> steps;
  Culprit culprit;
};

}  // namespace argand
