#include "workers/shadow/blame.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "numbers/functions.hpp"
#include "workers/shadow/cures.hpp"

namespace argand::shadow {
namespace {

/// Less than this, in decimal digits, is ordinary rounding.
constexpr double least_loss = 1.1;
/// A line that the error passes this often has gathered it, whatever its worst step.
constexpr std::size_t least_repeats = 16;

Quad distance(Quad a, Quad b) {
  if (a == b || (std::isnan(a) && std::isnan(b))) return 0;
  return std::isnan(a - b) ? HUGE_VAL : std::fabs(a - b);
}

class Path {
 public:
  Path(const Tape& tape, std::uint32_t last, ptx::Type type) : tape_(tape), type_(type) {
    for (std::uint32_t at = last; at != 0 && !tape[at].is_input(); at = main_source(tape[at]))
      nodes_.push_back(&tape[at]);
    std::ranges::reverse(nodes_);
  }

  Culprit culprit(const Ledger& ledger) const {
    if (nodes_.empty()) return {};
    Blamed blamed = leap().value_or(Blamed{});
    if (blamed.loss == Loss::none) blamed = growth();
    const Node& node = *nodes_[blamed.at];
    const ptx::SourceLine& line = ledger.line(node.line);
    return {blamed.loss,
            line.file,
            {line.number, node.column},
            operation_name(node),
            blamed.digits,
            cure_for(blamed.loss, tape_, std::span(nodes_).subspan(blamed.at))};
  }

 private:
  struct Blamed {
    Loss loss = Loss::none;
    std::size_t at = 0;
    double digits = 0;
  };

  bool is_narrower(const Node& node) const {
    return resolution_of(node.type).bits < resolution_of(type_).bits;
  }
  double digits_of(const Node& node) const {
    return correct_digits(std::array{Number{node.truth, node.value}}, type_);
  }
  double lost_at(std::size_t at) const {
    return (at == 0 ? correct_digits({}, type_) : digits_of(*nodes_[at - 1])) -
           digits_of(*nodes_[at]);
  }

  /// The operand whose error does most to the result. 0 if its own rounding does far more.
  std::uint32_t main_source(const Node& node) const {
    Arguments<Quad> truths{};
    Arguments<Quad> values{};
    for (std::size_t i = 0; i < node.used().size(); ++i) {
      truths.at(i) = tape_[node.sources.at(i)].truth;
      values.at(i) = tape_[node.sources.at(i)].value;
    }
    // Once a value is in a narrower type, what matters is where it got there.
    const bool is_narrow = is_narrower(node) && node.meaning() != ptx::Meaning::convert;
    Quad largest = is_narrow ? 0 : distance(node.value, node.with(values)) / 8;
    std::uint32_t main = 0;
    for (std::size_t i = 0; i < node.used().size(); ++i) {
      if (distance(values.at(i), truths.at(i)) == 0) continue;
      // What has overflowed spoils the result, even where the truth would shrug it off.
      if (!std::isfinite(values.at(i))) return node.sources.at(i);
      Arguments<Quad> mixed = truths;
      mixed.at(i) = values.at(i);
      const Quad effect = distance(node.with(mixed), node.truth);
      if (effect > largest) std::tie(largest, main) = std::pair(effect, node.sources.at(i));
    }
    return main;
  }

  /// A step that takes all the digits at once, or all that a narrower type lacks.
  std::optional<Blamed> leap() const {
    const Node& first = *nodes_.front();
    const double least_normal = std::ldexp(1.0, resolution_of(first.type).least_exponent);
    if (std::fabs(first.value) < least_normal && lost_at(0) > least_loss)
      return Blamed{Loss::underflow, 0, lost_at(0)};
    for (std::size_t at = 0; at < nodes_.size(); ++at) {
      const Node& node = *nodes_[at];
      if (std::isinf(node.value) && std::isfinite(node.truth) && digits_before(at) > 1)
        return Blamed{Loss::overflow, at, lost_at(at)};
      if (at != 0 && (has_branch_cut(node.name()) || node.name() == "copysign") && has_crossed(at))
        return Blamed{Loss::cut, at, correct_digits({}, type_) - digits_of(node)};
    }
    if (is_narrower(first)) return Blamed{Loss::narrowing, 0, lost_at(0)};
    return std::nullopt;
  }

  double digits_before(std::size_t at) const { return lost_at(at) + digits_of(*nodes_[at]); }

  /// The operand is on the wrong side of 0, and the result has jumped for it.
  bool has_crossed(std::size_t at) const {
    const Node& side = *nodes_[at - 1];
    const Node& node = *nodes_[at];
    Arguments<Quad> on_the_cut{};
    for (std::size_t i = 0; i < node.used().size(); ++i) {
      const Node& source = tape_[node.sources.at(i)];
      on_the_cut.at(i) = &source == &side ? std::copysign(Quad{}, source.truth) : source.truth;
    }
    // Up to the cut itself, the function hardly moves.
    return std::signbit(side.value) != std::signbit(side.truth) && std::isfinite(node.value) &&
           distance(node.value, node.truth) > std::fabs(node.truth) / 2 &&
           distance(node.with(on_the_cut), node.truth) < std::fabs(node.truth) / 100;
  }

  Blamed growth() const {
    struct Line {
      double lost = 0;
      std::vector<std::size_t> steps;
    };
    std::map<std::uint32_t, Line> lines;
    for (std::size_t at = 0; at < nodes_.size(); ++at) {
      Line& line = lines[nodes_[at]->line];
      line.lost += lost_at(at);
      line.steps.push_back(at);
    }
    const Line& worst = std::ranges::max_element(lines, {}, [](const auto& each) {
                          return each.second.lost;
                        })->second;
    const std::size_t at =
        *std::ranges::max_element(worst.steps, {}, [&](std::size_t each) { return lost_at(each); });
    if (worst.steps.size() >= least_repeats) {
      const auto sums = std::ranges::count_if(worst.steps, [&](std::size_t each) {
        return each != 0 && is_term(*nodes_[each - 1], *nodes_[each]);
      });
      const bool only_adds = 10 * static_cast<std::size_t>(sums) >= 9 * worst.steps.size();
      return {only_adds ? Loss::long_sum : Loss::recurrence, at, worst.lost};
    }
    if (at == 0) return {Loss::approximation, at, worst.lost};
    return {is_sum(*nodes_[at]) ? Loss::cancellation : Loss::magnification, at, worst.lost};
  }

  bool is_term(const Node& term, const Node& sum) const {
    return is_sum(sum) && (sum.meaning() != ptx::Meaning::fma || &tape_[sum.sources[2]] == &term);
  }

  const Tape& tape_;
  ptx::Type type_;
  std::vector<const Node*> nodes_;  ///< From where the error began.
};

}  // namespace

Culprit find_culprit(const Tape& tape, const Ledger& ledger, Parts parts, ptx::Type type) {
  if (correct_digits({}, type) - correct_digits(parts, type) <= least_loss) return {};
  const Number& worst = *std::ranges::max_element(
      parts, {}, [](const Number& part) { return distance(part.value, part.truth); });
  return Path(tape, worst.node, type).culprit(ledger);
}

}  // namespace argand::shadow
