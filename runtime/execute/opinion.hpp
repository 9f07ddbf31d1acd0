#pragma once

#include <stop_token>

#include "execute/kernel_plan.hpp"
#include "execute/probing.hpp"
#include "numbers/inputs.hpp"
#include "source/sketch.hpp"

namespace argand {

/// The opinions that there can be on a sketch.
enum class Role {
  value,  ///< The sketch on the chosen back end.
  host,   ///< The CPU reference, in the same precision.
  truth,  ///< The same text in higher precision.
};

enum class Backend { gpu, cpu };

struct Limits {
  double seconds = 10;
  /// If set, `seconds` limits each piece of the work, so that only code that hangs runs out.
  bool per_piece = false;
  /// Honoured between pieces, which leaves the worker running.
  std::stop_token stop;
  /// A little work that the user is waiting for doesn't queue behind other CPU workers.
  bool urgent = false;
};

/// What an opinion is asked: a map's points, or a kernel sketch's buffers and launches.
struct Job {
  Inputs points;
  Arguments arguments;
  Probing probing = Probing::none;
  KernelPlan plan;
  Watch watch;  ///< Only the PTX executor heeds it.

  /// Whether each value depends on its own input alone, so that any can be asked for again.
  bool is_pointwise() const { return plan.groups.empty(); }
};

/// One way to compute a sketch: an executor with a number model. Any thread may use it.
class Opinion {
 public:
  struct Traits {
    std::string name;  ///< Starts its messages, as in "wave.cu on the GPU".
    Backend backend = Backend::cpu;
    Precision precision = Precision::float32;  ///< Of its inputs and values.
    bool is_remote = false;
    bool prints = false;  ///< If so, it is not run again just to be measured.
    bool uses_shadows = false;
  };

  explicit Opinion(Traits traits) : traits_(std::move(traits)) {}
  Opinion(const Opinion&) = delete;
  Opinion& operator=(const Opinion&) = delete;
  virtual ~Opinion() = default;

  const std::string& name() const { return traits_.name; }
  Backend backend() const { return traits_.backend; }
  Precision precision() const { return traits_.precision; }
  bool is_remote() const { return traits_.is_remote; }
  bool prints() const { return traits_.prints; }
  /// For the truth of a picture or of a kernel: the type that it is computed in.
  std::string_view wide_type() const {
    return traits_.uses_shadows ? "double-double" : type_name(facts_of(precision()).truth);
  }

  /// Throws Error for a crash, a fault or a time-out, SourceError if that has a line, and
  /// Cancelled.
  virtual Outcome run(const Job& job, const Limits& limits) = 0;

  /// The time of one run, in milliseconds. A short one is the mean of up to `runs` on end.
  virtual double time(const Job& job, int runs, const Limits& limits) = 0;

  /// What a user should know about where its values have come from, or nothing.
  virtual std::string remark() const { return {}; }

  /// A map's values.
  Array evaluate(Inputs points, Arguments arguments, const Limits& limits,
                 Probing probing = Probing::none) {
    return std::move(
        run({std::move(points), std::move(arguments), probing}, limits).outputs.at(0).array);
  }

 private:
  Traits traits_;
};

}  // namespace argand
