#pragma once

#include <optional>
#include <string>

namespace argand {

/// Each outweighs those before it.
enum class Ruling { pass, inconclusive, fail };

/// "pass", "inconclusive" or "fail".
std::string_view ruling_name(Ruling ruling);

struct Verdict {
  Ruling ruling = Ruling::inconclusive;
  std::string reason;         ///< A clause, with no full stop.
  std::string remedy;         ///< If it is inconclusive: a sentence on what would settle it.
  std::size_t differing = 0;  ///< If it fails: how many of the values judged.
  std::size_t judged = 0;

  bool passed() const { return ruling == Ruling::pass; }
  /// The reason and the remedy.
  std::string text() const { return reason + (remedy.empty() ? "." : ". " + remedy); }
};

/// How the values fared against a reference. Those where neither side is finite are in no count.
struct Tally {
  std::size_t agreeing = 0;
  std::size_t differing = 0;
  std::size_t set_aside = 0;  ///< They are too far apart to agree, but the reference is in doubt.

  std::optional<std::size_t> example;  ///< The index of a value that differs.
  std::string flaw;                    ///< What is wrong with it, as a clause.
  double tolerance_used = 0;           ///< By the worst finite value: above 1 differs.

  std::size_t judged() const { return agreeing + differing + set_aside; }
};

enum class Coverage {
  sample,  ///< Some of a function's values. Each is one more try, so a minority may be set aside.
  whole,   ///< A kernel's output, of which every element counts.
};

/// The one rule: any difference fails, and too little evidence never passes. `against` names the
/// reference, as in "the truth".
Verdict decide(const Tally& tally, Coverage coverage, std::string_view against);

}  // namespace argand
