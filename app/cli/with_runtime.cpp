#include "cli/with_runtime.hpp"

#include <iostream>
#include <optional>
#include <sstream>

#include "base/containment.hpp"
#include "execute/link_errors.hpp"

namespace argand::cli {
namespace {

/// Keeps back standard output for as long as it lives.
class HeldOutput {
 public:
  HeldOutput() : usual_(std::cout.rdbuf(&held_)) {}
  HeldOutput(const HeldOutput&) = delete;
  HeldOutput& operator=(const HeldOutput&) = delete;
  ~HeldOutput() {
    std::cout.rdbuf(usual_);
    std::cout << held_.view();
  }

  void discard() { held_.str(""); }

 private:
  std::stringbuf held_;
  std::streambuf* usual_;
};

}  // namespace

int with_runtime(RuntimeOptions options, const std::function<int(Runtime&)>& work) {
  const std::string& shortfall = sandbox_support().shortfall;
  if (options.notify && !shortfall.empty()) options.notify("warning: " + shortfall);
  for (int losses = 1;; ++losses) {
    std::optional<HeldOutput> output;
    if (options.gpu.is_remote() && options.backend != Backend::cpu) output.emplace();
    try {
      Runtime runtime(options);
      return work(runtime);
    } catch (const LinkLost& loss) {
      if (!output || (losses > 1 && options.backend)) throw;
      output->discard();
      if (losses > 1) options.backend = Backend::cpu;
      std::cerr << "argand: " << loss.what()
                << (losses > 1 ? " Starting again on the CPU.\n"
                               : " Reconnecting, and starting again.\n");
    }
  }
}

}  // namespace argand::cli
