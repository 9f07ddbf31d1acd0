#include "session/argument_values.hpp"

#include <numbers>

#include "base/format.hpp"
#include "base/random_bits.hpp"

namespace argand {

Point value_of(const Expression& formula, std::span<const Point> shared, const Sketch& sketch,
               Position position) {
  try {
    return formula.value(shared);
  } catch (const Error& error) {
    throw SourceError(sketch.file, position,
                      formatted(R"("{}" has no value: {})", formula.text(), error.what()));
  }
}

ArgumentValues::ArgumentValues(const Sketch& sketch, std::size_t row, const Batch& batch)
    : argument_(sketch.routine->arguments[row]),
      is_extreme_(batch.is_extreme),
      seed_(random_bits(batch.seed, row)) {
  const auto evaluate = [&](const SharedExpression& formula) {
    return value_of(*formula, batch.shared, sketch, argument_.position);
  };
  const auto ends = [&](const ValueRange& range, Point usual) {
    if (!range) return usual;
    const Point stated{evaluate(range.low).re, evaluate(range.high).re};
    const bool fits = argument_.type.kind > ScalarKind::integer ||
                      (holds_integer(argument_.type.format, stated.re) &&
                       holds_integer(argument_.type.format, stated.im));
    if (!(stated.re <= stated.im) || !is_finite(stated) || !fits)
      throw SourceError(sketch.file, argument_.position,
                        formatted("the range of {} is from {} to {}, which holds no {}",
                                  argument_.name, stated.re, stated.im, argument_.type_word));
    if (argument_.is_logarithmic && &range == &argument_.range && stated.re <= 0 && stated.im >= 0)
      throw SourceError(
          sketch.file, argument_.position,
          formatted("the range of {} is logarithmic, and so can't reach 0", argument_.name));
    return stated;
  };
  Point usual{1, 4};
  if (argument_.type.kind == ScalarKind::boolean) usual = {0, 1};
  if (argument_.type_word == "char") usual = {'A', 'Z'};
  if (argument_.type.kind >= ScalarKind::real) usual = {-4, 4};
  real_ends_ = ends(argument_.range, usual);
  imaginary_ends_ = ends(argument_.imaginary_range, real_ends_);
  std::ranges::transform(argument_.start, std::back_inserter(start_), evaluate);
}

double ArgumentValues::chance() { return random_share(seed_, draws_++); }

Point ArgumentValues::highest() const {
  return argument_.values.empty() ? Point{real_ends_.im} : argument_.values.back();
}

Point ArgumentValues::lowest() const {
  return argument_.values.empty() ? Point{real_ends_.re} : argument_.values.front();
}

double ArgumentValues::within(double low, double high) {
  const double share = chance();
  if (!argument_.is_logarithmic || low * high <= 0) return low * (1 - share) + high * share;
  return std::copysign(
      std::exp(std::log(std::abs(low)) * (1 - share) + std::log(std::abs(high)) * share), low);
}

double ArgumentValues::usual_real() {
  constexpr std::array special{0.0, 0.0, 1.0, 1.0, -1.0, 0.5, 2.0, -2.0, 3.0, -3.0};
  const double kind = chance();
  // An array's elements are used together, and a mixture of sizes would hide the small ones.
  if (argument_.is_array()) return within(-4, 4);
  if (kind < 0.12) return special.at(static_cast<std::size_t>(chance() * special.size()));
  const double sign = chance() < 0.5 ? -1 : 1;
  if (kind < 0.22) return sign * std::pow(10, -4 * chance());
  return sign * (kind < 0.4 ? 4 * std::pow(10, chance()) : 4 * chance());
}

double ArgumentValues::extreme_real(double scale) {
  return (chance() < 0.5 ? -scale : scale) * (0.1 + 0.9 * chance());
}

Point ArgumentValues::stated() {
  if (argument_.type.is_complex() && argument_.is_logarithmic && !argument_.imaginary_range) {
    const double size = within(real_ends_.re, real_ends_.im);
    const double angle = 2 * std::numbers::pi * chance();
    return {size * std::cos(angle), size * std::sin(angle)};
  }
  const auto part = [&](Point ends) {
    const double x = within(ends.re, ends.im);
    // Code often treats whole numbers apart, and zero above all.
    const double kind = argument_.is_array() ? 1 : chance();
    const double plain = kind < 0.04 ? 0 : std::round(x);
    return kind < 0.1 && plain >= ends.re && plain <= ends.im ? plain : x;
  };
  const double re = part(real_ends_);
  return {re, part(imaginary_ends_)};
}

Point ArgumentValues::next(std::size_t element) {
  if (element < start_.size()) return start_[element];
  const std::vector<Point>& values = argument_.values;
  if (!values.empty())
    return values[static_cast<std::size_t>(chance() * static_cast<double>(values.size()))];
  if (argument_.type.kind <= ScalarKind::integer)
    return {std::clamp(std::floor(within(real_ends_.re, real_ends_.im + 1)), real_ends_.re,
                       real_ends_.im)};
  if (argument_.range || argument_.imaginary_range) return stated();
  if (is_extreme_) {
    // Code that guards against overflow does so at the very ends, so they get a third of the draws.
    const double place = std::clamp(3 * chance() - 1.5, -1.0, 1.0);
    const double scale =
        std::ldexp(1.99, static_cast<int>(place * (facts_of(argument_.type.format).max_exponent -
                                                   1 - 4 * chance() * chance())));
    const double re = extreme_real(scale);
    return {re, extreme_real(scale)};
  }
  const double re = usual_real();
  const bool is_whole = re == std::round(re);
  return {re, is_whole && chance() < 0.6 ? 0 : usual_real()};
}

std::vector<Point> shared_values(const Sketch& sketch, std::size_t number,
                                 const RecordedCall& given) {
  const std::vector<RoutineArgument>& rows = sketch.routine->arguments;
  Batch batch{.shared = std::vector<Point>(rows.size()), .seed = number};
  std::vector<bool> is_set(rows.size());
  const auto is_ready = [&](const RoutineArgument& row) {
    for (std::size_t i = 0; row.range && i < rows.size(); ++i) {
      if (!is_set[i] && (row.range.low->uses(i) || row.range.high->uses(i))) return false;
    }
    return true;
  };
  // The lists of values count up together, and so meet every combination if there are few.
  std::size_t combinations = 1;
  for (std::size_t round = 0; round < rows.size(); ++round) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (!rows[i].is_shared || is_set[i] || !is_ready(rows[i])) continue;
      is_set[i] = true;
      ArgumentValues values(sketch, i, batch);
      const std::size_t choices = rows[i].values.size();
      if (given.contains(i)) {
        batch.shared[i] = given.at(i)[0];
      } else if (choices != 0 && combinations * choices <= most_batches) {
        batch.shared[i] = rows[i].values[choices - 1 - number / combinations % choices];
        combinations *= choices;
      } else if (number < 2) {
        batch.shared[i] = number == 0 ? values.highest() : values.lowest();
      } else {
        batch.shared[i] = values.next(0);
      }
    }
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].is_shared && !is_set[i])
      throw SourceError(sketch.file, rows[i].position,
                        formatted("the range of {} depends on itself", rows[i].name));
  }
  return batch.shared;
}

}  // namespace argand
