// Adaptive Clenshaw-Curtis quadrature (Clenshaw and Curtis, Numerische Mathematik 2, 1960). Its
// nodes include each panel's ends, so no jump can hide between two panels, and the same samples
// follow the phase all the way round for the argument principle.
#include "tools/contour/contour_integral.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace argand {
namespace {

using Value = std::complex<double>;

constexpr std::size_t rule_order = 16;
constexpr std::size_t rule_nodes = rule_order + 1;
/// A prime, so that a circle's panels don't repeat with a symmetry of f.
constexpr std::size_t first_panels = 61;
constexpr std::size_t most_contour_samples = 600'000;
constexpr std::size_t most_obstacles = 8;
/// The phase is followed only in steps this small, so that no whole turn is lost.
constexpr double largest_phase_step = std::numbers::pi / 4;
/// The same for |f|: beside a double zero, the phase can turn right round between two nodes.
constexpr double largest_modulus_ratio = 2;
/// A panel this many roundings long has hardly any two nodes different.
constexpr double shortest_panel_in_roundings = 32;
/// The roundings in f that are allowed for, besides that of z.
constexpr double roundings_in_f = 8;
/// Below this share of |f|, roughness that halving doesn't lessen is rounding, and not a jump.
constexpr double loudest_noise = 0.02;

struct ChebyshevRule {
  std::array<double, rule_nodes> places{};  ///< From 0 to 1.
  std::array<double, rule_nodes> weights{};
  /// These give the last four Chebyshev coefficients, which say how well f is resolved.
  std::array<std::array<double, rule_nodes>, 4> tail{};

  ChebyshevRule() {
    for (std::size_t j = 0; j < rule_nodes; ++j) {
      const double angle = std::numbers::pi * static_cast<double>(j) / rule_order;
      const auto end_half = [](std::size_t i) { return i % rule_order == 0 ? 0.5 : 1.0; };
      const auto coefficient = [&](std::size_t k) {
        return 2 * end_half(j) * end_half(k) * std::cos(static_cast<double>(k) * angle) /
               rule_order;
      };
      places[j] = (1 - std::cos(angle)) / 2;
      for (std::size_t k = 0; k <= rule_order; k += 2)
        weights[j] += coefficient(k) / (1 - static_cast<double>(k * k));
      for (std::size_t k = 0; k < tail.size(); ++k) tail[k][j] = coefficient(rule_order - k);
    }
  }
};

const ChebyshevRule& chebyshev_rule() {
  static const ChebyshevRule rule;
  return rule;
}

/// A stretch of one piece of the contour, and what its samples say.
struct ContourPanel {
  std::size_t piece = 0;
  double from = 0;
  double to = 0;
  std::vector<double> lineage;  ///< The median |f| of each panel that this one came from.
  double parent_roughness = 0;
  double sibling_roughness = 0;

  Value integral;
  double length = 0;
  double roughness = 0;  ///< The size of the last coefficients.
  double noise = 0;      ///< What rounding alone would make it.
  double smallest = HUGE_VAL;
  double largest = 0;
  double median = 0;
  double phase_change = 0;
  bool follows_phase = true;
  std::size_t finite_samples = 0;
  bool is_shortest = false;

  double t(std::size_t node) const { return std::lerp(from, to, chebyshev_rule().places[node]); }
  bool is_finite() const { return finite_samples == rule_nodes; }
};

class ContourWalk {
 public:
  ContourWalk(const Contour& contour, const Sampler& f, Precision precision)
      : contour_(contour),
        f_(f),
        epsilon_(with_real_type(
            precision, []<class T>(T) -> double { return std::numeric_limits<T>::epsilon(); })),
        result_{.contour = contour, .precision = precision} {}

  ContourResult run() {
    std::vector<ContourPanel> open = first();
    while (!open.empty()) {
      sample(open);
      const bool can_go_on =
          result_.evaluations + 2 * open.size() * rule_nodes <= most_contour_samples;
      std::vector<ContourPanel> halves;
      for (ContourPanel& panel : open) {
        if (can_go_on && needs_halving(panel)) {
          halve(panel, halves);
        } else {
          done_.push_back(std::move(panel));
        }
      }
      open = std::move(halves);
    }
    std::ranges::sort(done_, {}, [](const auto& each) { return std::pair(each.piece, each.from); });
    add_up();
    return result_;
  }

 private:
  std::vector<ContourPanel> first() {
    double length = 0;
    const auto length_of = [&](std::size_t piece) { return std::abs(contour_.velocity(piece, 0)); };
    for (std::size_t piece = 0; piece < contour_.pieces(); ++piece) {
      length += length_of(piece);
      reach_ = std::max({reach_, std::abs(contour_.at(piece, 0)), std::abs(contour_.at(piece, 1))});
    }
    if (contour_.is_circle()) reach_ = std::abs(to_std(contour_.centre)) + contour_.radius;
    std::vector<ContourPanel> panels;
    if (!std::isfinite(length) || length == 0) return panels;
    for (std::size_t piece = 0; piece < contour_.pieces(); ++piece) {
      const auto count = static_cast<int>(std::ceil(first_panels * (length_of(piece) / length)));
      for (int i = 0; i < count; ++i) panels.push_back({piece, 1.0 * i / count, (i + 1.0) / count});
    }
    return panels;
  }

  void sample(std::vector<ContourPanel>& panels) {
    std::vector<Point> points;
    for (const ContourPanel& panel : panels) {
      for (std::size_t j = 0; j < rule_nodes; ++j)
        points.push_back(to_point(contour_.at(panel.piece, panel.t(j))));
    }
    const std::vector<Point> values = f_(points);
    result_.evaluations += points.size();
    for (std::size_t i = 0; i < panels.size(); ++i)
      measure(panels[i], std::span(values).subspan(i * rule_nodes, rule_nodes));
    for (std::size_t i = 0; i < panels.size(); ++i) {
      if (!panels[i].lineage.empty()) panels[i].sibling_roughness = panels[i ^ 1U].roughness;
    }
  }

  void measure(ContourPanel& panel, std::span<const Point> values) const {
    const ChebyshevRule& rule = chebyshev_rule();
    std::array<Value, 4> tail{};
    double variation = 0;
    std::array<double, rule_nodes> moduli{};
    for (std::size_t j = 0; j < rule_nodes; ++j) {
      const Value w = to_std(values[j]);
      moduli[j] = std::abs(w);
      if (!std::isfinite(moduli[j])) {
        moduli[j] = HUGE_VAL;
        continue;
      }
      ++panel.finite_samples;
      panel.smallest = std::min(panel.smallest, moduli[j]);
      panel.largest = std::max(panel.largest, moduli[j]);
      panel.integral += rule.weights[j] * (panel.to - panel.from) *
                        contour_.velocity(panel.piece, panel.t(j)) * w;
      for (std::size_t k = 0; k < tail.size(); ++k) tail[k] += rule.tail[k][j] * w;
      if (j == 0) continue;
      const Value before = to_std(values[j - 1]);
      const double step = std::remainder(std::arg(w) - std::arg(before), 2 * std::numbers::pi);
      panel.phase_change += step;
      const auto [less, more] = std::minmax(moduli[j - 1], moduli[j]);
      panel.follows_phase &=
          std::abs(step) <= largest_phase_step && more <= largest_modulus_ratio * less;
      variation += std::abs(w - before);
    }
    panel.follows_phase &= panel.smallest > 0;
    std::ranges::nth_element(moduli, moduli.begin() + rule_nodes / 2);
    panel.median = moduli[rule_nodes / 2];
    panel.length = (panel.to - panel.from) * std::abs(contour_.velocity(panel.piece, panel.from));
    for (const Value coefficient : tail)
      panel.roughness = std::max(panel.roughness, std::abs(coefficient));
    const double roundings = panel.length / (epsilon_ * reach_);
    panel.is_shortest = roundings <= shortest_panel_in_roundings;
    panel.noise = roundings_in_f * epsilon_ * panel.largest + variation / roundings;
  }

  /// A jump or a kink lies in one half of a panel, but rounding roughens both alike, and halving is
  /// no help.
  static bool is_resolved(const ContourPanel& panel) {
    if (panel.is_shortest) return panel.roughness <= panel.noise / 16;
    if (panel.roughness <= panel.noise / 4) return true;
    return panel.lineage.size() > 3 && panel.roughness <= loudest_noise * panel.smallest &&
           panel.roughness <= 8 * panel.sibling_roughness &&
           panel.parent_roughness <= 16 * panel.roughness;
  }

  static bool needs_halving(const ContourPanel& panel) {
    if (panel.is_shortest) return false;
    // Where f is NaN, infinite or zero all along, halving would find nothing more.
    if (panel.finite_samples == 0 || (panel.is_finite() && panel.largest == 0)) return false;
    return !panel.is_finite() || !panel.follows_phase || !is_resolved(panel);
  }

  static void halve(ContourPanel& panel, std::vector<ContourPanel>& halves) {
    panel.lineage.push_back(panel.median);
    const double middle = (panel.from + panel.to) / 2;
    halves.push_back({panel.piece, panel.from, middle, panel.lineage, panel.roughness});
    halves.push_back({panel.piece, middle, panel.to, panel.lineage, panel.roughness});
  }

  /// Tells a pole from a zero from a jump by what |f| did as the panels closed in on it.
  std::optional<Obstacle::Kind> obstacle_in(const ContourPanel& panel) const {
    using enum Obstacle::Kind;
    constexpr std::size_t halvings = 6;
    constexpr double clear_change = 3;
    const bool has_history = panel.lineage.size() >= halvings;
    const double growth =
        has_history ? panel.median / panel.lineage[panel.lineage.size() - halvings] : 1;
    const bool has_grown = std::isfinite(growth) && growth > clear_change;
    if (!panel.is_finite()) return has_grown && panel.is_shortest ? pole : not_finite;
    if (panel.smallest == 0 && panel.largest == 0) return zero;
    // A panel that can't be halved, or that there were no samples left for, may be good enough.
    const double tolerated = panel.is_shortest ? 1000 * epsilon_ : 1e-4;
    const bool is_smooth = is_resolved(panel) || panel.roughness <= tolerated * panel.smallest;
    if (panel.follows_phase && is_smooth) return std::nullopt;
    if (!panel.is_shortest || !has_history) return unresolved;
    if (has_grown) return pole;
    return growth * clear_change < 1 ? zero : jump;
  }

  void note(Obstacle::Kind kind, const ContourPanel& panel) {
    const Value place = contour_.at(panel.piece, (panel.from + panel.to) / 2);
    const double near = std::max(1024 * epsilon_ * reach_, 2 * panel.length);
    for (Obstacle& known : result_.obstacles) {
      const bool is_diffuse = kind == known.kind && !panel.is_shortest;
      if (!is_diffuse && std::abs(to_std(known.place) - place) > near) continue;
      // The graver account of one place stands, and a pole explains what is not finite beside it.
      if (known.kind != Obstacle::Kind::pole && (kind > known.kind || kind == Obstacle::Kind::pole))
        known = {kind, to_point(place)};
      return;
    }
    if (result_.obstacles.size() < most_obstacles || (kind >= Obstacle::Kind::pole && !is_lost_))
      result_.obstacles.push_back({kind, to_point(place)});
  }

  void add_up() {
    Value integral;
    double phase_change = 0;
    for (const ContourPanel& panel : done_) {
      integral += panel.integral;
      phase_change += panel.phase_change;
      result_.error += panel.length * (2 * panel.roughness + panel.noise);
      std::optional<Obstacle::Kind> kind = obstacle_in(panel);
      // The sums can overflow though f doesn't.
      if (!is_lost_ && kind < Obstacle::Kind::pole &&
          !std::isfinite(std::abs(integral) + result_.error)) {
        kind = Obstacle::Kind::not_finite;
      }
      if (!kind) continue;
      note(*kind, panel);
      is_lost_ |= *kind >= Obstacle::Kind::pole;
    }
    if (is_lost_ || done_.empty()) return;
    result_.integral = to_point(integral);
    if (!contour_.is_closed || !result_.obstacles.empty()) return;
    const double turns = phase_change / (2 * std::numbers::pi);
    const bool is_backwards = contour_.is_clockwise() && !contour_.crosses_itself();
    result_.count = static_cast<int>(std::lround(is_backwards ? -turns : turns));
  }

  const Contour& contour_;
  const Sampler& f_;
  double epsilon_;
  double reach_ = 0;  ///< The largest |z|, which sets how finely z can be placed.
  std::vector<ContourPanel> done_;
  bool is_lost_ = false;  ///< There is no integral.
  ContourResult result_;
};

}  // namespace

ContourResult integrate_contour(const Contour& contour, const Sampler& f, Precision precision) {
  return ContourWalk(contour, f, precision).run();
}

}  // namespace argand
