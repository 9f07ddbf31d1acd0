#pragma once

#include "check/kinship.hpp"
#include "session/build.hpp"

namespace argand {

/// A sketch in a comparison, with its results if it has run.
struct Member {
  SharedBuild build;
  Arguments arguments;
  std::span<const Output> outputs;  ///< Kernel sketches are told apart by these.
};

/// For each member, the index of the first that computes the same function: often its own. Only
/// sketches of one family are ranked against each other, or lent each other's truth.
std::vector<std::size_t> find_families(std::span<const Member> members, const Limits& limits);

/// The index of the sketch that supplies a member's truth: itself if it is generic, else the first
/// generic one of its family.
std::optional<std::size_t> truth_lender(std::span<const Member> members,
                                        std::span<const std::size_t> families, std::size_t index);

/// A note for a sketch that is not of `other`'s family.
std::string describe_stranger(const std::filesystem::path& other);

}  // namespace argand
