#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <optional>
#include <ostream>
#include <string>

#include "base/files.hpp"
#include "session/map_build.hpp"

namespace argand {

using SharedMap = std::shared_ptr<MapBuild>;

void PrintTo(const Point& z, std::ostream* stream);
void PrintTo(const Position& position, std::ostream* stream);
void PrintTo(Backend backend, std::ostream* stream);

/// The message of the Error that `action` throws, or "no error".
template <class Action>
std::string error_from(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

std::string asset(const std::string& name);

/// For SetUp: skips the test, with the reason, if it needs a GPU and there is none. With
/// ARGAND_REQUIRE_GPU set, it fails instead.
void skip_without(Backend backend);
/// Likewise, with ARGAND_REQUIRE_GFORTRAN.
void skip_without_gfortran();

/// One test body for both back ends.
class OnBackend : public testing::TestWithParam<Backend> {
 protected:
  void SetUp() override { skip_without(GetParam()); }

  SharedMap build(const std::string& text, Precision precision = Precision::float32);
  static Point at(Opinion& opinion, Point z, const Arguments& arguments = {});

  Runtime runtime{{.backend = GetParam()}};
};

#define ARGAND_ON_BOTH_BACKENDS(Suite)                                             \
  INSTANTIATE_TEST_SUITE_P(On, Suite, testing::Values(Backend::cpu, Backend::gpu), \
                           testing::PrintToStringParamName())

struct ProgramResult {
  int status = 0;
  std::string output;
  std::string errors;
};

/// Runs the argand program.
ProgramResult run_argand(const Command& arguments,
                         const std::vector<std::string>& environment = {});

}  // namespace argand
