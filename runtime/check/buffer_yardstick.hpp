#pragma once

#include <complex>
#include <span>

#include "check/output.hpp"
#include "check/verdict.hpp"

namespace argand {

struct YardstickSetting {
  Role role = Role::host;
  bool is_own_truth = false;
  /// If not 0, each buffer has a row for each of this many calls, which are judged apart. Whole
  /// inputs then stay as they are, since they pick a routine's cases.
  std::size_t calls = 0;
};

/// The automatic tolerance for a kernel sketch's outputs.
///
/// A mistake stays put when the inputs are nudged, but rounding errors are drawn afresh. So it runs
/// both sides on nudged inputs, and allows each element what it sees rounding do there.
class BufferYardstick {
 public:
  /// Outputs that have no error map are passed over.
  BufferYardstick(Opinion& value, Opinion& reference, const Job& job,
                  std::span<const Output> outputs, Limits limits, YardstickSetting setting = {});

  /// One for each output. It runs the opinions again only if some element is over the usual limit.
  std::vector<Tally> tally();

  /// After `tally`: the largest distance allowed to any element of that output that needed room.
  double widest_allowance(std::size_t output) const { return widest_.at(output); }

  /// An element that is beyond its room.
  struct Excess {
    std::size_t index = 0;
    bool is_in_doubt = false;
  };
  /// After `tally`.
  const std::vector<Excess>& excesses(std::size_t output) const {
    return trials_.at(output).excesses;
  }

 private:
  /// Of some complex values. Their squares need long double's range.
  class Spread {
   public:
    void add(Point z) {
      ++count_;
      sum_ += std::complex<long double>(z.re, z.im);
      squares_ += std::norm(std::complex<long double>(z.re, z.im));
    }
    Point mean() const {
      const auto z = std::complex<double>(sum_ / std::max(count_, 1.0L));
      return {z.real(), z.imag()};
    }
    double root_mean_square() const { return count_ < 1 ? 0 : root(squares_ / count_); }
    double deviation() const {
      return count_ < 2 ? 0 : root((squares_ - std::norm(sum_) / count_) / (count_ - 1));
    }

   private:
    static double root(long double x) { return static_cast<double>(std::sqrt(std::max(x, 0.0L))); }

    long double count_ = 0;
    std::complex<long double> sum_;
    long double squares_ = 0;
  };

  /// An element that is over the usual limit.
  struct Suspect {
    std::size_t index = 0;
    Spread moves;   ///< Of the reference, under nudges of the present size.
    Spread errors;  ///< Of the kernels, on the nudged inputs.
    double largest_move = 0;
    // What the fine nudges found.
    double fine_move = 0;
    double fine_noise = 0;
    double rounding = 0;  ///< What the reference's own rounding may have done to it.
  };
  struct Trial {
    const Output& output;
    const std::optional<Array>& wanted;
    std::vector<Suspect> suspects;
    std::size_t unprobed = 0;
    std::vector<Excess> excesses;
    double coarse_place = 0;    ///< The last place of the largest element.
    double half_place = 0;      ///< The same as a half, if the output is of halves.
    double usual_rounding = 0;  ///< The median over the suspects.
  };
  struct Room {
    double error = 0;
    double allowed = 0;
    bool is_in_doubt = false;  ///< If it is over what is allowed, rounding may still be the cause.
  };

  /// By up to `ulps`.
  void nudge(int times, double ulps);
  void keep_fine_figures();
  void round_both_ways();
  Room room_of(const Trial& trial, const Suspect& suspect) const;
  /// The most that any element exceeds its room, as a ratio.
  double worst_excess() const;
  /// Empty if the opinion fails on the job.
  std::optional<Outcome> attempt(Opinion& opinion, const Job& job) const;

  Opinion& value_;
  Opinion& reference_;
  const Job& job_;
  Limits limits_;
  YardstickSetting setting_;
  std::vector<double> largest_by_call_;
  std::vector<Trial> trials_;
  std::vector<double> widest_;
  std::uint64_t nudges_ = 0;
};

}  // namespace argand
