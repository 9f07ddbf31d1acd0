#pragma once

#include "workers/shadow/memory_shadow.hpp"
#include "workers/shadow/register_shadow.hpp"

namespace argand::shadow {

/// The shadows of the memory that a frame has for each lane.
///
/// A call's parameters lie at the same offset in every lane's, so they are held as registers are,
/// and go to the memory only when something else may read them there.
class LocalShadow {
 public:
  /// For a new call, whose lanes have that many bytes each.
  void fit(std::size_t lane_bytes);

  /// All lanes', one after another.
  MemoryShadow& memory() {
    if (!held_.empty()) write_back();
    return *memory_;
  }

  // These are for a parameter of a word, or of two if it is wide. The next call may move it.
  const RegisterShadow& read(std::size_t offset, bool is_wide, ptx::Mask lanes);
  /// The caller then gives those lanes their shadows.
  RegisterShadow& write(std::size_t offset, bool is_wide, ptx::Mask lanes);

 private:
  struct Parameter {
    ptx::Mask lanes = 0;  ///< For which it stands in for the memory.
    RegisterShadow shadow;
  };

  Parameter& hold(std::size_t offset, bool is_wide);
  void write_back();

  std::size_t lane_bytes_ = 0;
  std::size_t room_ = 0;  ///< The most `lane_bytes_` that the memory has room for.
  std::unique_ptr<MemoryShadow> memory_ = std::make_unique<MemoryShadow>();
  std::vector<Parameter> parameters_;  ///< By their first words.
  std::vector<std::size_t> held_;      ///< Those that have lanes.
};

}  // namespace argand::shadow
