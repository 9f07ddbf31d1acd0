// What the preludes promise a whole sketch, in each of its builds.

#include <cmath>

#include "session/probe.hpp"
#include "support/harness.hpp"

namespace argand {
namespace {

class PreludeSketch : public OnBackend {};

TEST_P(PreludeSketch, KeepsAllThreeOpinionsWhateverItsHabits) {
  const SharedMap sketch = build(R"(
template <class C> C divide(C a, C b) { return a / b; }
complex f(complex z) {
  const std::size_t one = 1;
  const real x = z.real();
  const real sum = asinh(0) + erf(0) + log1p(0) + floor(one) + remainder(x, 0.5) + fma(x, 0.5, x);
  const complex turn = divide(exp(1_i * x), polar(1, x));
  return acos(1 / z) + fma(turn, __fmul_rn(sum, 4), pow(z, 2.0));
})");
  const Probe result = probe(*sketch, nullptr, {0.5, 0}, {}, {});
  EXPECT_TRUE(sketch->host_facts().kind != Opinions::HostKind::own_code);
  EXPECT_THAT(result.notes, testing::IsEmpty());
  ASSERT_TRUE(result.truth);
  // 1 / z is 2 - 0i, which lies below the cut of acos.
  for (const Point opinion : {result.value, result.truth->rounded}) {
    EXPECT_NEAR(opinion.re, 7.25, 1e-5);
    EXPECT_NEAR(opinion.im, std::acosh(2.0), 1e-5);
  }
}

ARGAND_ON_BOTH_BACKENDS(PreludeSketch);

}  // namespace
}  // namespace argand
