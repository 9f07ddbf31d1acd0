#pragma once

#include <nlohmann/json.hpp>

#include "support/harness.hpp"

namespace argand {

/// Runs the program on the test's back end.
class OnCommandLine : public OnBackend {
 protected:
  static ProgramResult argand(Command arguments) {
    arguments.insert(arguments.end(), {"--backend", testing::PrintToString(GetParam())});
    return run_argand(arguments);
  }

  static nlohmann::json json_from(Command arguments) {
    arguments.emplace_back("--json");
    const ProgramResult result = argand(arguments);
    EXPECT_EQ(result.status, 0) << result.errors;
    return nlohmann::json::parse(result.output);
  }

  std::string sketch(const std::string& text, const char* name = "a sketch.cu") {
    return folder.write(name, text);
  }

  ScratchFolder folder;
};

}  // namespace argand
