#include "execute/remote/mock_gpu.hpp"
#include "session/device_keeper.hpp"
#include "window/driver.hpp"

namespace argand {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Drivers, EachFaultHasItsCureAndLeavesTheCpu) {
  DeviceCompiler compiler;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"MOCK_VERSION=12040", "it runs CUDA 12.4, not 13. Install NVIDIA's driver, version 580"},
      {"MOCK_START=100", "sees no GPU. Check nvidia-smi"},
      {"MOCK_CARDS=", "sees no GPU. Check nvidia-smi"},
      {"MOCK_START=34", "stub"},
      {"MOCK_START=803", "Restart the computer"},
      {"MOCK_START=999", "did not start (CUDA error 999)"},
      {"MOCK_CARDS=61", "Use a newer card"},
      {"MOCK_CARDS=990", "built with a newer CUDA"}};
  for (const auto& [setting, words] : cases) {
    DeviceKeeper devices({.gpu = {.worker_command = mock_worker({setting})}});
    EXPECT_EQ(devices.device(compiler).backend, Backend::cpu) << setting;
    EXPECT_THAT(devices.device(compiler).why_no_gpu, HasSubstr(words));
  }
}

TEST(Drivers, ACardRunsCubinsOfAnEarlierMinorVersionOnly) {
  const CompilerInfo compiler{"13.0", {75, 80, 86, 90, 120}};
  EXPECT_EQ(architecture_for(86, compiler), 86);
  EXPECT_EQ(architecture_for(89, compiler), 86);
  EXPECT_EQ(architecture_for(70, compiler), 0);
  EXPECT_EQ(architecture_for(100, compiler), 0);
}

TEST(Drivers, TheChosenCardIsKeptAfterAFault) {
  GpuChoice choice{.worker_command = mock_worker({"MOCK_CARDS=61 86 90"}), .index = 2};
  Runtime runtime({.gpu = choice});
  EXPECT_EQ(runtime.device().architecture, 90);
  MapBuild build(runtime, parse_sketch("square.cu", std::string(square_sketch)),
                 Precision::float32);
  const auto run = [&](double mode) {
    return build.value().run({{{1}, {2}}, {{"mode", {mode, 0}}}}, {.seconds = 60}).times;
  };
  EXPECT_THAT(error_from([&] { run(1); }), HasSubstr("invalid memory access"));
  EXPECT_EQ(run(0).kernel_ms, 3) << "the mock's times are one more than the card's index";

  choice.index = 3;
  EXPECT_THAT(
      error_from([&] { runtime.devices().use_gpu(choice, runtime.compiler(), {}, nullptr); }),
      AllOf(HasSubstr("there is no GPU 3"), HasSubstr("2: Mock 2 (sm_90, 8 GiB)")));
}

TEST(Drivers, TheFirstUsableCardWorksWithoutAHostCompiler) {
  const std::vector<std::string> machine{mock_driver_variable(), "MOCK_CARDS=61 86",
                                         "DISPLAY=", "ARGAND_CXX=/no/such/g++"};
  const ProgramResult doctor = run_argand({"doctor"}, machine);
  EXPECT_EQ(doctor.status, 0) << doctor.output;
  EXPECT_THAT(doctor.output, AllOf(HasSubstr("This is GPU 1; --device picks one of 0: Mock 0"),
                                   HasSubstr("set ARGAND_CXX"), HasSubstr("ran on Mock 1"),
                                   testing::ContainsRegex("ok +FLINT")));
  const ScratchFolder folder;
  const ProgramResult eval = run_argand(
      {"eval", folder.write("square.cu", square_sketch), "--at=1+2i", "--json"}, machine);
  ASSERT_EQ(eval.status, 0) << eval.errors;
  EXPECT_EQ(Json::parse(eval.output).at("value"), Json::array({"-3", "4"}));
  const ProgramResult kernels = run_argand({"run", asset("kernels/sum-tree.cu")}, machine);
  EXPECT_EQ(kernels.status, 0) << kernels.errors;
  EXPECT_THAT(kernels.output, HasSubstr("no CPU reference: no host compiler"));
}

TEST_F(Window, AnOldOpenGlOrNoDisplayHasItsCure) {
  const ProgramResult old =
      run_argand({"--backend", "cpu"}, {"DISPLAY=" + display(), "__GLX_VENDOR_LIBRARY_NAME=mesa",
                                        "LIBGL_ALWAYS_SOFTWARE=1", "MESA_GL_VERSION_OVERRIDE=2.1"});
  EXPECT_EQ(old.status, 1);
  EXPECT_THAT(old.errors, AllOf(HasSubstr("OpenGL 3.3"), HasSubstr("Update the graphics driver")));
  EXPECT_THAT(run_argand({}, {"DISPLAY="}).errors, HasSubstr("Use a desktop, or ssh -X"));
}

}  // namespace
}  // namespace argand
