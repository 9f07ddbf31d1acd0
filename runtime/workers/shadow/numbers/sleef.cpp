// This file is compiled for AVX-512, or SLEEF's header would leave those functions out. So it must
// share no inline function with any other, and run nothing at start-up.

#include "workers/shadow/numbers/sleef.hpp"

#include <sleefquad.h>

namespace argand::shadow::sleef {

// NOLINTBEGIN(bugprone-macro-parentheses, misc-use-anonymous-namespace)
#define ARGAND_ROW(Row, words) *reinterpret_cast<Row*>(words)
#define ARGAND_X(Row) {ARGAND_ROW(Row, x.low), ARGAND_ROW(Row, x.high)}
#define ARGAND_X_AND_Y(Row) \
  ARGAND_X(Row), { ARGAND_ROW(Row, y.low), ARGAND_ROW(Row, y.high) }
#define ARGAND_CALL(function, Row, arguments)   \
  const auto result = function(arguments(Row)); \
  ARGAND_ROW(Row, x.low) = result.x;            \
  ARGAND_ROW(Row, x.high) = result.y;
#define ARGAND_DEFINE(name, arguments)                                                   \
  [[gnu::target("no-avx512f")]] static void name##_of_four(Numbers x,                    \
                                                           [[maybe_unused]] Numbers y) { \
    ARGAND_CALL(Sleef_##name##q4_u10avx2, __m256i, arguments)                            \
  }                                                                                      \
  static void name##_of_eight(Numbers x, [[maybe_unused]] Numbers y) {                   \
    ARGAND_CALL(Sleef_##name##q8_u10avx512f, __m512i, arguments)                         \
  }                                                                                      \
  constinit const Function name{name##_of_four, name##_of_eight};
// NOLINTEND(bugprone-macro-parentheses, misc-use-anonymous-namespace)
#define ARGAND_OF_ONE(name) ARGAND_DEFINE(name, ARGAND_X)
#define ARGAND_OF_TWO(name) ARGAND_DEFINE(name, ARGAND_X_AND_Y)

ARGAND_SLEEF_OF_ONE(ARGAND_OF_ONE)
ARGAND_SLEEF_OF_TWO(ARGAND_OF_TWO)

}  // namespace argand::shadow::sleef
