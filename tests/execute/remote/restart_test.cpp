// What a lost link leaves behind: in a command's output, and in the window's state.

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "execute/remote/mock_gpu.hpp"
#include "session/device_keeper.hpp"
#include "state/keeping.hpp"
#include "state/workspace.hpp"

namespace argand {
namespace {

TEST(LostLink, ACommandThatStartsAgainPrintsOneReport) {
  const ScratchFolder folder;
  const std::filesystem::path png = folder.path() / "square.png";
  const std::filesystem::path npy = folder.path() / "square.npy";
  // The first link breaks once the picture is saved: after the report, and before the values.
  const std::string script = R"(cd "$0"; [ -e square.png ] && exec "$@"
    while dd bs=1M count=1 of=piece 2>/dev/null && [ -s piece ] && [ ! -e square.png ]; do
      cat piece
    done | "$@")";
  const Command breaking = with_arguments({"sh", "-c", script, folder.path()}, mock_worker());
  const ProgramResult result =
      run_argand({"run", folder.write("square.cu", square_sketch), "--size=8x8", "--json", "--png",
                  png, "--npy", npy, "--timeout=60", "--backend=gpu", "--worker-command",
                  worker_command_text(breaking)},
                 {"ARGAND_CXX=/no/such/g++"});
  EXPECT_EQ(result.status, 0) << result.errors;
  EXPECT_THAT(result.errors, testing::HasSubstr("Reconnecting"));
  EXPECT_TRUE(nlohmann::json::accept(result.output)) << result.output;
  EXPECT_TRUE(std::filesystem::exists(npy));
}

TEST(LostLink, IsNotHeldAgainstTheSketchThatWasRunning) {
  Workspace workspace({.timeout_seconds = 600, .gpu = {.worker_command = mock_worker()}}, [] {});
  ASSERT_TRUE(
      comes_true([&] { return workspace.device.status().phase == LiveDevice::Phase::settled; }));
  workspace.choices.grid = {{}, 8, 8};
  // It hangs, and its include spares it a preview.
  workspace.tabs.add("slow.cu", replace_all(std::string(square_sketch), "mode = 0", "mode = 2") +
                                    "#include <cuComplex.h>\n");
  const Tab& tab = workspace.tabs.current();
  ASSERT_TRUE(comes_true([&] {
    workspace.update();
    return tab.live.is_current();
  }));
  ASSERT_EQ(tab.live.build()->device().backend, Backend::gpu);
  workspace.runtime.devices().use_cpu("the link was lost");
  ASSERT_TRUE(comes_true([&] { return tab.live.problem() != nullptr; }));
  EXPECT_EQ(tab.run_failure(), "");
}

}  // namespace
}  // namespace argand
