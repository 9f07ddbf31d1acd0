#include "workers/arb/special_truth.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/errors.hpp"
#include "base/format.hpp"
#include "numbers/functions.hpp"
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

void arb_zeta_anywhere(acb_ptr w, acb_srcptr s, long bits) {
  const double x = midpoint(acb_realref(s));
  const double height = std::abs(midpoint(acb_imagref(s)));
  // Arb's time grows with the height even where a short sum gives all the bits.
  const bool sum_is_quicker = height > 1000 && 8 * (std::abs(x) - 1) > static_cast<double>(bits);
  const bool is_high = height > highest_true_zeta || sum_is_quicker;
  if (x > static_cast<double>(bits) || (is_high && x > 8)) {
    // The terms after the nth sum to less than n^(1-x).
    constexpr int log2_terms = 8;
    const int log2_needed = x > static_cast<double>(bits) ? 2 : log2_terms;
    ARGAND_FLINT(acb_dirichlet_powsum_sieved)(w, s, 1UL << log2_needed, 1, bits);
    const auto error = static_cast<long>(log2_needed * (1 - std::min(x, 1e6)));
    ARGAND_FLINT(arb_add_error_2exp_si)(acb_realref(w), error);
    ARGAND_FLINT(arb_add_error_2exp_si)(acb_imagref(w), error);
  } else if (is_high && x > -8) {
    ARGAND_FLINT(acb_indeterminate)(w);
  } else if (is_high || x < -static_cast<double>(bits)) {
    // zeta(s) = 2 (2 pi)^(s-1) sin(pi s / 2) gamma(1 - s) zeta(1 - s)
    Ball mirror;
    Ball factor;
    ARGAND_FLINT(acb_sub_ui)(mirror.get(), s, 1, bits);
    ARGAND_FLINT(acb_const_pi)(factor.get(), bits);
    ARGAND_FLINT(acb_mul_2exp_si)(factor.get(), factor.get(), 1);
    ARGAND_FLINT(acb_pow)(factor.get(), factor.get(), mirror.get(), bits);
    ARGAND_FLINT(acb_neg)(mirror.get(), mirror.get());
    arb_zeta_anywhere(w, mirror.get(), bits);
    ARGAND_FLINT(acb_mul)(w, w, factor.get(), bits);
    ARGAND_FLINT(acb_gamma)(factor.get(), mirror.get(), bits);
    ARGAND_FLINT(acb_mul)(w, w, factor.get(), bits);
    ARGAND_FLINT(acb_mul_2exp_si)(factor.get(), s, -1);
    ARGAND_FLINT(acb_sin_pi)(factor.get(), factor.get(), bits);
    ARGAND_FLINT(acb_mul)(w, w, factor.get(), bits);
    ARGAND_FLINT(acb_mul_2exp_si)(w, w, 1);
  } else {
    ARGAND_FLINT(acb_zeta)(w, s, bits);
  }
}

void arb_faddeeva(acb_ptr w, acb_srcptr z, long bits) {
  Ball t;
  ARGAND_FLINT(acb_div_onei)(t.get(), z);
  ARGAND_FLINT(acb_hypgeom_erfc)(w, t.get(), bits);
  ARGAND_FLINT(acb_mul)(t.get(), t.get(), t.get(), 2 * bits);
  ARGAND_FLINT(acb_exp)(t.get(), t.get(), bits);
  ARGAND_FLINT(acb_mul)(w, w, t.get(), bits);
}

// NOLINTBEGIN(bugprone-macro-parentheses, readability-isolate-declaration)
/// In the order of special_functions(). A row names the other argument, so it has every name here.
constexpr std::array arb_functions{
#define ARGAND_SPECIAL_FUNCTION(name, arguments, truth, ...)                              \
  +[](acb_ptr w, acb_srcptr z, acb_srcptr parameter, [[maybe_unused]] const fmpz* branch, \
      long bits) {                                                                        \
    [[maybe_unused]] const acb_srcptr nu = parameter, m = parameter, n = parameter;       \
    truth;                                                                                \
  },
#include "numbers/special_functions.inc"
};
// NOLINTEND(bugprone-macro-parentheses, readability-isolate-declaration)

/// The limit at an infinite or NaN z, where the library defines one.
void set_limit(const SpecialFunction& f, long branch, mpc_ptr result, mpc_srcptr z) {
  const double x = mpfr_get_d(mpc_realref(z), MPFR_RNDZ);
  const double y = mpfr_get_d(mpc_imagref(z), MPFR_RNDZ);
  const auto set = [&](double re, double im) { mpc_set_d_d(result, re, im, MPC_RNDNN); };
  set(NAN, NAN);
  if (std::isnan(x) || std::isnan(y)) return;
  if (f.vanishes != nullptr && f.vanishes(x, y)) set(0, 0);
  const double limit = x > 0 ? f.at_infinity : f.at_minus_infinity;
  if (y != 0 || std::isnan(limit)) return;
  set(limit, f.reverses_zero ? -y : y);
  if (branch != 0) {
    mpfr_const_pi(mpc_imagref(result), MPFR_RNDN);
    mpfr_mul_si(mpc_imagref(result), mpc_imagref(result), 2 * branch, MPFR_RNDN);
  }
}

/// The sign of the infinity at a pole, or 0 if z is none.
int pole_sign(const SpecialFunction& f, long branch, mpc_srcptr z) {
  const mpfr_srcptr x = mpc_realref(z);
  if (!mpfr_zero_p(mpc_imagref(z)) || mpfr_integer_p(x) == 0) return 0;
  if (branch != 0 && mpfr_zero_p(x)) return -1;
  return f.pole_sign != nullptr ? f.pole_sign(mpfr_get_d(x, MPFR_RNDZ)) : 0;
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
void sign_zeros(const SpecialFunction& f, long branch, mpc_ptr w, mpc_srcptr z) {
  const auto negate_zero = [](mpfr_ptr part) {
    if (mpfr_zero_p(part)) mpfr_set_zero(part, -1);
  };
  if (mpfr_zero_p(mpc_imagref(z)) && (f.reverses_zero || branch != 0)) negate_zero(mpc_imagref(w));
  if (!mpfr_zero_p(mpc_realref(z)) || mpfr_signbit(mpc_realref(z)) == 0) return;
  if (f.odd_part == SpecialFunction::Part::real) negate_zero(mpc_realref(w));
  if (f.odd_part == SpecialFunction::Part::imaginary) negate_zero(mpc_imagref(w));
}

/// Calls `evaluate`, which sets w, with ever more bits. Returns whether w has at least those that a
/// double needs.
bool narrow_down(auto evaluate, Ball& w, long wanted, long bits) {
  const auto accuracy = ARGAND_FLINT(arb_rel_accuracy_bits);
  for (int attempt = 1;; ++attempt, bits *= 2) {
    evaluate(bits);
    const long normwise = ARGAND_FLINT(acb_rel_accuracy_bits)(w.get());
    if (std::min(accuracy(w.real()), accuracy(w.imag())) >= wanted) return true;
    if (attempt >= attempts_per_component && normwise >= wanted) return true;
    if (attempt == arb_attempts) return normwise >= 53;
  }
}

}  // namespace

void special_truth(std::string_view name, mpc_ptr result, mpc_srcptr z, mpfr_srcptr parameter) {
  const SpecialFunction* f = find_special_function(name);
  if (f == nullptr) throw Error(formatted("there is no special function {}", name));
  // The library takes an int for n and for a branch. Branches other than 0 are like a logarithm's.
  const long whole = mpfr_get_si(parameter, MPFR_RNDZ);
  const long branch = f->parameter() == "branch" ? static_cast<int>(whole) : 0;
  if (mpfr_number_p(mpc_realref(z)) == 0 || mpfr_number_p(mpc_imagref(z)) == 0) {
    return set_limit(*f, branch, result, z);
  }
  if (const int sign = pole_sign(*f, branch, z); sign != 0) {
    mpc_set(result, z, MPC_RNDNN);
    return mpfr_set_inf(mpc_realref(result), sign);
  }

  // Arb has no negative zero, and takes a cut from above. Below, symmetry gives the value.
  const bool is_below = mpfr_signbit(mpc_imagref(z)) != 0 && f->is_symmetric;
  Ball argument;
  ARGAND_FLINT(arf_set_mpfr)(arb_midref(argument.real()), mpc_realref(z));
  ARGAND_FLINT(arf_set_mpfr)(arb_midref(argument.imag()), mpc_imagref(z));
  if (is_below) ARGAND_FLINT(arb_neg)(argument.imag(), argument.imag());
  Ball other;
  ARGAND_FLINT(arf_set_mpfr)(arb_midref(other.real()), parameter);
  if (f->parameter() == "n") ARGAND_FLINT(acb_set_si)(other.get(), whole);
  const fmpz upper_branch = is_below ? -branch : branch;  // A small fmpz is the integer itself.

  Ball w;
  const auto evaluate = [&](long bits) {
    arb_functions.at(f - special_functions().data())(w.get(), argument.get(), other.get(),
                                                     &upper_branch, bits);
  };
  const long bits = mpfr_get_prec(mpc_realref(result));
  if (!narrow_down(evaluate, w, bits - unproved_bits, bits + guard_bits + bits_lost_to_size(z))) {
    return mpc_set_nan(result);
  }
  round_ball_part(mpc_realref(result), w.real());
  round_ball_part(mpc_imagref(result), w.imag());
  sign_zeros(*f, branch, result, z);
  if (is_below) mpc_conj(result, result, MPC_RNDNN);
}

}  // namespace argand
