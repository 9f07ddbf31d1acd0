#include <sys/stat.h>

#include <csignal>

#include "base/text.hpp"
#include "state/keeping.hpp"
#include "window/driver.hpp"
#include "window/drop.hpp"

namespace argand {
namespace {

TEST_F(Window, AfterAKillTheTextIsBackAndACrashingSketchWaitsForAClick) {
  const std::string crashing = "complex f(complex z) { return z * *(volatile real*)8; }";
  const auto kept = folder.path() / "state/argand";
  const auto has_failed = [](const Json& now) {
    return contains(sketch_in(now)["problem"].dump(), "crashed");
  };
  start({"--backend", "cpu"});
  retype(crashing);
  settle(has_failed);
  ASSERT_TRUE(comes_true([&] { return std::filesystem::exists(kept / "held.toml"); }));
  ASSERT_TRUE(comes_true([&] {
    std::error_code ignored;
    return std::ranges::any_of(
        std::filesystem::directory_iterator(kept / "autosave", ignored), [&](const auto& entry) {
          return entry.path().extension() == ".toml" && contains(read_file(entry), crashing);
        });
  }));
  EXPECT_EQ(kill_program().signal, SIGKILL);

  launch({"--backend", "cpu"});
  settle(has_landmark("held"));
  EXPECT_EQ(sketch_in(state)["text"], crashing);
  EXPECT_EQ(sketch_in(state)["modified"], true);
  EXPECT_EQ(sketch_in(state)["compilations"], 0);
  click("Run");
  settle(has_failed);
  EXPECT_EQ(sketch_in(state)["compilations"], 1);
}

TEST_F(Window, ADroppedFileOpensAndFollowsAnOutsideEditor) {
  const std::string first = "complex f(complex z) { return z; }";
  const std::string second = "complex f(complex z) { return -z; }";
  const auto shows = [](const std::string& text) {
    return [=](const Json& now) { return now["sketches"].back()["text"] == text; };
  };
  const auto file = folder.write("my wave.cu", first);
  const std::string uri = "file://" + folder.path().string();
  start();
  drop_on_window(display(), uri + "/absent.cu\r\n" + uri + "/my%20wave.cu\r\n");
  wait_until(shows(first));
  EXPECT_EQ(state["current"], "my wave.cu");
  EXPECT_THAT(state["notice"].get<std::string>(), testing::HasSubstr("absent.cu"));
  click("OK");
  ASSERT_EQ(::mkfifo((folder.path() / "pipe.cu").c_str(), 0600), 0);
  drop_on_window(display(), uri + "/pipe.cu\r\n");
  wait_until([](const Json& now) { return contains(now.value("notice", ""), "it is a pipe"); });
  click("OK");
  write_file_atomically(file, second);
  wait_until(shows(second));

  retype("// mine");
  write_file_atomically(file, first);
  xdotool({"key", "ctrl+s"});
  click("Cancel");
  EXPECT_EQ(read_file(file), first);
  EXPECT_EQ(state["sketches"].back()["text"], "// mine");
  click("Reload");
  wait_until(shows(first));
  xdotool({"key", "ctrl+z"});
  wait_until(shows("// mine"));

  xdotool({"key", "ctrl+s", "key", "ctrl+w"});
  wait_until([](const Json& now) { return now["sketches"].size() == 1; });
  click("File");
  click("Open recent");
  click("my wave.cu");
  wait_until(shows("// mine"));
}

}  // namespace
}  // namespace argand
