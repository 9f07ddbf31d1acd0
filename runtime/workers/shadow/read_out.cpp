#include "workers/shadow/read_out.hpp"

#include <cstring>
#include <limits>
#include <utility>

#include "base/parallel.hpp"

namespace argand::shadow {
namespace {

/// The rounded value, and what the rounding took off in units of its last place.
template <class Narrow>
std::pair<double, float> rounded(Quad truth) {
  using limits = std::numeric_limits<Narrow>;
  const auto value = static_cast<Narrow>(truth);
  if (!std::isfinite(value)) return {value, 0};
  const int exponent = std::ilogb(std::max(std::abs(value), limits::min()));
  const double place = std::ldexp(limits::epsilon(), exponent);
  const auto [digits, steps] = scaled_of(truth);
  return {value, static_cast<float>(steps == 0 ? (digits.high - value + digits.low) / place
                                               : static_cast<double>((truth - value) / place))};
}

/// The largest error among numbers of one type, in last places of the largest of them.
struct ScaledError {
  double largest = 0;
  double worst = 0;

  double in_places_of(ptx::Resolution resolution) const {
    const int exponent = std::max(std::ilogb(largest), resolution.least_exponent);
    return std::ldexp(worst, resolution.bits - 1 - exponent);
  }
};

/// The type of the number that starts there. A word that is lost whole counts once, as a float.
ptx::Type type_at(const MemoryShadow& shadows, std::size_t place, std::size_t end) {
  const Cell word = shadows.get(place - place % word_bytes, word_bytes, 0)[0];
  const Kind own = word.half(place % word_bytes / half_bytes, 0).kind();
  if (word.kind() == Kind::low && place + 2 * word_bytes <= end) return ptx::f64;
  const bool is_whole = word.is_plain() || word.fills_word() ||
                        (own == Kind::lost && word.half(1, 0).kind() == Kind::lost);
  if (is_whole && place % word_bytes == 0 && place + word_bytes <= end) return ptx::f32;
  return {own == Kind::brain ? ptx::Type::Kind::brain : ptx::Type::Kind::ieee, 16};
}

}  // namespace

Number ShadowedRegion::number_at(std::size_t place, ptx::Type type) const {
  std::uint64_t bits = 0;
  std::memcpy(&bits, region.data + place, type.bytes());
  return number_in(shadows.get(place, type.bytes(), Ledger::unplaced_reason), bits, type,
                   Ledger::unplaced_reason);
}

std::array<Number, 2> ShadowedRegion::element(ElementFormat format, std::size_t index) const {
  const std::size_t place = index * format.type.bytes();
  const ptx::Type part = format.part();
  return {number_at(place, part),
          format.type.is_complex() ? number_at(place + part.bytes(), part) : Number{}};
}

Array ShadowedRegion::truth(ElementFormat format, const Array& values, Ledger& ledger) const {
  Array truths =
      format.is_half ? zeros_like({{ScalarKind::real, Format::float32}, values.shape}) : values;
  const ScalarType type = truths.type;
  truths.residuals.assign(2 * truths.size(), 0);
  parallel_ranges(truths.size(), [&](std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last; ++i) {
      const auto [re, im] = element(format, i);
      Point truth{NAN, NAN};
      if (const std::uint32_t reason = std::max(re.reason, im.reason)) {
        ledger.count_value(reason);
        truths.residuals[2 * i] = truths.residuals[2 * i + 1] = NAN;
      } else if (!type.is_integer()) {
        const auto round = type.format == Format::float32 ? rounded<float> : rounded<double>;
        std::tie(truth.re, truths.residuals[2 * i]) = round(re.truth);
        std::tie(truth.im, truths.residuals[2 * i + 1]) = round(im.truth);
      }
      if (!type.is_integer()) store_scalar(type, &truths.bytes[i * type.bytes()], truth);
    }
  });
  return truths;
}

BufferError ShadowedRegion::error(Ledger& ledger) const {
  BufferError error;
  std::map<ptx::Resolution, ScaledError> by_type;
  for (std::size_t next = 0; next + half_bytes <= region.size;) {
    const ptx::Type type = type_at(shadows, next, region.size);
    const std::size_t place = std::exchange(next, next + type.bytes());
    if (is_plain(shadows.get(place, type.bytes(), Ledger::unplaced_reason))) continue;
    const Number number = number_at(place, type);
    if (number.reason != 0) {
      ++error.unknown;
      ledger.count_value(number.reason);
      continue;
    }
    ++error.measured;
    const auto truth = static_cast<double>(number.truth);
    if (!std::isfinite(truth) || !std::isfinite(number.value)) {
      if (Point{truth} != Point{number.value}) ++error.mismatches;
      continue;
    }
    auto& [largest, worst] = by_type[resolution_of(type)];
    largest = std::max(largest, std::abs(truth));
    worst = std::max(worst, std::abs(static_cast<double>(number.truth - number.value)));
  }
  for (const auto& [resolution, own] : by_type)
    error.scaled_ulp = std::max(error.scaled_ulp, own.in_places_of(resolution));
  return error;
}

}  // namespace argand::shadow
