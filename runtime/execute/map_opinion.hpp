#pragma once

#include <atomic>
#include <memory>

#include "execute/opinion.hpp"
#include "execute/program.hpp"

namespace argand {

class Worker;

/// A function's program, which stays loaded on a worker.
class MapOpinion : public Opinion {
 public:
  struct Setup {
    std::string name;
    Backend backend = Backend::cpu;
    std::shared_ptr<Worker> worker;
    Program program;
    std::vector<Parameter> parameters;
    /// Once this stops, work in progress is not waited for.
    std::stop_token abandoned;
  };

  explicit MapOpinion(Setup setup);
  ~MapOpinion() override;

  Outcome run(const Job& job, const Limits& limits) override;
  double time(const Job& job, int runs, const Limits& limits) override;

  /// For the arithmetic kernel, which evaluates `repeats` points in each thread.
  double time_repeated(const Job& job, int runs, int repeats, const Limits& limits);

 private:
  std::vector<Point> rounded_values(const Arguments& arguments) const;
  /// Runs `action` with a turn on a worker that has the program, and a deadline.
  template <class Action>
  auto on_worker(double seconds, const Limits& limits, Action action);

  Setup setup_;
  std::uint64_t id_;
  std::atomic<std::size_t> piece_size_;
};

}  // namespace argand
