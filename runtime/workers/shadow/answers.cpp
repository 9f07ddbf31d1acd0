#include "workers/shadow/answers.hpp"

#include <boost/math/special_functions/erf.hpp>

#include <map>

#include "base/demangle.hpp"
#include "base/errors.hpp"
#include "base/text.hpp"
#include "numbers/functions.hpp"
#include "prelude/reference/functions.hpp"
#include "prelude/reference/special.hpp"

namespace argand::shadow {
namespace {

using Type = Answer::Type;

template <class T>
std::array<T, 2> parts_of(reference::complex<T> z) {
  return {z.real(), z.imag()};
}

template <class T>
std::array<T, 2> parts_of(T x) {
  return {x, 0};
}

/// sin(pi (x + shift)), with the whole turns taken off exactly.
template <class T>
T sin_of_half_turns(T x, T shift) {
  const T reduced = std::remainder(x, T(2)) + shift;
  const T nearest = std::rint(reduced);
  const T sine = std::sin(std::acos(T(-1)) * (reduced - nearest));
  return std::fmod(nearest, T(2)) == 0 ? sine : -sine;
}

/// The real part of a special function, by Arb.
template <class T>
T special_of_real(const char* name, T x, T order = 0) {
  return reference::call_arb<T>(name, {x, 0}, order).real();
}

template <class T>
T neumann_of_real(T x, T order) {
  return x < 0 ? T(NAN) : special_of_real("cyl_neumann", x, order);
}

/// Newton's method on erf or erfc, which doubles the digits of a long double's answer.
template <class T>
T inverse_error_function(T y, bool is_complement) {
  namespace policies = boost::math::policies;
  constexpr policies::policy<policies::domain_error<policies::ignore_error>,
                             policies::overflow_error<policies::ignore_error>>
      quiet;
  const auto rough = static_cast<long double>(y);
  T x = is_complement ? boost::math::erfc_inv(rough, quiet) : boost::math::erf_inv(rough, quiet);
  for (int step = 0; step < 2 && std::isfinite(x); ++step) {
    const T excess = is_complement ? y - std::erfc(x) : std::erf(x) - y;
    x -= excess * std::sqrt(std::acos(T(-1))) / 2 * std::exp(x * x);
  }
  return x;
}

// A key has the name, and a letter for each parameter: z if it is complex, and n if it is the whole
// exponent of a complex base.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define ARGAND_ROW(key, ...)                                     \
  {key, [](const Arguments<T>& x) {                              \
     [[maybe_unused]] const reference::complex<T> z(x[0], x[1]); \
     [[maybe_unused]] const reference::complex<T> w(x[2], x[3]); \
     return parts_of<T>(__VA_ARGS__);                            \
   }},
#define ARGAND_OF_REAL(name, ...) ARGAND_ROW(#name " x", std::name(x[0]))
#define ARGAND_OF_REALS(name, ...) ARGAND_ROW(#name " xx", std::name(x[0], x[1]))
#define ARGAND_OF_COMPLEX(name) ARGAND_ROW(#name " z", reference::name(z))
// NOLINTEND(bugprone-macro-parentheses)

template <class T>
Answer::Function<T> function_for(const std::string& key) {
  // clang-format off
  static const std::map<std::string_view, Answer::Function<T>> table{
      ARGAND_ELEMENTARY_FUNCTIONS(ARGAND_OF_REAL)
      ARGAND_FUNCTIONS_OF_ONE_REAL(ARGAND_OF_REAL)
      ARGAND_FUNCTIONS_OF_TWO_REALS(ARGAND_OF_REALS)
      ARGAND_ROW("exp10 x", std::pow(T(10), x[0]))
      ARGAND_ROW("sinpi x", sin_of_half_turns(x[0], T(0)))
      ARGAND_ROW("cospi x", sin_of_half_turns(x[0], T(0.5)))
      ARGAND_ROW("rcbrt x", 1 / std::cbrt(x[0]))
      ARGAND_ROW("normcdf x", std::erfc(-x[0] / std::sqrt(T(2))) / 2)
      ARGAND_ROW("erfinv x", inverse_error_function(x[0], false))
      ARGAND_ROW("erfcinv x", inverse_error_function(x[0], true))
      ARGAND_ROW("normcdfinv x", -std::sqrt(T(2)) * inverse_error_function(2 * x[0], true))
      ARGAND_ROW("erfcx x", special_of_real("erfcx", x[0]))
      ARGAND_ROW("j0 x", special_of_real("cyl_bessel_j", x[0]))
      ARGAND_ROW("j1 x", special_of_real("cyl_bessel_j", x[0], T(1)))
      ARGAND_ROW("jn xx", special_of_real("cyl_bessel_j", x[1], x[0]))
      ARGAND_ROW("y0 x", neumann_of_real(x[0], T(0)))
      ARGAND_ROW("y1 x", neumann_of_real(x[0], T(1)))
      ARGAND_ROW("yn xx", neumann_of_real(x[1], x[0]))
      ARGAND_ROW("cyl_bessel_i0 x", special_of_real("cyl_bessel_i", x[0]))
      ARGAND_ROW("cyl_bessel_i1 x", special_of_real("cyl_bessel_i", x[0], T(1)))
      ARGAND_ROW("logb x", T(std::logb(static_cast<long double>(x[0]))))
      ARGAND_ROW("ldexp xx", x[0] * std::exp2(x[1]))
      ARGAND_ROW("scalbn xx", x[0] * std::exp2(x[1]))
      ARGAND_ROW("scalbln xx", x[0] * std::exp2(x[1]))
      ARGAND_ROW("rhypot xx", 1 / std::hypot(x[0], x[1]))
      ARGAND_ROW("norm3d xxx", std::hypot(abs(z), x[2]))
      ARGAND_ROW("rnorm3d xxx", 1 / std::hypot(abs(z), x[2]))
      ARGAND_ROW("norm4d xxxx", std::hypot(abs(z), abs(w)))
      ARGAND_ROW("rnorm4d xxxx", 1 / std::hypot(abs(z), abs(w)))

      ARGAND_ELEMENTARY_FUNCTIONS(ARGAND_OF_COMPLEX)
      ARGAND_OF_COMPLEX(expm1) ARGAND_OF_COMPLEX(log1p) ARGAND_OF_COMPLEX(log2)
      ARGAND_OF_COMPLEX(log10) ARGAND_OF_COMPLEX(abs) ARGAND_OF_COMPLEX(arg)
      ARGAND_ROW("cis x", reference::cis(x[0]))
      ARGAND_ROW("polar xx", reference::polar(x[0], x[1]))
      ARGAND_ROW("accurate_mul zz", z * w)
      ARGAND_ROW("divide zz", z / w)
      ARGAND_ROW("divide xz", x[0] / reference::complex<T>(x[1], x[2]))
      ARGAND_ROW("pow zz", pow(z, w))
      ARGAND_ROW("pow zx", pow(z, x[2]))
      ARGAND_ROW("pow zn", pow(z, static_cast<long long>(x[2])))};
  // clang-format on
  const auto found = table.find(key);
  return found != table.end() ? found->second : nullptr;
}

#undef ARGAND_OF_COMPLEX
#undef ARGAND_OF_REALS
#undef ARGAND_OF_REAL
#undef ARGAND_ROW

Type type_named(std::string_view type) {
  if (contains(type, "complex<")) return Type::complex;
  if (contains(type, "float") || contains(type, "double")) return Type::real;
  return contains(type, "unsigned") ? Type::natural : Type::integer;
}

/// Splits at each separator that is outside all brackets.
std::vector<std::string_view> split_outside_brackets(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  int depth = 0;
  std::size_t start = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == separator && depth == 0) {
      parts.push_back(text.substr(start, i - start));
      start = i + 1;
    }
    if (text[i] == '<' || text[i] == '(') ++depth;
    if (text[i] == '>' || text[i] == ')') --depth;
  }
  parts.push_back(text.substr(start));
  return parts;
}

}  // namespace

std::optional<Answer> Answer::for_routine(std::string_view mangled) {
  if (!mangled.starts_with("_ZN6argand")) return std::nullopt;
  const std::string plain = demangled(std::string(mangled));
  // Such as "argand::complex<float> argand::pow<float, int, 0>(argand::complex<float>, int)".
  const auto halves = split_outside_brackets(plain, '(');
  const auto heading = split_outside_brackets(halves.front(), ' ');
  if (halves.size() != 2 || heading.size() != 2) return std::nullopt;
  std::string_view name = heading[1].substr(0, heading[1].find('<'));
  const bool is_cudas = name.starts_with("argand::cuda_maths::");
  name.remove_prefix(name.rfind(':') + 1);
  for (const std::string_view prefix : {"argand_", "__"}) {
    if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
  }
  if (is_cudas && name.ends_with('f') && !is_one_of(name, "erf normcdf")) name.remove_suffix(1);

  Answer answer;
  answer.name_ = name;
  answer.result_ = type_named(heading[0]);
  std::string key = answer.name_ + ' ';
  for (const std::string_view each :
       split_outside_brackets(halves[1].substr(0, halves[1].size() - 1), ',')) {
    const Type type = answer.parameters_.emplace_back(type_named(each));
    const char letter = type < Type::real && key == "pow z" ? 'n' : 'x';
    key += type == Type::complex ? 'z' : letter;
  }
  answer.functions_ = {function_for<long double>(key), function_for<Quad>(key)};
  answer.warp_function_ = find_warp_function(key);
  answer.is_special_ = !is_cudas && find_special_function(name) != nullptr;
  if (answer.is_special_ || std::get<0>(answer.functions_) != nullptr) return answer;
  // To follow its steps would give the truth of a polynomial.
  if (is_cudas) throw Error(plain + " has no wider form");
  return std::nullopt;
}

template <class Wide>
std::array<Quad, 2> Answer::in(const Arguments<Quad>& exact) const {
  Arguments<Wide> x;
  std::ranges::copy(exact, x.begin());
  const std::size_t z = parameters_.front() == Type::complex ? 0 : 1;
  const auto [re, im] = is_special_ ? parts_of(reference::call_arb<Wide>(
                                          name_.c_str(), {x.at(z), x.at(z + 1)}, x[z == 0 ? 2 : 0]))
                                    : std::get<Function<Wide>>(functions_)(x);
  return {re, im};
}

template std::array<Quad, 2> Answer::in<long double>(const Arguments<Quad>&) const;
template std::array<Quad, 2> Answer::in<Quad>(const Arguments<Quad>&) const;

}  // namespace argand::shadow
