#pragma once

#include <set>
#include <string>
#include <vector>

#include "tools/port/bench.hpp"

namespace argand::port {

enum class Standing {
  agrees,
  // The three reasons to set an input aside.
  rounding,      ///< Rounding moves the original's own value as far.
  out_of_range,  ///< The original leaves the range of its type there, or all but does.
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

/// Decides whether a value is the original's. It measures, at each input, how sure the original
/// is: it runs it under other roundings, and at neighbouring inputs.
class Yardstick {
 public:
  explicit Yardstick(Bench& bench) : bench_(bench), doubts_(bench.inputs().size()) {}

  /// `values[k]` is for the input `indices[k]`.
  std::vector<Mark> mark(const Indices& indices, const Points& values);

  /// How many ULP any port may be off at each input. Infinite where the original can't judge.
  std::vector<double> tolerances(const Indices& indices);

  /// In units of the judged precision.
  PointError distance(Point value, Point reference) const;
  /// Within the limit, with no allowance for rounding.
  bool is_within_limit(PointError error) const;
  std::string describe() const;

 private:
  struct Doubt {
    bool is_measured = false;
    double ulps = 0;  ///< Infinite if the value means nothing.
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
  void measure_range(const Indices& indices);
  /// Raises each input's doubt to the distance from its value to the moved one.
  void absorb(const Indices& indices, const Points& values, const Points& moved, Precision unit);
  /// Empty if the original can't be run that way.
  Points probe(const Points& points, Probing probing);
  Standing standing_of(std::size_t index, Point value, PointError error) const;
  bool is_at_rim(std::size_t index, Point value) const;

  Bench& bench_;
  std::vector<Doubt> doubts_;
  std::set<Probing> failed_probes_;
};

}  // namespace argand::port
