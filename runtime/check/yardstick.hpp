#pragma once

#include <set>
#include <string>
#include <vector>

#include "check/sample.hpp"
#include "check/ulp.hpp"
#include "check/verdict.hpp"

namespace argand {

enum class Standing {
  agrees,
  // The three reasons to set an input aside.
  rounding,      ///< Rounding moves the reference's own value as far.
  out_of_range,  ///< The reference leaves the range of its type there, or all but does.
  library,       ///< Only the last bits of the library's functions differ, magnified.
  differs,
};

inline bool is_set_aside(Standing standing) {
  return standing != Standing::agrees && standing != Standing::differs;
}

struct Mark {
  Standing standing = Standing::agrees;
  PointError error;
};

/// Counts a mark, unless neither of its values is finite.
void count_mark(Tally& tally, const Mark& mark);

/// Decides whether a value is the reference's. It measures, at each input, how sure the reference
/// is: it runs it under other roundings, and at neighbouring inputs.
class Yardstick {
 public:
  /// `max_ulp` is the limit wherever the reference is itself that sure of its value.
  Yardstick(const Sample& sample, std::optional<double> max_ulp)
      : sample_(sample), max_ulp_(max_ulp), doubts_(sample.inputs.size()) {}

  /// `values[k]` is for the input `indices[k]`.
  std::vector<Mark> mark(const Indices& indices, const Points& values);

  /// How many ULP any value may be off at each input. Infinite where the reference can't judge.
  std::vector<double> tolerances(const Indices& indices);

  /// In units of the judged precision.
  PointError distance(Point value, Point reference) const;
  /// Within the limit, with no allowance for rounding.
  bool is_within_limit(PointError error) const;
  std::string describe() const;
  /// On probes that had to be left out.
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  struct Doubt {
    bool is_measured = false;
    double ulps = 0;  ///< Infinite if the value means nothing.
    double jump = 0;  ///< In ULP: how far the value leaps close by, if it does.
    bool finite_nearby = false;
    bool left_range = false;
    bool near_overflow = false;
    bool underflowed = false;
  };

  double limit() const;
  /// Whether a limit that the user has set holds in spite of this doubt.
  bool is_slight(const Doubt& doubt) const;
  /// Finds the doubt at those inputs where it is not yet known.
  void measure(Indices indices);
  void measure_rounding(const Indices& indices);
  void measure_conditioning(const Indices& indices);
  /// The truth has no rounding to show what the steps of a formula risk. Where its slope happens to
  /// vanish, or it is about to jump, that shows a little further off.
  void measure_surroundings(const Indices& indices);
  void measure_range(const Indices& indices);
  /// Raises each input's doubt to the distance from its value to the moved one.
  void absorb(const Indices& indices, const Points& values, const Points& moved, Precision unit);
  /// Empty if the reference can't be run that way.
  Points probe(const Points& points, Probing probing, const Arguments& changed = {});
  Standing standing_of(std::size_t index, Point value, PointError error) const;
  bool is_at_rim(std::size_t index, Point value) const;

  const Sample& sample_;
  std::optional<double> max_ulp_;
  std::vector<std::string> notes_;
  std::vector<Doubt> doubts_;
  std::set<Probing> failed_probes_;
};

}  // namespace argand
