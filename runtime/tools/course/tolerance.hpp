#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "tools/course/rubric.hpp"

namespace argand {

struct Agreement {
  std::size_t judged = 0;
  std::size_t failures = 0;
  double tolerance_used = 0;           ///< By the worst finite value.
  std::optional<std::size_t> example;  ///< The first clear failure, or else the worst.
  std::string reason;                  ///< Why that one fails.
};

Agreement measure_agreement(std::span<const Point> actual, std::span<const Point> expected,
                            const Tolerance& tolerance, Precision precision);

}  // namespace argand
