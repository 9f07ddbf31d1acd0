// Files of kernels as people have them, and the front matter that launches them.

#include "base/files.hpp"
#include "base/format.hpp"
#include "support/command_line.hpp"

namespace argand {
namespace {

using testing::HasSubstr;

class KernelFiles : public OnCommandLine {
 protected:
  /// The output y as CSV, on one line, or else the errors.
  std::string y_of(const std::string& front_matter, const std::string& code,
                   const Command& more = {}) {
    const std::string saved = folder.path() / "y.csv";
    const ProgramResult result = argand(with_arguments(
        {"run", sketch("/* argand\n" + front_matter + "\n*/\n" + code), "--output", "y=" + saved},
        more));
    errors = result.errors;
    if (result.status != 0) return errors;
    std::string text = read_file(saved);
    std::ranges::replace(text, '\n', ' ');
    return text;
  }

  std::string errors;
};
ARGAND_ON_BOTH_BACKENDS(KernelFiles);

TEST_P(KernelFiles, SizesArgumentsAndTemplatesTakeArithmetic) {
  const std::string front = R"-([params]
n = 2
[buffers]
y = { type = "int64", shape = ["n * n"], fill = "10 * index" }
[[launch]]
kernel = "k<n + 1>"
grid = ["(n + 255) / 256"]
block = [1]
repeat = 3
args = ["y + n - 1", "1 << iteration", "1.0 / n", "null"])-";
  const std::string code =
      "template <int N> __global__ void k(long* y, int bit, float x, int* none) { y[0] += bit; "
      "y[1] = N / x + !none; }";
  EXPECT_EQ(y_of(front, code), "0 17 7 30 ");
  EXPECT_THAT(y_of(front, code, {"--param", "n=4"}), testing::StartsWith("0 10 20 37 21 50 "));
  EXPECT_THAT(y_of(front, code, {"--param", "n=0"}), HasSubstr("error"));
}

TEST_P(KernelFiles, StructsConstantsPointersAndSmallTypesBind) {
  EXPECT_EQ(y_of(R"(precision = "double"
defines = ["GAIN=2"]
[buffers]
samples = { type = "char2", shape = [2], fill = "index - 1" }
halves = { type = "half", shape = [1], fill = "1.0 / 3" }
table = { type = "float3", shape = [2], fill = "ramp", variable = "points" }
y = { type = "real", shape = [4], fill = 100 }
both = { pointers = ["y + 3", "null"] }
[[launch]]
kernel = "k"
grid = [1]
block = [1]
args = [[true, "y", 0.25], "samples", "halves", "both", [5, 6]])",
                 R"(#include <cuda_fp16.h>
struct Setup { bool is_on; double* y; float shift; };
struct Corner { float x, y, z; };
__constant__ Corner points[4];
__global__ void k(Setup setup, const char2* samples, const __half* halves, double** both, int2 pair) {
  setup.y[0] = setup.is_on * setup.shift * GAIN + pair.y;
  setup.y[1] = samples[0].x + 10 * samples[1].y + points[1].y;
  setup.y[2] = 4096 * __half2float(halves[0]);
  *both[0] += both[1] == nullptr;
})"),
            "6.5 23 1365 101 ");
}

TEST_P(KernelFiles, AComplexBufferBindsOnlyToWhatReadsItRightly) {
  const auto bound = [&](const char* type) {
    return y_of(
        "[buffers]\ny = { type = \"complex\", shape = [4] }\n[[launch]]\nkernel = \"k\"\ngrid = "
        "[1]\nblock = [1]\nargs = [\"y\"]",
        formatted("struct Mixed {{ float x; int n; }};\nclass Own {{ float a, b; }};\n__global__ "
                  "void k({}* y) {{}}",
                  type));
  };
  for (const char* type : {"float", "float4", "Own"})
    EXPECT_THAT(bound(type), testing::Not(HasSubstr("error"))) << type;
  for (const char* type : {"double", "int2", "short4", "float3", "Mixed"})
    EXPECT_THAT(bound(type), HasSubstr("but buffer y holds complex (float)")) << type;
}

TEST_P(KernelFiles, AnFftStepHasItsValuesAndATruth) {
  const std::string front = R"-([buffers]
x = { type = "complex", shape = [2, 4], fill = "cis(2 * pi * (row + 1) * column / 4)" }
y = { type = "int", shape = [8] }
z = { type = "complex", shape = [2, 4], fill = "normal", output = true }
[[launch]]
fft = "x"
axes = 1
[[launch]]
fft = "z"
inverse = true
[[launch]]
kernel = "k"
grid = [1]
block = [8]
args = ["x", "y"])-";
  EXPECT_EQ(y_of(front,
                 "__global__ void k(const complex* x, int* y) { y[threadIdx.x] = "
                 "abs(x[threadIdx.x]) + 0.5f; }",
                 {"--check"}),
            "0 4 0 0 0 0 4 0 ");
}

TEST_P(KernelFiles, AnFftStepInDoubleHasAWiderTruth) {
  const std::string file = sketch(R"(/* argand
precision = "double"
[buffers]
x = { type = "real", shape = [3, 14, 11], fill = "random" }
z = { type = "complex", shape = [3, 14, 6], output = true }
back = { type = "real", shape = [3, 14, 11] }
gap = { type = "real", shape = [462], output = true }
[[launch]]
fft = "x"
to = "z"
axes = 2
[[launch]]
fft = "z"
to = "back"
axes = 2
inverse = true
[[launch]]
kernel = "k"
grid = [1]
block = [462]
args = ["x", "back", "gap"]
*/
__global__ void k(const real* x, const real* back, real* gap) {
  gap[threadIdx.x] = back[threadIdx.x] / 154 - x[threadIdx.x];
})");
  // The gap is all rounding, so a truth in double would be no nearer to 0 than the run is.
  const auto outputs = json_from({"run", file})["sketches"][0]["outputs"];
  EXPECT_GT(outputs[1]["max_scaled_ulp"], 1e28);
}

TEST_P(KernelFiles, AFileWithHostCodeGetsALaunchThatRuns) {
  const std::string file = sketch(R"(#include <vector>
#include <no_such_display.h>
namespace lab {
__device__ float elsewhere(float);
__global__ void other(float* x) { *x = elsewhere(*x); }
__global__ void turn(const double2* in, double2* out, int rows, int columns) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x, j = blockIdx.y * blockDim.y + threadIdx.y;
  if (i < columns && j < rows) out[i * rows + j] = in[j * columns + i];
}
__global__ void turn(float*) {}
}
void show(std::vector<float>& x) { lab::turn<<<1, 1>>>(x.data()); open_display(); })",
                                  "kernels.cu");
  EXPECT_THAT(argand({"run", file}).errors,
              HasSubstr("no launch and no main: lab::other, lab::turn"));
  const std::string launch = folder.path() / "launch.cu";
  EXPECT_EQ(json_from({"draft", file, "--entry", "turn", "--to", launch})["tasks"].size(), 0U);
  const nlohmann::json report = json_from({"run", launch, "--check"})["sketches"][0];
  EXPECT_EQ(report["compiler"], "nvcc");
  EXPECT_EQ(report["verdict"], "pass");
}

}  // namespace
}  // namespace argand
