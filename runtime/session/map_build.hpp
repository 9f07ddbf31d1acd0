#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <stop_token>

#include "compile/machine_code.hpp"
#include "compile/original/build.hpp"
#include "compile/signature.hpp"
#include "session/runtime.hpp"

namespace argand {

/// The two precisions at which MPC evaluates a point. If the results differ, neither is sure.
/// The lower already keeps 1 + x exact for the smallest double x.
constexpr std::array<int, 2> exact_bits{1152, 2304};

constexpr std::string_view truth_type_name(Precision precision) {
  return precision == Precision::float32 ? "long double" : "binary128";
}

enum class Effort {
  full,
  preview,  ///< See PreviewCompiler.
};

/// A map sketch that NVRTC has accepted. Each opinion is built when it is first asked for, and
/// any thread may ask.
class MapBuild {
 public:
  /// `precision` is the switch, which a fixed-type sketch ignores. Throws SourceError.
  MapBuild(Runtime& runtime, Sketch sketch, Precision precision, const std::stop_token& stop = {},
           Effort effort = Effort::full);

  /// Its values are the sketch's, but its times and registers are not.
  bool is_preview() const { return !device_code_.library.empty(); }

  const Sketch& sketch() const { return sketch_; }
  const Device& device() const { return device_; }
  const DeviceCode& device_code() const { return device_code_; }
  Style style() const { return signature_.style; }
  /// That of the type which f takes.
  Precision precision() const { return signature_.precision; }
  /// Written with `real` and `complex`, so that other types can stand in for them.
  bool is_generic() const { return style() == Style::argand; }

  /// The sketch on the chosen back end.
  Opinion& value();
  /// What building `value()` took. It must have been built.
  double compile_ms() const { return compile_ms_; }

  /// The CPU reference: the sketch's original, if it has one. Throws Unavailable if it can't be
  /// built here, and SourceError for a mistake in the original.
  Opinion& host();
  /// Whether `host()` uses the standard library's functions, or is the sketch's own CPU build.
  bool host_is_independent();

  /// The sketch's original, which it must have. Throws as `host()` does.
  const BuiltOriginal& built_original();
  /// Another original, such as the sketch's with further flags, on the sketch's parameters.
  /// It takes and gives values in `precision`. Throws as `host()` does.
  std::unique_ptr<MapOpinion> opinion_of(const Original& original, Precision precision,
                                         const std::stop_token& stop = {});

  /// The same text in higher precision, rounded to `precision`. Throws Unavailable.
  Opinion& truth(Precision precision);
  /// The same with MPC, at `exact_bits[level]`. Throws Unavailable.
  Opinion& exact(Precision precision, std::size_t level);

  /// Whether `exact()`, which must have been built, calls Arb for a special function.
  bool exact_uses_arb() const { return exact_uses_arb_; }

  /// The GPU kernel that times arithmetic alone.
  MapOpinion& arithmetic();

  /// Compiles again with line information, which an edit doesn't wait for. Throws Error.
  MachineCode machine_code(const std::stop_token& stop = {});

  /// Ends all work in progress, because a newer build has taken over.
  void abandon() { abandoned_.request_stop(); }
  std::stop_token abandoned() const { return abandoned_.get_token(); }

 private:
  using Kept = Lazy<std::unique_ptr<MapOpinion>>;

  std::unique_ptr<MapOpinion> on_gpu(const DeviceCode& code);
  std::unique_ptr<MapOpinion> on_cpu(std::string_view role, Program program, int niceness);
  std::unique_ptr<MapOpinion> on_host(const BuiltOriginal& built, Precision precision);
  Program own_cpu_program();
  /// Throws Unavailable.
  std::string reference_code(Target target, Precision precision);

  Runtime& runtime_;
  const Device& device_;
  Sketch sketch_;
  Precision switch_precision_;
  DeviceCode device_code_;
  Signature signature_;
  std::stop_source abandoned_;
  std::atomic<double> compile_ms_;
  std::atomic<bool> host_is_independent_;
  std::atomic<bool> exact_uses_arb_;

  Lazy<std::string> own_cpu_code_;
  Lazy<std::string> exact_code_;
  Lazy<BuiltOriginal> built_original_;
  Kept value_;
  Kept host_;
  Kept arithmetic_;
  std::array<Kept, 2> truth_;
  std::array<std::array<Kept, exact_bits.size()>, 2> exact_;
};

}  // namespace argand
