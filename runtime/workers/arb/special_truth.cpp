#include "workers/arb/special_truth.hpp"

#include <algorithm>
#include <cmath>

#include "base/errors.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "workers/arb/flint.hpp"

namespace argand {
namespace {

/// Arb's bounds are pessimistic, and the truth has more bits than this to spare.
constexpr long unproved_bits = 12;
constexpr long guard_bits = 12;
/// Each attempt doubles the precision. Only the first few try for a part far smaller than the
/// other.
constexpr int arb_attempts = 6;
constexpr int attempts_per_component = 2;
/// Higher up than this, one value of zeta takes Arb too long for a picture.
constexpr double highest_true_zeta = 0x1p17;

double midpoint(arb_srcptr x) { return ARGAND_FLINT(arf_get_d)(arb_midref(x), ARF_RND_NEAR); }

void arb_zeta_anywhere(Ball& w, Ball& s, long bits) {
  const double x = midpoint(s.real());
  const double height = std::abs(midpoint(s.imag()));
  // Arb's time grows with the height even where a short sum gives all the bits.
  const bool sum_is_quicker = height > 1000 && 8 * (std::abs(x) - 1) > static_cast<double>(bits);
  const bool is_high = height > highest_true_zeta || sum_is_quicker;
  if (x > static_cast<double>(bits) || (is_high && x > 8)) {
    // The terms after the nth sum to less than n^(1-x).
    constexpr int log2_terms = 8;
    const int log2_needed = x > static_cast<double>(bits) ? 2 : log2_terms;
    ARGAND_FLINT(acb_dirichlet_powsum_sieved)(w.get(), s.get(), 1UL << log2_needed, 1, bits);
    const auto error = static_cast<long>(log2_needed * (1 - std::min(x, 1e6)));
    ARGAND_FLINT(arb_add_error_2exp_si)(w.real(), error);
    ARGAND_FLINT(arb_add_error_2exp_si)(w.imag(), error);
  } else if (is_high && x > -8) {
    ARGAND_FLINT(acb_indeterminate)(w.get());
  } else if (is_high || x < -static_cast<double>(bits)) {
    // zeta(s) = 2 (2 pi)^(s-1) sin(pi s / 2) gamma(1 - s) zeta(1 - s)
    Ball mirror;
    Ball factor;
    ARGAND_FLINT(acb_sub_ui)(mirror.get(), s.get(), 1, bits);
    ARGAND_FLINT(acb_const_pi)(factor.get(), bits);
    ARGAND_FLINT(acb_mul_2exp_si)(factor.get(), factor.get(), 1);
    ARGAND_FLINT(acb_pow)(factor.get(), factor.get(), mirror.get(), bits);
    ARGAND_FLINT(acb_neg)(mirror.get(), mirror.get());
    arb_zeta_anywhere(w, mirror, bits);
    ARGAND_FLINT(acb_mul)(w.get(), w.get(), factor.get(), bits);
    ARGAND_FLINT(acb_gamma)(factor.get(), mirror.get(), bits);
    ARGAND_FLINT(acb_mul)(w.get(), w.get(), factor.get(), bits);
    ARGAND_FLINT(acb_mul_2exp_si)(factor.get(), s.get(), -1);
    ARGAND_FLINT(acb_sin_pi)(factor.get(), factor.get(), bits);
    ARGAND_FLINT(acb_mul)(w.get(), w.get(), factor.get(), bits);
    ARGAND_FLINT(acb_mul_2exp_si)(w.get(), w.get(), 1);
  } else {
    ARGAND_FLINT(acb_zeta)(w.get(), s.get(), bits);
  }
}

void arb_faddeeva(Ball& w, Ball& z, long bits) {
  Ball t;
  ARGAND_FLINT(acb_div_onei)(t.get(), z.get());
  ARGAND_FLINT(acb_hypgeom_erfc)(w.get(), t.get(), bits);
  ARGAND_FLINT(acb_mul)(t.get(), t.get(), t.get(), 2 * bits);
  ARGAND_FLINT(acb_exp)(t.get(), t.get(), bits);
  ARGAND_FLINT(acb_mul)(w.get(), w.get(), t.get(), bits);
}

void arb_special(std::string_view name, long branch, Ball& w, Ball& z, long bits) {
  if (name == "tgamma") return ARGAND_FLINT(acb_gamma)(w.get(), z.get(), bits);
  if (name == "lgamma") return ARGAND_FLINT(acb_lgamma)(w.get(), z.get(), bits);
  if (name == "digamma") return ARGAND_FLINT(acb_digamma)(w.get(), z.get(), bits);
  if (name == "erf") return ARGAND_FLINT(acb_hypgeom_erf)(w.get(), z.get(), bits);
  if (name == "erfc") return ARGAND_FLINT(acb_hypgeom_erfc)(w.get(), z.get(), bits);
  if (name == "zeta") return arb_zeta_anywhere(w, z, bits);
  if (name == "faddeeva") return arb_faddeeva(w, z, bits);
  if (name != "lambert_w") throw Error(formatted("there is no special function {}", name));
  const fmpz k = branch;  // A small fmpz is the integer itself.
  ARGAND_FLINT(acb_lambertw)(w.get(), z.get(), &k, 0, bits);
}

/// The limit at an infinite or NaN z, where the library defines one.
void set_limit(std::string_view name, int branch, mpc_ptr result, mpc_srcptr z) {
  const double x = mpfr_get_d(mpc_realref(z), MPFR_RNDZ);
  const double y = mpfr_get_d(mpc_imagref(z), MPFR_RNDZ);
  const auto set = [&](double re, double im) { mpc_set_d_d(result, re, im, MPC_RNDNN); };
  set(NAN, NAN);
  if (std::isnan(x) || std::isnan(y)) return;
  if (name == "faddeeva" ? y >= 0 : name == "tgamma" && std::isfinite(x)) set(0, 0);
  if (y != 0) return;
  if (name == "erf") set(std::copysign(1, x), y);
  if (name == "erfc") set(x > 0 ? 0 : 2, -y);
  if (x < 0) return;
  if (name == "zeta") set(1, y);
  if (is_one_of(name, "tgamma lgamma digamma lambert_w")) set(x, y);
  if (name == "lambert_w" && branch != 0) {
    mpfr_const_pi(mpc_imagref(result), MPFR_RNDN);
    mpfr_mul_si(mpc_imagref(result), mpc_imagref(result), 2L * branch, MPFR_RNDN);
  }
}

/// The sign of the infinity at a pole, or 0 if z is none.
int pole_sign(std::string_view name, int branch, mpc_srcptr z) {
  const mpfr_srcptr x = mpc_realref(z);
  if (!mpfr_zero_p(mpc_imagref(z)) || mpfr_integer_p(x) == 0) return 0;
  if (name == "zeta") return mpfr_cmp_ui(x, 1) == 0 ? 1 : 0;
  if (name == "lambert_w") return branch != 0 && mpfr_zero_p(x) ? -1 : 0;
  if (!is_one_of(name, "tgamma lgamma digamma") || mpfr_sgn(x) > 0) return 0;
  if (name == "lgamma" || !mpfr_zero_p(x)) return 1;
  return (mpfr_signbit(x) != 0) == (name == "tgamma") ? -1 : 1;
}

/// A large argument loses bits in exponents as large as its square.
long bits_lost_to_size(mpc_srcptr z) {
  long exponent = 0;
  for (const mpfr_srcptr part : {mpc_realref(z), mpc_imagref(z)}) {
    if (mpfr_regular_p(part)) exponent = std::max(exponent, mpfr_get_exp(part));
  }
  return 2 * std::min(exponent, 1100L);
}

void round_ball_part(mpfr_ptr result, arb_srcptr x) {
  // What can't be told from zero is far below the other part.
  if (ARGAND_FLINT(arb_contains_zero)(x) != 0) return mpfr_set_zero(result, 1);
  // The conversion refuses an exponent outside MPFR's range.
  const arf_srcptr middle = arb_midref(x);
  const int sign = ARGAND_FLINT(arf_sgn)(middle);
  constexpr long widest_exponent = 1L << 29;
  const auto compare = ARGAND_FLINT(arf_cmpabs_2exp_si);
  if (compare(middle, widest_exponent) > 0) return mpfr_set_inf(result, sign);
  if (compare(middle, -widest_exponent) < 0) return mpfr_set_zero(result, sign);
  ARGAND_FLINT(arf_get_mpfr)(result, middle, MPFR_RNDN);
}

/// Arb's zeros have no sign, but the next function's cut needs one. For a z in the upper
/// half-plane, these are the zeros that the library makes negative.
void sign_zeros(std::string_view name, int branch, mpc_ptr w, mpc_srcptr z) {
  const auto negate_zero = [](mpfr_ptr part) {
    if (mpfr_zero_p(part)) mpfr_set_zero(part, -1);
  };
  if (mpfr_zero_p(mpc_imagref(z)) && (name == "erfc" || (name == "lambert_w" && branch != 0))) {
    negate_zero(mpc_imagref(w));
  }
  if (!mpfr_zero_p(mpc_realref(z)) || mpfr_signbit(mpc_realref(z)) == 0) return;
  if (name == "erf" || name == "lambert_w") negate_zero(mpc_realref(w));
  if (name == "faddeeva") negate_zero(mpc_imagref(w));
}

/// Returns whether w has at least the bits that a double needs.
bool narrow_down(std::string_view name, long branch, Ball& w, Ball& z, long wanted, long bits) {
  const auto accuracy = ARGAND_FLINT(arb_rel_accuracy_bits);
  for (int attempt = 1;; ++attempt, bits *= 2) {
    arb_special(name, branch, w, z, bits);
    const long normwise = ARGAND_FLINT(acb_rel_accuracy_bits)(w.get());
    if (std::min(accuracy(w.real()), accuracy(w.imag())) >= wanted) return true;
    if (attempt >= attempts_per_component && normwise >= wanted) return true;
    if (attempt == arb_attempts) return normwise >= 53;
  }
}

}  // namespace

void special_truth(std::string_view name, int branch, mpc_ptr result, mpc_srcptr z) {
  if (mpfr_number_p(mpc_realref(z)) == 0 || mpfr_number_p(mpc_imagref(z)) == 0) {
    return set_limit(name, branch, result, z);
  }
  if (const int sign = pole_sign(name, branch, z); sign != 0) {
    mpc_set(result, z, MPC_RNDNN);
    return mpfr_set_inf(mpc_realref(result), sign);
  }

  // Arb has no negative zero, and takes a cut from above. Below, symmetry gives the value.
  const bool is_below = mpfr_signbit(mpc_imagref(z)) != 0 && name != "faddeeva";
  Ball argument;
  ARGAND_FLINT(arf_set_mpfr)(arb_midref(argument.real()), mpc_realref(z));
  ARGAND_FLINT(arf_set_mpfr)(arb_midref(argument.imag()), mpc_imagref(z));
  if (is_below) ARGAND_FLINT(arb_neg)(argument.imag(), argument.imag());

  Ball w;
  const long bits = mpfr_get_prec(mpc_realref(result));
  if (!narrow_down(name, is_below ? -long{branch} : branch, w, argument, bits - unproved_bits,
                   bits + guard_bits + bits_lost_to_size(z))) {
    return mpc_set_nan(result);
  }
  round_ball_part(mpc_realref(result), w.real());
  round_ball_part(mpc_imagref(result), w.imag());
  sign_zeros(name, branch, result, z);
  if (is_below) mpc_conj(result, result, MPC_RNDNN);
}

}  // namespace argand
