#include <gtest/gtest.h>
#include <algorithm>

#include "source/outline.hpp"

namespace argand {
namespace {

TEST(Declarations, AComparisonBeforeRealDeclaresNothing) {
  const auto declares_real = [](std::string_view text) {
    const Outline outline = outline_of(text);
    const auto real = std::ranges::find(outline.tokens, "real", &Token::text);
    return outline.is_declaration(static_cast<std::size_t>(real - outline.tokens.begin()));
  };
  EXPECT_FALSE(declares_real("return 1 > real(z) ? z : -z;"));
  EXPECT_FALSE(declares_real("if (i < n && x[i] > real(z)) {}"));
  EXPECT_TRUE(declares_real("pair<complex<float>, decltype(a > b)> real(int);"));
}

}  // namespace
}  // namespace argand
