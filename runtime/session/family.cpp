#include "session/family.hpp"

#include "base/format.hpp"

namespace argand {
namespace {

bool are_kin(const Member& later, const Member& earlier, const Limits& limits) {
  if (!later.build || !earlier.build) return false;
  if (later.build->sketch().kernels || earlier.build->sketch().kernels) {
    const std::optional<OutputGap> gap = gap_between(later.outputs, earlier.outputs);
    return gap && gap->is_rounding;
  }
  try {
    return compute_same_function(*later.build, *earlier.build, later.arguments, limits);
  } catch (const Error&) {
    // Whichever of them fails says so in its own run.
    return false;
  }
}

}  // namespace

std::vector<std::size_t> find_families(std::span<const Member> members, const Limits& limits) {
  std::vector<std::size_t> families;
  for (const Member& member : members) {
    std::size_t first = 0;
    while (first < families.size() &&
           (families[first] != first || !are_kin(member, members[first], limits)))
      ++first;
    families.push_back(first);
  }
  return families;
}

std::optional<std::size_t> truth_lender(std::span<const Member> members,
                                        std::span<const std::size_t> families, std::size_t index) {
  const auto can_lend = [&](std::size_t i) {
    return families[i] == families[index] && members[i].build && members[i].build->is_generic();
  };
  if (can_lend(index)) return index;
  for (std::size_t i = 0; i < members.size(); ++i) {
    if (can_lend(i)) return i;
  }
  return std::nullopt;
}

std::string describe_stranger(const std::filesystem::path& other) {
  return formatted(
      "it differs from {} by more than rounding. They compute different functions, so "
      "neither is ranked against the other or lent its truth",
      other.filename().string());
}

}  // namespace argand
