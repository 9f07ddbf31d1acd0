// `argand run` on whole programs.

#include "base/containment.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/installation.hpp"
#include "support/command_line.hpp"

namespace argand {
namespace {

using testing::HasSubstr;

class Programs : public OnCommandLine {
 protected:
  static std::string kept(const char* name) {
    return installation().data / "tests/input/programs" / name;
  }

  /// Its report. The exit status is left in `status`.
  nlohmann::json run(const std::string& file, const Command& options = {},
                     const Command& arguments = {}) {
    const Command start{"run",
                        file,
                        "--json",
                        "--backend",
                        testing::PrintToString(GetParam()),
                        "--timeout",
                        "60",
                        "--output-folder",
                        folder.path() / "out"};
    const ProgramResult result = run_argand(
        with_arguments(with_arguments(start, options), with_arguments({"--"}, arguments)));
    status = result.status;
    errors = result.errors;
    return result.output.empty() ? nlohmann::json()
                                 : nlohmann::json::parse(result.output)["program"];
  }

  /// Each finding's line and message.
  static std::string findings_of(const nlohmann::json& report) {
    std::string text;
    for (const auto& each : report["findings"])
      text += formatted("{}: {}\n", each["line"].get<int>(), each["message"].get<std::string>());
    return text;
  }

  int status = 0;
  std::string errors;
};
ARGAND_ON_BOTH_BACKENDS(Programs);

TEST_P(Programs, UseEveryKindOfMemoryAndPrintOnlyTheirOwnWords) {
  const ProgramResult result = argand({"run", kept("memory.cu")});
  EXPECT_EQ(result.status, 0) << result.errors;
  EXPECT_EQ(result.output,
            "symbols 1 1 0 42 18\nmanaged 100 210\npitched 512 1 102 203\npinned 6 1\nhost\nkernel "
            "1\nno error\n");
  EXPECT_THAT(result.errors,
              testing::ContainsRegex("memory.cu:[0-9]+ +launch +number_rows, grid 3, block 5"));
  EXPECT_THAT(result.errors, HasSubstr(GetParam() == Backend::gpu ? "GPU time" : "CPU time"));
}

TEST_P(Programs, GetTheErrorCodesOfNvidiasRuntime) {
  EXPECT_EQ(run(kept("errors.cu"))["stdout"], R"(huge: cudaErrorMemoryAllocation
peeked: cudaErrorMemoryAllocation
taken: cudaErrorMemoryAllocation
after: cudaSuccess
device: cudaErrorInvalidDevice
block: cudaErrorInvalidValue
grid: cudaErrorInvalidValue
bounds: cudaErrorInvalidValue
shared: cudaErrorInvalidValue
allowed: cudaSuccess
unrecorded: cudaErrorInvalidResourceHandle
null: cudaSuccess
)");
  EXPECT_EQ(status, 0) << errors;
}

TEST_P(Programs, UseThrustCubCurandAndGridBarriers) {
  EXPECT_EQ(run(kept("libraries.cu"))["stdout"],
            "sorted 0 2999\nsum 5000 -10000\nrandom 3823634032\nswapped 1 0\n");
  EXPECT_EQ(status, 0) << errors;
}

TEST_P(Programs, UseEveryKindOfFftPlan) {
  EXPECT_EQ(run(kept("transforms.cu"))["stdout"], "20 of 20 right\n") << errors;
}

TEST_P(Programs, HaveEachHostMistakeNamedAtItsLine) {
  const nlohmann::json report = run(sketch(R"(__global__ void k(int* x) { *x = 1; }
int main() {
  int host[8] = {}, *x, *gone;
  cudaMalloc(&x, 16);
  cudaMalloc(&gone, 16);
  cudaFree(gone);
  cudaMemcpy(x, host, 32, cudaMemcpyHostToDevice);
  cudaMemcpy(host, x, 16, cudaMemcpyHostToDevice);
  cudaMemset(gone, 0, 4);
  cudaFree(gone);
  k<<<1, 4096>>>(x);
  k<<<0, 1>>>(x);
  k<<<1, 1>>>(host);
  return x[1];
})"));
  EXPECT_EQ(status, 1);
  EXPECT_TRUE(report["exit_status"].is_null());
  for (const char* finding :
       {"7: the wrong size", "8: the wrong direction", "9: use after free", "10: use after free",
        "11: an ignored launch error", "13: argument 1 of k is a host pointer",
        "14: the host uses a device pointer, into allocation #1"})
    EXPECT_THAT(findings_of(report), HasSubstr(finding));
  EXPECT_THAT(errors, HasSubstr("a sketch.cu:4 makes allocation #1"));
}

TEST_P(Programs, TakeSeveralFilesOptionsAndArguments) {
  std::filesystem::create_directory(folder.path() / "headers");
  folder.write("headers/parts.h", "__device__ int twice(int);\nextern \"C\" int three(void);\n");
  const std::string main = sketch(R"(#include <cstdio>
#include <parts.h>
__global__ void k() { printf("%d ", twice(SIZE)); }
int main(int, char** words) { k<<<1, 1>>>(); cudaDeviceSynchronize(); printf("%d %s", three(), words[1]); return 3; })");
  const nlohmann::json report =
      run(sketch("__device__ int twice(int x) { return 2 * x; }", "twice.cu"),
          {main, sketch("int three(void) { return 3; }", "three.c"), "-I",
           folder.path() / "headers", "-DSIZE=21"},
          {"--json"});
  EXPECT_EQ(report["stdout"], "42 3 --json") << errors;
  EXPECT_EQ(report["exit_status"], 3);
  EXPECT_EQ(status, 1);
}

class CpuPrograms : public Programs {};
INSTANTIATE_TEST_SUITE_P(On, CpuPrograms, testing::Values(Backend::cpu),
                         testing::PrintToStringParamName());

TEST_P(CpuPrograms, FailOnAKernelsFaultEvenIfTheyEndWell) {
  const nlohmann::json report = run(sketch(R"(#include <cstdio>
__global__ void race(int* x) { x[threadIdx.x] = x[1 - threadIdx.x] + threadIdx.x; }
__global__ void add(int* x) { atomicAdd(x + 2, 1); }
__global__ void overrun(int* x) { x[4] = 1; }
int main() {
  int* x;
  cudaMalloc(&x, 16);
  cudaMemset(x, 0, 8);
  race<<<1, 2>>>(x);
  add<<<1, 1>>>(x);
  overrun<<<1, 1>>>(x);
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
})"));
  EXPECT_EQ(report["stdout"], "cudaErrorIllegalAddress\n");
  EXPECT_EQ(report["exit_status"], 0);
  EXPECT_EQ(status, 1);
  for (const char* finding :
       {"2: global-memory race", "3: read of uninitialised memory", "4: access out of bounds"})
    EXPECT_THAT(findings_of(report), HasSubstr(finding));
}

TEST_P(CpuPrograms, HaveCountsAndATruthForEachLaunch) {
  const nlohmann::json launches = run(sketch(R"(#include <complex>
static __constant__ float small = 1e-5f;
static __global__ void careless(float* y) { y[threadIdx.x] = expf(small * (threadIdx.x + 1)) - 1; }
__global__ void careful(float* y) { y[2 * threadIdx.x] = expm1f(small * (threadIdx.x + 1)); }
int main() {
  float* y;
  cudaMalloc(&y, 256);
  careless<<<1, 32>>>(y);
  cudaMemset(y, 0, 256);
  careful<<<1, 32>>>(y);
  return std::abs(std::exp(std::complex<double>(0, 1))) > 2;
})"),
                                      {"--truth", "--profile"})["launches"];
  ASSERT_EQ(launches.size(), 2U) << errors;
  EXPECT_EQ(launches[0]["line"], 8);
  EXPECT_GT(launches[0]["buffers"][0]["error"]["max_scaled_ulp"], 1000);
  EXPECT_LT(launches[1]["buffers"][0]["error"]["max_scaled_ulp"], 2);
  EXPECT_EQ(launches[0]["counts"]["global_sectors"], 4);
  EXPECT_EQ(launches[1]["counts"]["global_sectors"], 8);
}

TEST_P(CpuPrograms, KeepTheTruthOfHalvesAndOfWhatTheyCopyOnTheDevice) {
  const nlohmann::json launches = run(sketch(R"(#include <cuda_fp16.h>
__global__ void careless(float* y) { y[threadIdx.x] = expf(1e-5f * (threadIdx.x + 1)) - 1; }
__global__ void twice(float* y) { y[threadIdx.x] *= 2; }
__global__ void thirds(__half* h) { h[threadIdx.x] = threadIdx.x / 3.0f; }
int main() {
  float *y, *copy;
  __half* h;
  cudaMalloc(&y, 128), cudaMalloc(&copy, 128), cudaMalloc(&h, 62);
  careless<<<1, 32>>>(y);
  cudaMemcpy(copy, y, 128, cudaMemcpyDeviceToDevice);
  twice<<<1, 32>>>(copy);
  thirds<<<1, 31>>>(h);
})"),
                                      {"--truth"})["launches"];
  ASSERT_EQ(launches.size(), 3U) << errors;
  const auto error = [&](int launch) {
    return launches[launch]["buffers"][0]["error"]["max_scaled_ulp"].get<double>();
  };
  EXPECT_GT(error(0), 1000);
  EXPECT_EQ(error(1), error(0));
  EXPECT_NEAR(error(2), 1.0 / 3, 1e-6);
}

TEST_P(CpuPrograms, AreToldOfWhatIsUnsupportedOnlyIfTheyReachIt) {
  const nlohmann::json report = run(sketch(R"(#include <cstdio>
extern "C" int cublasCreate_v2(void*);
int main(int count, char**) {
  cudaGraph_t graph;
  if (count > 5) cudaGraphCreate(&graph, 0);
  puts("so far");
  cublasCreate_v2(nullptr);
})"));
  EXPECT_EQ(report["stdout"], "so far\n");
  EXPECT_THAT(findings_of(report), testing::StartsWith("7: cublasCreate_v2 is unsupported"));
  run(sketch("void missing();\nint main() {\n  missing();\n}\n"));
  EXPECT_THAT(errors, HasSubstr("a sketch.cu:3:1: error: missing() is not defined"));
}

TEST_P(CpuPrograms, LoseNothingIfTheyNeverEnd) {
  const nlohmann::json report = run(sketch(R"(#include <cstdio>
__global__ void spin(volatile int* x) { while (*x == 0) {} }
int main() {
  int* x;
  cudaMallocManaged(&x, 4);
  puts("started");
  spin<<<1, 1>>>(x);
})"),
                                    {"--timeout", "3"});
  EXPECT_EQ(report["stdout"], "started\n");
  EXPECT_THAT(report["failure"], HasSubstr("timed out"));
  EXPECT_THAT(findings_of(report), HasSubstr("7: the time ran out in this launch of spin"));
}

TEST_P(CpuPrograms, ReadBeneathTheirFolderAndWriteOnlyToTheOutputFolder) {
  if (!sandbox_support().hides_files) GTEST_SKIP() << sandbox_support().shortfall;
  const ScratchFolder elsewhere;
  const std::string secret = elsewhere.write("secret", "words");
  folder.write("data.txt", "17");
  const nlohmann::json report = run(sketch(R"(#include <cstdio>
#include <cstdlib>
int main(int, char** paths) {
  int number = 0;
  fscanf(fopen("data.txt", "r"), "%d", &number);
  FILE* out = fopen("data.txt", "w");
  fprintf(out, "%d", number + 1);
  fclose(out);
  printf("%d %d %d %d\n", !fopen(paths[1], "r"), !fopen(paths[1], "w"), !fopen("../beside", "w"), remove(paths[1]) != 0);
  return system("true");
})"),
                                    {}, {secret});
  EXPECT_EQ(report["stdout"], "1 1 1 1\n") << errors;
  EXPECT_THAT(report["failure"],
              HasSubstr("the sandbox stopped it when it tried to start a program"));
  EXPECT_EQ(read_file(folder.path() / "data.txt"), "17");
  EXPECT_EQ(read_file(folder.path() / "out/data.txt"), "18");
  EXPECT_EQ(read_file(secret), "words");
}

TEST_P(CpuPrograms, AreNotSketchesThatHideAMain) {
  const std::string file =
      sketch("complex f(complex z) { return z; }\n#ifdef ALONE\nint main() {}\n#endif\n");
  EXPECT_EQ(run_argand({"run", "--size", "8x8", "--backend", "cpu", "--", file}).status, 0);
}

}  // namespace
}  // namespace argand
