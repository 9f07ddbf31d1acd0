#include <gmock/gmock.h>

#include "base/format.hpp"
#include "check/doubts.hpp"
#include "check/ulp.hpp"
#include "session/kernel_build.hpp"
#include "session/map_build.hpp"
#include "support/harness.hpp"

namespace argand {
namespace {

using testing::HasSubstr;

class ShadowTruth : public testing::Test {
 protected:
  std::unique_ptr<MapBuild> map(const std::string& text, Precision precision = Precision::float32) {
    return std::make_unique<MapBuild>(runtime, parse_sketch("a.cu", text), precision);
  }

  /// 64 threads, in two blocks, with x[i] = i + 1 and one real output of 64 elements.
  Outcome truth_of_kernel(const std::string& body, Precision precision = Precision::float32,
                          const std::string& preamble = "") {
    KernelBuild build(runtime, parse_sketch("a.cu", R"(/* argand
[buffers]
x = { type = "real", shape = [64] }
y = { type = "real", shape = [64], output = true }
[[launch]]
kernel = "k"
grid = [2]
block = [32]
args = ["x", "y"]
*/
)" + preamble + R"(// It is 0 in either precision, and x / 2^60 in truth.
__device__ __noinline__ real lost(real x) { return (x * real(0x1p-60) + 1) - 1; }
__global__ void k(const real* x, real* y) {
  const int t = threadIdx.x, i = blockIdx.x * 32 + t;
)" + body + "\n}"),
                      precision);
    Job job = build.prepare({});
    for (std::size_t i = 0; i < 64; ++i)
      store_element(job.plan.buffers[0].array, i, {static_cast<double>(i + 1)});
    return build.truth(precision).run(job, {});
  }

  Runtime runtime{{.backend = Backend::cpu}};
};

TEST_F(ShadowTruth, FollowsAValueWhereverItTravels) {
  // Each leaves x[i] / 2^60, or that of the lane or sum named, in y[3].
  const std::vector<std::pair<std::string, double>> cases{
      {"y[i] = lost(x[i]);", 4},
      {"y[i] = __shfl_down_sync(~0u, lost(x[i]), 2);", 6},
      {"__shared__ real s[32]; s[t] = lost(x[i]); __syncthreads(); y[i] = s[31 - t];", 29},
      {"real own[8]; for (int j = 0; j < 8; ++j) own[j] = lost(x[j]); y[i] = own[t % 8];", 4},
      {"atomicAdd(y + 3, lost(x[i]));", 64 * 65 / 2},
      {"y[i] = -fabs(t % 2 == 0 ? x[i] : -lost(x[i]));", -4},
      {"const double d = lost(x[i]); y[i] = __hiloint2double(__double2hiint(d) ^ 1 << 31, "
       "__double2loint(d));",
       -4},
      {"y[i] = sin(lost(x[i])) + log1p(lost(x[i])) + expm1(complex(lost(x[i]))).real();", 12}};
  for (const Precision precision : {Precision::float32, Precision::float64}) {
    for (const auto& [body, wanted] : cases) {
      const Outcome outcome = truth_of_kernel(body, precision);
      EXPECT_NEAR(outcome.outputs.at(0).array[3].re * 0x1p60, wanted, 1e-6) << body;
      EXPECT_THAT(outcome.observations.doubts, testing::IsEmpty()) << body;
    }
  }
}

TEST_F(ShadowTruth, FollowsHalvesAloneAndInPairs) {
  // Either type rounds `a`, which is x[i] / 3, and `b`, which is twice that. Each gives y[3].
  const std::vector<std::pair<std::string, double>> cases{
      {"y[i] = float(a * b - a);", 32.0 / 9 - 4.0 / 3},
      {"y[i] = float(__habs(-a)) + float(__hmax(a, b));", 4},
      {"y[i] = a < b ? float(__hfma_relu(a, a, -b)) + float(b / a) : 0;", 2},
      {"y[i] = __high2float(p * p) - __low2float(__lowhigh2highlow(-p));", 64.0 / 9 + 8.0 / 3},
      {"y[i] = float(__shfl_down_sync(~0u, p, 1).y) + float(__shfl_down_sync(~0u, a, 2));",
       16.0 / 3},
      {"__shared__ H2 s[16]; ((H*)s)[t] = a; __syncthreads(); y[i] = float(s[t % 16].y);", 8.0 / 3},
      {"__shared__ H2 s[32]; s[t] = p; __syncthreads(); y[i] = float(((H*)s)[t]);", 4.0 / 3},
      {"__shared__ float s[32]; s[t] = x[i] / 7; __syncthreads(); ((H*)s)[t] = a; __syncthreads();"
       "y[i] = float(((H*)s)[31 - t]) + 0 * s[16 + t / 2];",
       29.0 / 3},
      {"__shared__ H2 s; s = H2(0, 0); __syncthreads(); if (t < 3) atomicAdd(&s, p), "
       "atomicAdd(&s.y, a);"
       "__syncthreads(); y[i] = float(s.y) - float(s.x);",
       4},
      {"y[i] = float(second(H(1), a)) + float(second(p, p).y);", 4},
      {"y[i] = float(pair_of({x[i] / 7, x[i] / 3}).y) + float(H(i + 4096));", 4099 + 4.0 / 3}};
  for (const std::string types :
       {"#include <cuda_fp16.h>\nusing H = __half; using H2 = __half2;\n"
        "#define pair_of(...) __float22half2_rn(__VA_ARGS__)\n",
        "#include <cuda_bf16.h>\nusing H = __nv_bfloat16; using H2 = __nv_bfloat162;\n"
        "#define pair_of(...) __float22bfloat162_rn(__VA_ARGS__)\n"}) {
    for (const auto& [body, wanted] : cases) {
      const Outcome outcome = truth_of_kernel(
          "const H a(x[i] / 3), b = a + a; const H2 p(a, b);" + body, Precision::float32,
          types + "template <class T> __device__ __noinline__ T second(T, T b) { return b; }\n");
      EXPECT_FLOAT_EQ(outcome.outputs.at(0).array[3].re, wanted) << types << body;
      EXPECT_EQ(describe_doubts(outcome.observations.doubts, "value"), "") << types << body;
    }
  }
}

TEST_F(ShadowTruth, GoesBeyondADoublesRangeAndComesBack) {
  // Only odd lanes leave it, so that a warp has lanes of both kinds.
  for (const std::string scale : {"1e300", "1e-300"}) {
    const Outcome outcome =
        truth_of_kernel("const complex w = complex(3, 4) * x[i] * (t % 2 == 1 ? " + scale +
                            " : 1.0);"
                            "y[i] = abs(sqrt(w * w * w * w)) / sqrt(norm(w)) / abs(w) * x[i];",
                        Precision::float64);
    for (const std::size_t i : {2, 3}) EXPECT_EQ(outcome.outputs.at(0).array[i].re, i + 1) << scale;
  }
}

TEST_F(ShadowTruth, KeepsInfinitiesAndNansApart) {
  const Array truth = truth_of_kernel(
                          "const real a = x[i] / 3, w = t == 0 ? a / 0 : t == 1 ? sqrt(-a) : a;"
                          "y[i] = t < 3 ? w * 3 + 1 : fmin(sqrt(-a) * 2, a * 3);")
                          .outputs.at(0)
                          .array;
  const std::array<Point, 4> wanted{{{HUGE_VAL}, {NAN}, {4}, {4}}};
  for (std::size_t i = 0; i < wanted.size(); ++i) EXPECT_EQ(truth[i], wanted.at(i)) << i;
}

TEST_F(ShadowTruth, TakesNoBranchForItsOwnRounding) {
  const Outcome outcome =
      truth_of_kernel("y[i] = x[i] / 3 * 3 == x[i] ? int(x[i] / 3 * 3) : -1;", Precision::float64);
  EXPECT_EQ(describe_doubts(outcome.observations.doubts, "value"), "");
  EXPECT_EQ(outcome.outputs.at(0).array[3].re, 4);
}

TEST_F(ShadowTruth, NamesTheLineWhereItIsLostAndCountsTheValues) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"y[i] = x[i]; if (t < 5) y[i] = __int_as_float(__float_as_int(x[i] / 3) >> 1);",
       "a number's bits at line 15 of a.cu, for 10 values"},
      {"y[i] = __uint_as_float(__float_as_uint(x[i] / 3) & 0xffff0000);",
       "a number's bits at line 15 of a.cu, for 64 values"},
      {"y[i] = x[i] / 3; if (t == 0) ((volatile short*)y)[2 * i + 1] = 0;",
       "a number's bits at line 15 of a.cu, for 2 values"},
      {"y[i] = lost(x[i]) > 0 ? 1 : 2;", "another branch at line 15 of a.cu, for 64 values"},
      {"if (lost(x[i]) > 0) y[i] = 1;", "another branch at line 15 of a.cu, for 64 threads"},
      {"y[i] = x[int(lost(x[i]) * 0x1p59f)];", "another branch at line 15 of a.cu, for 63 values"}};
  for (const auto& [body, words] : cases) {
    const Outcome outcome = truth_of_kernel(body);
    EXPECT_THAT(describe_doubts(outcome.observations.doubts, "value"), HasSubstr(words)) << body;
  }
}

TEST_F(ShadowTruth, AnswersTheFunctionsThatOnlyCudaHas) {
  // Each is 0 at x = 4 by an identity, which double's own functions miss by some 1e-16.
  for (const std::string zero :
       {"erf(erfinv(v / 8)) - v / 8", "erfc(erfcinv(v / 64)) - v / 64",
        "normcdf(normcdfinv(v / 32)) - v / 32", "erfcx(v) - exp(v * v) * erfc(v)",
        "j0(v) + jn(2, v) - j1(v) / 2", "y0(v) + yn(2, v) - y1(v) / 2",
        "j1(v) * y0(v) - j0(v) * y1(v) - 1 / (2 * acos(-v / 4))",
        "cyl_bessel_i0(v) - cyl_bessel_j(0.0, complex(0, v)).real()",
        "cyl_bessel_i1(v) - cyl_bessel_j(1.0, complex(0, v)).imag()"}) {
    const Outcome outcome = truth_of_kernel(
        "const real v = x[i]; y[i] = i == 3 ? " + zero + " : 0;", Precision::float64);
    EXPECT_NEAR(outcome.outputs.at(0).array[3].re, 0, 1e-30) << zero;
  }
}

TEST_F(ShadowTruth, IsTheSameInEveryStyle) {
  const Point z{1e-5, 2e-6};
  const Inputs inputs = list_of({&z, 1}, Precision::float32);
  const Point wanted = map("complex f(complex z) { return expm1(z); }")
                           ->exact(Precision::float32, 0)
                           .evaluate(inputs, {}, {})[0];
  for (const char* text : {"#include <thrust/complex.h>\nusing Z = thrust::complex<float>;\n"
                           "Z f(Z z) { return exp(z) - 1.0f; }",
                           "#include <cuda/std/complex>\nusing Z = cuda::std::complex<float>;\n"
                           "Z f(Z z) { return exp(z) - 1.0f; }",
                           "float2 f(float2 z) { float s, c; sincosf(z.y, &s, &c);\n"
                           "  return {expf(z.x) * c - 1, __expf(z.x) * s}; }",
                           "struct Z { float a, b; };\n"
                           "Z f(Z z) { return {exp(z.a) * cos(z.b) - 1, exp(z.a) * sin(z.b)}; }"}) {
    EXPECT_EQ(map(text)->truth(Precision::float32).evaluate(inputs, {}, {})[0], wanted) << text;
  }
}

TEST_F(ShadowTruth, IsNeverNarrowWhereWideningMissesAType) {
  const Point z{0.3, 0};
  const auto truth = [&](const std::string& body, Precision precision) {
    return map("complex f(complex z) {" + body + "}", precision)
        ->truth(precision)
        .evaluate(list_of({&z, 1}, precision), {}, {})[0]
        .re;
  };
  EXPECT_EQ(truth("auto s = 0.0f; for (int k = 0; k < 2048; ++k) s += z.real(); return s;",
                  Precision::float32),
            2048 * 0.3F);
  // A double would round 1 / 49 so that this is not 0.
  EXPECT_NEAR(truth("int k = z.real() * 165; return real(1.0 / k) * k - 1;", Precision::float64), 0,
              1e-30);
}

TEST_F(ShadowTruth, AgreesWithMpcOnTheGallery) {
  constexpr Precision precision = Precision::float64;
  std::size_t compared = 0;
  for (const auto& entry : std::filesystem::directory_iterator(asset("gallery"))) {
    if (entry.path().extension() != ".cu") continue;
    MapBuild build(runtime, load_sketch(entry.path()), precision);
    if (!build.is_generic()) continue;
    Grid grid{build.sketch().view.value_or(View{}), 3, 3};
    grid.view = grid.panned({0.137, 0.291});
    const Job job{grid.inputs(precision), all_arguments(build.sketch(), {})};
    const Array shadow = build.shadow().run(job, {}).outputs.at(0).array;
    const Array exact = build.exact(precision, 0).run(job, {.seconds = 60}).outputs.at(0).array;
    for (std::size_t i = 0; i < shadow.size(); ++i) {
      if (!shadow.is_known(i)) continue;
      ++compared;
      EXPECT_LE(error_of(shadow[i], exact[i], exact.residual(i) - shadow.residual(i), precision,
                         Measure::normwise)
                    .size(),
                0.01)
          << entry.path() << " at point " << i;
    }
  }
  EXPECT_GT(compared, 270U);
}

}  // namespace
}  // namespace argand
