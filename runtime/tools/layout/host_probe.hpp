#pragma once

#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/process.hpp"
#include "tools/layout/layout.hpp"

namespace argand {

/// The length of the arrays that make the round trip.
constexpr int round_trip_count = 64;

struct HostType {
  std::string family;
  std::string type;
  std::string source;  ///< In assets/layout.
  std::string compiler;
  std::string cure;  ///< For a missing compiler.
};

std::vector<HostType> host_types(Precision precision);

/// A program in a host language that measures its complex type, and makes and checks an array.
class HostProbe {
 public:
  /// Compiles and runs it. Throws Error or Cancelled.
  HostProbe(const HostType& type, Precision precision, std::stop_token stop);

  const TypeLayout& layout() const { return layout_; }
  /// The array, as it lay in that program's memory.
  const std::string& array_bytes() const { return array_bytes_; }

  /// How many elements the program finds wrong in the array that came back.
  int count_wrong(std::string_view bytes) const;

 private:
  std::string output_of(const Command& command) const;

  std::stop_token stop_;
  ScratchFolder folder_;
  TypeLayout layout_;
  std::string array_bytes_;
};

}  // namespace argand
