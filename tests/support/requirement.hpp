#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

/// Skips the test, which lacks `thing`: CLANG, DISPLAY, GFORTRAN, GPU or SSHD. With
/// ARGAND_REQUIRE_ and that word set in the environment, it fails instead.
#define ARGAND_SKIP_FOR_LACK_OF(thing, reason)                             \
  do {                                                                     \
    ASSERT_EQ(std::getenv("ARGAND_REQUIRE_" #thing), nullptr) << (reason); \
    GTEST_SKIP() << (reason);                                              \
  } while (false)
