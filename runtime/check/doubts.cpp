#include "check/doubts.hpp"

#include <array>
#include <filesystem>

#include "base/format.hpp"
#include "base/text.hpp"

namespace argand {

std::string describe_doubts(std::span<const Doubt> doubts, std::string_view unit) {
  constexpr std::array causes{"the truth would take another branch",
                              "the truth is lost to a trick with a number's bits"};
  std::vector<std::string> clauses;
  for (const auto& [cause, file, line, values, threads] : doubts) {
    std::string& clause = clauses.emplace_back(causes.at(static_cast<std::size_t>(cause)));
    if (line != 0)
      clause +=
          formatted(" at line {} of {}", line, std::filesystem::path(file).filename().string());
    const std::uint64_t count = values != 0 ? values : threads;
    clause +=
        formatted(", for {} {}{}", count, values != 0 ? unit : "thread", count == 1 ? "" : "s");
  }
  return join(clauses, "; ");
}

Verdict objection_to_unknown_truth(const std::string& why) {
  return {Ruling::inconclusive, why,
          "Check it against a routine of your own, with --reference or `void reference(...)`."};
}

}  // namespace argand
