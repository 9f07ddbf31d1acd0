#include "base/storage/stored_file.hpp"

#include <thread>

#include "support/harness.hpp"

namespace argand {
namespace {

using testing::HasSubstr;

TEST(StoredFile, EveryCharacterComesBack) {
  const ScratchFolder folder;
  const StoredFile file(folder.path() / "not/yet/made.toml", 1);
  const StoredValues written{{"code", "\n'''\"\"\" \\ \t\r\n\x01 π “z” \\\n"}, {"empty", ""}};
  EXPECT_EQ(file.read().warning, "");
  EXPECT_EQ(file.update([&](StoredValues& values) { values = written; }), "");
  EXPECT_EQ(file.read().values, written);
}

TEST(StoredFile, ADamagedOrNewerFileIsSetAsideAndNotOverwritten) {
  const ScratchFolder folder;
  int count = 0;
  for (const auto& [text, cause] :
       {std::pair("version = 1\na = \"cut sho", "damaged at line 2"), std::pair("", "no version"),
        std::pair("version = 2\na = [1]", "version 2")}) {
    const StoredFile file(folder.write("kept.toml", text), 1);
    EXPECT_THAT(file.read().warning, HasSubstr(cause));
    EXPECT_EQ(read_file(file.path()), text);
    const std::string aside = "kept.set-aside-" + std::to_string(++count) + ".toml";
    EXPECT_THAT(file.update([](StoredValues& values) { values["a"] = "new"; }), HasSubstr(aside));
    EXPECT_EQ(read_file(folder.path() / aside), text);
    EXPECT_EQ(file.read().values, (StoredValues{{"a", "new"}}));
  }
}

TEST(StoredFile, WritersAtTheSameTimeLoseNothing) {
  const ScratchFolder folder;
  const StoredFile file(folder.path() / "shared.toml", 1);
  const auto append = [&] {
    for (int i = 0; i < 10; ++i) file.update([](StoredValues& values) { values["a"] += "x"; });
  };
  std::jthread other(append);
  append();
  other.join();
  EXPECT_EQ(file.read().values.at("a").size(), 20);
}

}  // namespace
}  // namespace argand
