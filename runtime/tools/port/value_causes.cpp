// The causes that lie in the formula: a value on another branch, conjugated, or with swapped parts.

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "base/format.hpp"
#include "tools/port/causes.hpp"
#include "tools/port/sites.hpp"

namespace argand::port {
namespace {

using changes::Change;
using changes::Kind;

/// Every candidate is screened on this many inputs, and only the best is run on all.
constexpr std::size_t screening_inputs = 96;

/// A changed port, which gives a value for each of the inputs.
using ChangedPort = std::function<Points(const Points&)>;

struct Candidate {
  /// An input is mended if any of these mends it.
  std::vector<ChangedPort> ports;
  std::string experiment;
  std::string cure;
  std::optional<Position> position;
};

Points each_after(Change change, Points points) {
  for (Point& z : points) {
    const changes::Parts parts = changes::after(change, {z.re, z.im});
    z = {parts.re, parts.im};
  }
  return points;
}

class ValueTrials {
 public:
  explicit ValueTrials(const Difference& difference)
      : difference_(difference), bench_(difference.bench) {
    find_agreement();
    // Where the host agrees, the text is right, and only the whole function is worth changing.
    if (!difference.on_gpu) build_changeable();
  }

  Outcome branch_cut() {
    std::vector<Candidate> candidates{other_zero()};
    // Of sites that do as well, the last root is where a test of its side belongs.
    for (const std::size_t i :
         sites_by([](const Site& site) { return std::pair(site.calls_helper, ~site.end); })) {
      if (sites_[i].branches.empty()) continue;
      Candidate& candidate = candidates.emplace_back(Candidate{
          .experiment = formatted("Mended with `{}` on another branch", sites_[i].text),
          .cure = formatted("`{}` is on another branch than the original's value. Carry over any "
                            "test that picks a root, and don't split or merge roots, logarithms "
                            "or powers: sqrt(a * b) is not sqrt(a) * sqrt(b).",
                            sites_[i].text),
          .position = sites_[i].position});
      for (const Change change : sites_[i].branches) candidate.ports.push_back(at_site(i, change));
    }
    // The opposite sign everywhere is a wrong sign, and no cut.
    if (!differs_almost_everywhere_) {
      candidates.push_back(
          {{on_result({Kind::reflect}), on_result({Kind::shift, 0, 2}),
            on_result({Kind::shift, 0, -2})},
           "Mended with the result negated, or moved by 2 pi i",
           "The two put a branch cut in different places. Use the same roots and logarithms."});
    }
    return best_of(candidates, false, "Mended on another branch, or across a cut");
  }

  Outcome conjugate_or_swap() {
    std::vector<Candidate> candidates;
    const auto add = [&](const std::string& what, std::optional<Position> position, auto port_for) {
      candidates.push_back(
          {{port_for(Change{Kind::conjugate})},
           formatted("Mended with {} conjugated", what),
           formatted("Conjugate {}. Look for a conj too many or too few, or the other sign of i, "
                     "as between the conventions exp(iwt) and exp(-iwt).",
                     what),
           position});
      candidates.push_back({{port_for(Change{Kind::swap})},
                            formatted("Mended with the parts of {} swapped", what),
                            formatted("Swap the real and imaginary parts of {}.", what),
                            position});
    };
    // Of sites that do as well, a conj is the likeliest, and then the first to be evaluated.
    for (const std::size_t i : sites_by([](const Site& site) {
           return std::pair(!site.text.starts_with("conj(") && !site.text.starts_with("cuConj"),
                            site.end);
         })) {
      add(formatted("`{}`", sites_[i].text), sites_[i].position,
          [&](Change change) { return at_site(i, change); });
    }
    add("the result", {}, [&](Change change) { return on_result(change); });
    add("the input", {}, [&](Change change) { return on_input(change); });
    add("both the input and the result", {}, [&](Change change) -> ChangedPort {
      return [=, this](const Points& z) { return each_after(change, on_input(change)(z)); };
    });
    for (const Parameter& parameter : bench_.sketch().parameters) {
      if (parameter.type != ScalarKind::complex) continue;
      add("the parameter " + parameter.name, parameter.position,
          [&](Change change) { return on_parameter(parameter.name, change); });
    }
    return best_of(candidates, true, "Mended by conjugating or swapping any one value");
  }

 private:
  template <class Key>
  Indices sites_by(Key key) const {
    Indices order = all_indices(sites_.size());
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return key(sites_[i]); });
    return order;
  }

  void build_changeable() {
    for (const bool with_variables : {true, false}) {
      ChangeableSketch changeable = make_changeable(bench_.sketch(), with_variables);
      try {
        changeable_ =
            bench_.host_variant(changeable.sketch, bench_.build().precision(), changes_header);
        sites_ = std::move(changeable.sites);
        return;
      } catch (const SourceError&) {  // NOLINT(bugprone-empty-catch): noted below
      }
    }
    bench_.notes.emplace_back(
        "Branches and conjugates were tried on the whole function only: the sketch doesn't compile "
        "with its expressions wrapped.");
  }

  ChangedPort at_site(std::size_t site, Change change) const {
    return [=, this](const Points& z) {
      return bench_.evaluate(*changeable_, z, Probing::none, change_at(site, change));
    };
  }

  ChangedPort on_result(Change change) const {
    return [=, this](const Points& z) {
      return each_after(change, bench_.evaluate(difference_.opinion(), z));
    };
  }

  ChangedPort on_input(Change change) const {
    return [=, this](const Points& z) {
      return bench_.evaluate(difference_.opinion(), each_after(change, z));
    };
  }

  ChangedPort on_parameter(const std::string& name, Change change) const {
    const Arguments changed{{name, each_after(change, {bench_.arguments().at(name)}).front()}};
    return [=, this](const Points& z) {
      return bench_.evaluate(difference_.opinion(), z, Probing::none, changed);
    };
  }

  /// Steps off an axis to either side, by too little to change a continuous function.
  Candidate other_zero() const {
    Candidate candidate{
        .experiment = "Mended just off the axis, on the other side of a cut",
        .cure =
            "They differ only on the cut itself, where the sign of a zero picks the side. "
            "Fortran turns a real operand into (x, 0) first and C++ doesn't, so 1 - z can give "
            "opposite zeros. Write complex(1, 0) - z to match Fortran, and check each conj, "
            "minus sign and comparison that a zero passes through."};
    const double nudge = std::pow(last_place(1, bench_.input_precision()), 2);
    for (const double side : {1.0, -1.0}) {
      candidate.ports.emplace_back([=, this](Points points) {
        for (Point& z : points) {
          const double step = side * nudge * std::max(std::abs(z.re), std::abs(z.im));
          z = {z.re == 0 ? step : z.re, z.im == 0 ? step : z.im};
        }
        return bench_.evaluate(difference_.opinion(), points);
      });
    }
    return candidate;
  }

  void find_agreement() {
    std::size_t ordinary = 0;
    for (std::size_t index = 0; index < bench_.inputs().size(); ++index) {
      const Point value = difference_.values[index];
      if (!bench_.is_ordinary(index) || !is_finite(value)) continue;
      ++ordinary;
      const Yardstick& yardstick = difference_.yardstick;
      if (yardstick.is_within_limit(yardstick.distance(value, bench_.original_values()[index])))
        agreeing_.push_back(index);
    }
    differs_almost_everywhere_ = agreeing_.size() * 10 < ordinary;
    agreeing_ = sample_of(agreeing_, screening_inputs);
  }

  Indices right_at(const Candidate& candidate, const Indices& at) const {
    std::set<std::size_t> right;
    try {
      for (const ChangedPort& port : candidate.ports) {
        const Indices mended = difference_.mended(at, port(pick(bench_.inputs(), at)));
        right.insert(mended.begin(), mended.end());
      }
    } catch (const Error&) {
      return {};  // A change that makes the port hang or crash is no cure.
    }
    return {right.begin(), right.end()};
  }

  /// A branch is chosen input by input. Any other cure must also spoil nothing that was right.
  Outcome best_of(const std::vector<Candidate>& candidates, bool applies_everywhere,
                  std::string otherwise) const {
    const Indices wrong = sample_of(difference_.indices, screening_inputs);
    const Candidate* best = nullptr;
    std::size_t most = 0;
    for (const Candidate& candidate : candidates) {
      const std::size_t count = right_at(candidate, wrong).size();
      if (count <= most) continue;
      if (applies_everywhere && 10 * right_at(candidate, agreeing_).size() < 9 * agreeing_.size())
        continue;
      best = &candidate;
      most = count;
    }
    if (best == nullptr) return {.experiment = std::move(otherwise)};
    return {.mended = right_at(*best, difference_.indices),
            .experiment = best->experiment,
            .cure = best->cure,
            .position = best->position};
  }

  const Difference& difference_;
  Bench& bench_;
  std::unique_ptr<Opinion> changeable_;
  std::vector<Site> sites_;
  Indices agreeing_;  ///< A sample of the ordinary inputs.
  bool differs_almost_everywhere_ = false;
};

}  // namespace

ValueOutcomes try_changed_values(const Difference& difference) {
  ValueTrials trials(difference);
  return {trials.branch_cut(), trials.conjugate_or_swap()};
}

}  // namespace argand::port
