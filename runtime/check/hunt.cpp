#include "check/hunt.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <limits>
#include <random>

#include "check/hard_points.hpp"
#include "numbers/grid.hpp"

namespace argand {
namespace {

constexpr std::size_t leader_count = 24;
constexpr int refine_rounds = 12;
constexpr int tries_per_leader = 40;
constexpr int zero_seeds_per_side = 8;
constexpr int secant_steps = 24;

/// How many binary orders of magnitude the parts are from 1.
double oddness(Point z) {
  const auto orders = [](double x) { return x == 0 ? 1 : std::abs(std::log2(std::abs(x))); };
  return orders(z.re) + orders(z.im);
}

/// Secant steps from a coarse grid of starts. Those that settle end at zeros, where terms cancel.
std::vector<Point> find_zeros(const Function& f, Precision precision, const View& view) {
  using Complex = std::complex<double>;
  const Grid grid{view.axes == Axes::linear ? view : View{}, zero_seeds_per_side,
                  zero_seeds_per_side};
  const Inputs seeds = grid.inputs(precision);
  std::vector<Point> previous;
  std::vector<Point> current;
  for (std::size_t i = 0; i < seeds.size(); ++i) {
    previous.push_back(seeds[i]);
    current.push_back(round_to(precision, Point{seeds[i].re + grid.step().re / 16, seeds[i].im}));
  }
  const auto complex = [](Point z) { return Complex(z.re, z.im); };
  Array before = f(list_of(previous, precision));
  for (int step = 0; step < secant_steps; ++step) {
    Array now = f(list_of(current, precision));
    for (std::size_t i = 0; i < current.size(); ++i) {
      const Complex z = complex(current[i]);
      const Complex next =
          z - complex(now[i]) * (z - complex(previous[i])) / (complex(now[i]) - complex(before[i]));
      const Point rounded = round_to(precision, Point{next.real(), next.imag()});
      previous[i] = current[i];
      if (is_finite(rounded)) current[i] = rounded;
    }
    before = std::move(now);
  }
  return current;
}

class Hunter {
 public:
  Hunter(const Function& value, const Function& reference, Precision precision, Measure measure)
      : value_(value), reference_(reference), precision_(precision), measure_(measure) {}

  void try_points(const std::vector<Point>& points) {
    if (points.empty()) return;
    const Inputs inputs = list_of(points, precision_);
    const Array values = value_(inputs);
    const Array references = reference_(inputs);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const Finding finding{
          inputs[i], values[i], references[i],
          error_of(values[i], references[i], references.residual(i), precision_, measure_)};
      if (finding.error.kind == PointError::Kind::finite) leaders_.push_back(finding);
      if (!finding.error.is_mismatch()) continue;
      ++result_.mismatches;
      if (!result_.mismatch || oddness(finding.input) < oddness(result_.mismatch->input))
        result_.mismatch = finding;
    }
    result_.tried += inputs.size();
    std::ranges::stable_sort(leaders_, std::greater(),
                             [](const Finding& each) { return each.error.ulps; });
    const auto repeats = std::ranges::unique(leaders_, {}, &Finding::input);
    leaders_.erase(repeats.begin(), repeats.end());
    leaders_.resize(std::min(leaders_.size(), leader_count));
  }

  /// Tries neighbours of the worst so far, from a few ULP away to as far again from zero.
  void refine() {
    const double digits = facts_of(precision_).digits;
    std::vector<Point> points;
    for (const Finding& leader : leaders_) {
      for (int i = 0; i < tries_per_leader; ++i) {
        const double reach = std::exp2(-digits * std::abs(uniform()));
        const Point z = round_to(precision_, Point{leader.input.re * (1 + reach * uniform()),
                                                   leader.input.im * (1 + reach * uniform())});
        if (is_finite(z)) points.push_back(z);
      }
    }
    try_points(points);
  }

  HuntResult result() {
    if (!leaders_.empty()) result_.worst = leaders_.front();
    return result_;
  }

 private:
  double uniform() { return std::uniform_real_distribution<double>(-1, 1)(generator_); }

  const Function& value_;
  const Function& reference_;
  Precision precision_;
  Measure measure_;
  std::mt19937_64 generator_{2};  // NOLINT(bugprone-random-generator-seed): runs must repeat
  std::vector<Finding> leaders_;
  HuntResult result_;
};

}  // namespace

ErrorSummary with_hunt(ErrorSummary summary, const HuntResult* hunt) {
  if (hunt == nullptr) return summary;
  if (hunt->worst && hunt->worst->error.ulps > summary.max_ulp) {
    summary.max_ulp = hunt->worst->error.ulps;
    summary.worst_input = hunt->worst->input;
  }
  summary.mismatches += hunt->mismatches;
  if (!summary.mismatch_input && hunt->mismatch) summary.mismatch_input = hunt->mismatch->input;
  return summary;
}

HuntResult hunt(const Function& value, const Function& reference, Precision precision,
                const View& view, Measure measure) {
  Hunter hunter(value, reference, precision, measure);
  hunter.try_points(hard_points(precision, view));
  hunter.try_points(find_zeros(reference, precision, view));
  for (int round = 0; round < refine_rounds; ++round) hunter.refine();
  return hunter.result();
}

}  // namespace argand
