#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace argand::emulator {

/// The line of the sketch whose code holds the call that returns to `offset`, through any inlining.
std::optional<int> source_line(const std::string& shared_object, std::size_t offset);

}  // namespace argand::emulator
