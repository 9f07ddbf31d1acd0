#pragma once

#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "session/map_build.hpp"
#include "tools/port/port.hpp"

namespace argand::port {

using Indices = std::vector<std::size_t>;
using Points = std::vector<Point>;

Points pick(const Points& points, const Indices& indices);
Indices all_indices(std::size_t count);
/// At most `count` of them, evenly spread.
Indices sample_of(const Indices& indices, std::size_t count);

/// The original, the port and the inputs that they share, and the means to build variants of both.
class Bench {
 public:
  /// Builds both and runs the original. Throws as check_port does.
  Bench(Runtime& runtime, const Sketch& sketch, const PortOptions& options, std::stop_token stop);

  const Sketch& sketch() const { return build_.sketch(); }
  MapBuild& build() { return build_; }
  const BuiltOriginal& built_original() const { return built_original_; }
  const PortOptions& options() const { return options_; }
  const Arguments& arguments() const { return arguments_; }

  /// Whose last place is the unit of every difference.
  Precision judged_precision() const;
  /// The narrower of the two sides', so that both see the same inputs.
  Precision input_precision() const;

  bool flushes() const { return sketch().switches.fast_math || sketch().switches.flush_to_zero; }

  const Points& inputs() const { return inputs_; }
  const Points& original_values() const { return original_values_; }
  /// Of about the view's size, and so an input that the user means to give.
  bool is_ordinary(std::size_t index) const;

  Opinion& original() { return *original_; }
  /// Throws Error if the sketch uses what only a GPU has.
  Opinion& port_on_host();
  /// The sketch's text on the standard library, and in higher precision. Null if it has none.
  Opinion* standard_port();
  Opinion* truth();

  Points evaluate(Opinion& opinion, const Points& points, Probing probing = Probing::none);
  Points evaluate(Opinion& opinion, const Points& points, const Arguments& changed);

  /// A changed sketch whose f takes `precision`, after the prelude's `header` if one is named.
  std::unique_ptr<Opinion> host_variant(const Sketch& sketch, Precision precision,
                                        std::string_view header = {});
  std::unique_ptr<MapBuild> gpu_variant(const Sketch& sketch, Precision precision);
  std::unique_ptr<Opinion> original_variant(const Original& original);

  /// Throws Cancelled if the check has been stopped.
  void announce(std::string_view step) const;

  std::vector<std::string> notes;

 private:
  struct Stop {
    MapBuild* build;
    void operator()() const { build->abandon(); }
  };

  std::unique_ptr<Opinion> load(std::string name, Program program, const Sketch& sketch) const;
  void choose_inputs();
  void run_original();
  Precision switch_for(Precision precision) const;
  Limits limits() const;

  Runtime& runtime_;
  const PortOptions& options_;
  std::stop_token stop_;
  BuiltOriginal built_original_;
  Precision switch_precision_;
  MapBuild build_;
  std::stop_callback<Stop> on_stop_;
  View view_;
  Arguments arguments_;
  Points inputs_;
  Points original_values_;
  std::unique_ptr<Opinion> original_;
  Lazy<std::unique_ptr<Opinion>> port_on_host_;
  Lazy<std::unique_ptr<Opinion>> standard_port_;
};

}  // namespace argand::port
