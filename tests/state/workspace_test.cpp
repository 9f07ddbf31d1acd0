#include "state/workspace.hpp"

#include <semaphore>

#include "state/keeping.hpp"
#include "state/opening.hpp"

namespace argand {
namespace {

TEST(Task, WhatWasClearedNeverComesBack) {
  std::binary_semaphore go_on(0);
  Task<int, int> task([] {},
                      [&](int key, const std::stop_token&, const auto& publish) {
                        if (key == 2) throw Error("no result");
                        publish(key);
                        go_on.acquire();
                        publish(key);
                      });
  task.want(1);
  EXPECT_TRUE(comes_true([&] { return task.result() != nullptr; }));
  task.clear();
  EXPECT_EQ(task.result(), nullptr);
  task.want(2);
  go_on.release();
  ASSERT_TRUE(comes_true([&] { return task.problem() != nullptr; }));
  EXPECT_EQ(task.result(), nullptr);
}

class OpenTabs : public testing::Test {
 protected:
  template <class Condition>
  bool updates_until(Condition condition) {
    return comes_true([&] {
      workspace.update();
      return condition();
    });
  }

  /// The errors of the current sketch, once it has been through NVRTC.
  std::string compiled() {
    const LiveSketch& live = workspace.tabs.current().live;
    EXPECT_TRUE(updates_until([&] { return live.is_current() || live.problem(); }));
    return to_text(live.diagnostics());
  }

  ScratchFolder folder;
  Workspace workspace{{.backend = Backend::cpu, .timeout_seconds = 60}, [] {}};
};

TEST_F(OpenTabs, ACopyFindsTheFilesBesideItsSketch) {
  folder.write("k.h", "constexpr int k = 2;");
  open_file(workspace,
            folder.write("a.cu", "#include \"k.h\"\ncomplex f(complex z) { return z * k; }"));
  workspace.tabs.add_copy(workspace.tabs.current());
  EXPECT_EQ(compiled(), "");
}

TEST_F(OpenTabs, AKernelSketchStatesItsColouringToo) {
  workspace.tabs.add("k.cu",
                     "/* argand\ncolouring = 'phase'\n[[launch]]\nkernel = 'k'\ngrid = [1]\n"
                     "block = [1]\n*/\n__global__ void k() {}");
  EXPECT_EQ(compiled(), "");
  EXPECT_EQ(workspace.choices.look.colouring, colouring_named("phase"));
}

TEST_F(OpenTabs, OneTabsErrorMapIsNotShownAsAnothers) {
  workspace.choices.grid = {{}, 8, 8};
  workspace.choices.error.against = Role::host;
  workspace.tabs.add("a.cu", "float2 f(float2 z) { return z; }");
  ASSERT_TRUE(updates_until([&] { return workspace.studies.chosen_errors().result() != nullptr; }));
  workspace.tabs.add("b.cu", "not a sketch");
  workspace.update();
  EXPECT_EQ(workspace.studies.chosen_errors().result(), nullptr);
}

}  // namespace
}  // namespace argand
