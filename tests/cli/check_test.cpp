// `argand run --check` and `--max-ulp`: what must pass, what must fail, and what must do neither.

#include "base/files.hpp"
#include "base/format.hpp"
#include "support/command_line.hpp"

namespace argand {
namespace {

using testing::HasSubstr;

class Checks : public OnCommandLine {
 protected:
  /// The first sketch's, which must go with the exit status. Its report is left in `report`.
  std::string verdict_of(Command arguments) {
    arguments.insert(arguments.begin(), {"run", "--json"});
    const ProgramResult result = argand(arguments);
    if (result.output.empty()) return result.errors;
    report = nlohmann::json::parse(result.output)["sketches"][0];
    EXPECT_EQ(result.status, report["verdict"] == "pass" ? 0 : 1) << result.errors;
    EXPECT_EQ(report["verdict_remedy"].is_string(), report["verdict"] == "inconclusive");
    return report["verdict"];
  }

  std::string map_verdict(std::string_view formula, const Command& more = {}) {
    Command arguments{sketch(formatted("complex f(complex z) {{ {}; }}", formula)), "--size",
                      "48x48", "--check"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return verdict_of(arguments);
  }

  /// Thread i runs `body`. x and y are random, w is the output, and `mistake` picks a planted one.
  std::string kernel(int count, int outputs, std::string_view body, std::string_view reference) {
    return sketch(formatted(
        R"(/* argand
[params]
n = {}
mistake = 0
[buffers]
x = {{ type = "complex", shape = ["n"], fill = "random" }}
y = {{ type = "complex", shape = ["n"], fill = "random" }}
w = {{ type = "complex", shape = [{}], output = true }}
[[launch]]
kernel = "k"
cover = [{}]
block = [64]
args = ["x", "y", "w"]
*/
__global__ void k(const complex* x, const complex* y, complex* w) {{
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= {}) return;
  {}
}}
{})",
        count, outputs, outputs, outputs, body,
        reference.empty()
            ? ""
            : formatted("void reference(const complex* x, const complex* y, complex* w) {{ {} }}",
                        reference)));
  }

  std::string with_mistake(const std::string& file, int mistake) {
    return verdict_of({file, "--check", "--param", formatted("mistake={}", mistake)});
  }

  nlohmann::json report;
};
ARGAND_ON_BOTH_BACKENDS(Checks);

TEST_P(Checks, CodeWithNoReferenceIsHeldToItsOwnTruth) {
  const std::string map = sketch("float2 f(float2 z) { return {(z.x + 1e6f) - 1e6f, z.y}; }");
  EXPECT_EQ(verdict_of({map, "--size", "17x17", "--max-ulp", "100"}), "fail");
  EXPECT_EQ(verdict_of({kernel(9, 9, "w[i] = x[i] * real(3);", ""), "--check"}), "pass");
  EXPECT_EQ(report["against"], "truth");
  EXPECT_EQ(verdict_of({kernel(9, 9, "w[i] = x[i] + real(1e6) - real(1e6);", ""), "--check"}),
            "fail");
}

TEST_P(Checks, RoundPixelsHideNoBadFormula) {
  // At this size each pixel is a multiple of 1/8, and all three are exact there.
  const auto verdict = [&](std::string_view formula, const Command& criterion) {
    return verdict_of(with_arguments(
        {sketch(formatted("complex f(complex z) {{ {}; }}", formula)), "--size", "32x24"},
        criterion));
  };
  constexpr std::string_view cancels = "return (z + 1e6f) - 1e6f";
  EXPECT_EQ(verdict(cancels, {"--check"}), "fail");
  EXPECT_EQ(verdict(cancels, {"--max-ulp", "4"}), "fail");
  EXPECT_GT(report["max_ulp"], 3e5);
  EXPECT_EQ(verdict("auto s = 0.0f; for (int k = 0; k < 2000; ++k) s += z.real(); return s",
                    {"--max-ulp", "100"}),
            "fail");
  EXPECT_EQ(verdict("return z * z + 1", {"--max-ulp", "0"}), "pass");
}

TEST_P(Checks, ATruthThatIsNotKnownIsInconclusive) {
  const std::string map = sketch(
      "float2 f(float2 z) {\nif (z.x < 2) return z;\n"
      "return {__int_as_float(__float_as_int(z.x / 7) & ~255), 0}; }");
  EXPECT_EQ(verdict_of({map, "--size", "17x17", "--max-ulp", "4"}), "inconclusive");
  EXPECT_THAT(report["verdict_reason"].get<std::string>(), HasSubstr("bits at line 3"));
  EXPECT_EQ(verdict_of({kernel(9, 9, "w[i] = x[i]; if (x[i].real() * 1e-9f + 1 > 1) w[i] = 0;", ""),
                        "--check"}),
            "inconclusive");
  EXPECT_THAT(report["verdict_reason"].get<std::string>(), HasSubstr("another branch"));
}

TEST_P(Checks, HalvesAreHeldToAHalfsDigits) {
  const auto rows = [&](std::string_view total, std::string_view reference) {
    return sketch(formatted(R"(/* argand
[buffers]
x = {{ type = "half", shape = [64, 4096], fill = "random" }}
y = {{ type = "half", shape = [64], output = true }}
[[launch]]
kernel = "k"
grid = [64]
block = [1]
args = ["x", "y"]
*/
#include <cuda_fp16.h>
__global__ void k(const __half* x, __half* y) {{
  {0} sum = 0;
  for (int j = 0; j < 4096; ++j) sum += {0}(x[blockIdx.x * 4096 + j]);
  y[blockIdx.x] = sum;
}}
{1})",
                            total, reference));
  };
  const auto sums = [](int terms) {
    return formatted(
        "void reference(const float* x, float* y) {{ for (int i = 0; i < 64; ++i) {{"
        "y[i] = 0; for (int j = 0; j < {}; ++j) y[i] += x[i * 4096 + j]; }} }}",
        terms);
  };
  EXPECT_EQ(verdict_of({rows("float", ""), "--check"}), "pass");
  EXPECT_EQ(report["against"], "truth");
  EXPECT_EQ(verdict_of({rows("float", sums(4096)), "--check"}), "pass");
  EXPECT_EQ(verdict_of({rows("float", sums(4095)), "--check"}), "fail");
  EXPECT_EQ(verdict_of({rows("__half", ""), "--check", "--trace"}), "fail");
  EXPECT_EQ(report["culprit"]["cause"], "long sum");
  EXPECT_EQ(report["culprit"]["line"], 14);
}

TEST_P(Checks, AValueThatPassesThroughAHalfIsTracedThere) {
  const std::string map = sketch(
      "#include <cuda_fp16.h>\nfloat2 f(float2 z) {\n  const __half2 h = __float22half2_rn(z);\n"
      "  return {3 * __low2float(h), 3 * __high2float(h)};\n}");
  EXPECT_EQ(verdict_of({map, "--size", "17x17", "--centre", "0.1", "--check"}), "fail");
  const auto culprit = json_from({"eval", map, "--at", "0.1+0.3i", "--trace"})["culprit"];
  EXPECT_EQ(culprit["cause"], "narrowing");
  EXPECT_EQ(culprit["line"], 3);
  EXPECT_THAT(culprit["cure"].get<std::string>(), HasSubstr("A half"));
}

TEST_P(Checks, WithAReferenceItSaysWhichSideIsNearerTheTruth) {
  verdict_of({kernel(9, 9, "w[i] = x[i];",
                     "for (int i = 0; i < 9; ++i) w[i] = x[i] + real(99) - real(99);"),
              "--check"});
  EXPECT_EQ(report["against"], "host");
  EXPECT_EQ(report["outputs"][0]["nearer"], "value");
  EXPECT_EQ(report["outputs"][0]["truth_scaled_ulp"], 0);
  EXPECT_GT(report["outputs"][0]["host_truth_scaled_ulp"], 4);
}

TEST_P(Checks, ATraceNamesItsCulprit) {
  const std::string map = sketch("complex f(complex z) {\n  return (exp(z) - 1) / z;\n}");
  const auto traced = json_from({"eval", map, "--at", "1e-5", "--trace"});
  EXPECT_EQ(traced["culprit"]["file"], map);
  EXPECT_EQ(traced["culprit"]["line"], 2);
  EXPECT_EQ(traced["culprit"]["column"], 3);
  EXPECT_LT(traced["trace"].back()["digits"], 4);
  EXPECT_TRUE(json_from({"eval", map, "--at", "1", "--trace"})["culprit"].is_null());

  const std::string lossy = kernel(9, 9, "w[i] = x[i] + real(1e4) - real(1e4);", "");
  const auto run = json_from({"run", lossy, "--trace-at", "w[4]"})["sketches"][0];
  EXPECT_EQ(run["traced"], "w[4]");
  EXPECT_EQ(run["culprit"]["cause"], "cancellation");
  EXPECT_THAT(argand({"run", lossy, "--trace-at", "w[9]"}).errors, HasSubstr("no element 9"));
}

TEST_P(Checks, NoFiniteValueIsInconclusive) {
  EXPECT_EQ(map_verdict("return z * real(NAN)"), "inconclusive");
  EXPECT_EQ(map_verdict("return exp(z)", {"--centre", "1000", "--max-ulp", "4", "--hunt"}),
            "inconclusive");
  EXPECT_EQ(verdict_of({kernel(1, 1, "*w = NAN;", "*w = NAN;"), "--check"}), "inconclusive");
}

TEST_P(Checks, OppositeInfinitiesFailAndSoDoesNanForInfinity) {
  const std::string file =
      kernel(1, 2, "w[i] = i ? 1 : mistake == 1 ? -INFINITY : mistake ? NAN : INFINITY;",
             "w[0] = INFINITY; w[1] = 1;");
  EXPECT_EQ(with_mistake(file, 0), "pass");
  EXPECT_EQ(with_mistake(file, 1), "fail");
  EXPECT_EQ(verdict_of({file, "--param", "mistake=2", "--max-ulp", "1"}), "fail");
}

TEST_P(Checks, AMapMayLoseOnlyWhatItsConditionExplains) {
  EXPECT_EQ(map_verdict("return exp(z) - 3", {"--centre", "1.1", "--span", "0.5"}), "pass");
  EXPECT_GT(report["max_ulp"], 16);
  EXPECT_EQ(map_verdict("return (exp(z) - 1) / z", {"--span", "0.001"}), "fail");
  EXPECT_EQ(map_verdict("return expm1(z) / z", {"--span", "0.001"}), "pass");
  EXPECT_EQ(map_verdict("for (int i = 0; i < 60; ++i) z = polar(real(1), 3 * arg(z)); return z"),
            "inconclusive");
}

TEST_P(Checks, AFractalsEdgeAndASumOfWavesAreNoFault) {
  for (const char* name : {"gallery/julia.cu", "gallery/quasicrystal.cu"})
    EXPECT_EQ(verdict_of({asset(name), "--size", "160x120", "--check"}), "pass") << name;
}

TEST_P(Checks, ALongSumInAnotherOrderPassesAndItsMistakesFail) {
  const std::string file = kernel(100003, 1, R"(complex part[64] = {};
  for (int j = 0; j < n - (mistake == 2); ++j) part[j % 64] += (mistake == 1 ? x[j] : conj(x[j])) * y[j];
  for (complex each : part) *w += each;)",
                                  "for (int j = 0; j < n; ++j) *w += conj(x[j]) * y[j];");
  EXPECT_EQ(with_mistake(file, 0), "pass");
  EXPECT_GT(report["max_ulp"], 16);
  EXPECT_EQ(with_mistake(file, 1), "fail");
  EXPECT_EQ(with_mistake(file, 2), "fail");
}

TEST_P(Checks, OneSlightlyWrongElementFails) {
  const std::string file = kernel(
      512, 512, R"(for (int j = n - 1; j >= 0; --j) w[i] += x[j] * y[(i + j) % n];
  if (mistake == 1 && i == 77) w[i] *= 1.001f;
  if (mistake == 2) w[i] = (w[i] + 1e6f) - 1e6f;)",
      "for (int i = 0; i < n; ++i) for (int j = 0; j < n; ++j) w[i] += x[j] * y[(i + j) % n];");
  EXPECT_EQ(with_mistake(file, 0), "pass");
  EXPECT_GT(report["max_ulp"], 16);
  EXPECT_EQ(with_mistake(file, 1), "fail");
  EXPECT_THAT(report["verdict_reason"].get<std::string>(), HasSubstr("w[77]"));
  EXPECT_EQ(with_mistake(file, 2), "fail") << "its own rounding excuses only so much";
}

TEST_P(Checks, WideIntegersMustAgreeToTheirLastBit) {
  const std::string file = sketch(R"(/* argand
params = { mistake = 0 }
buffers.w = { type = "uint64", shape = [1], output = true }
launch = [{ kernel = "k", cover = [1], block = [1], args = ["w"] }]
*/
__global__ void k(unsigned long* w) { *w = (1UL << 60) + 2 + mistake; }
void reference(unsigned long* w) { *w = (1UL << 60) + 2; })");
  EXPECT_EQ(with_mistake(file, 0), "pass");
  EXPECT_EQ(with_mistake(file, 1), "fail");
  EXPECT_THAT(report["verdict_reason"].get<std::string>(),
              HasSubstr("1152921504606846979, not 1152921504606846978"));
}

TEST_P(Checks, RoundingInAValueMadeFromAnIndexIsNoFaultUnlessItIsLarge) {
  const std::string file =
      kernel(512, 512, "w[i] = x[i] + cis(real(i) * (mistake ? real(1e4 / 3) : real(0.13)));", "");
  EXPECT_EQ(with_mistake(file, 0), "pass");
  EXPECT_GT(report["max_ulp"], 16);
  EXPECT_EQ(with_mistake(file, 1), "fail");
}

TEST_P(Checks, AnAngleThatIsNanOfEitherSignReadsNothingOutOfBounds) {
  const std::string file = kernel(
      4, 4,
      "w[i] = isnan(exp(complex(0, copysign(real(NAN) * x[i].real(), i % 2 - real(0.5)))).real());",
      "for (int i = 0; i < n; ++i) w[i] = 1;");
  EXPECT_EQ(verdict_of({file, "--check", "--precision", "double"}), "pass");
}

TEST_P(Checks, ASensitiveKernelHidesNoWrongConstant) {
  const std::string file =
      kernel(500, 500, "w[i] = cis((mistake ? 314.13f : 314.159265f) * x[i].real());",
             "for (int i = 0; i < n; ++i) w[i] = complex(cis(100 * M_PI * x[i].real()));");
  EXPECT_EQ(with_mistake(file, 0), "pass");
  EXPECT_EQ(with_mistake(file, 1), "fail");
}

TEST_P(Checks, AReferenceThatIsItselfInDoubtSettlesNothing) {
  const std::string file =
      kernel(2048, 2048,
             "for (int j = 0; j < n; ++j) w[i] += x[j] * cis(real(-2 * M_PI * (i * j % n) / n));",
             "for (int i = 0; i < n; ++i) for (int j = 0; j < n; ++j) w[i] += x[j] * cis(-2 * "
             "real(M_PI) * i * j / n);");
  EXPECT_EQ(verdict_of({file, "--check"}), "inconclusive");
}

TEST_P(Checks, ABufferThatIsNoOutputIsSaidToBeUnchecked) {
  std::string text =
      read_file(kernel(4, 4, "w[i] = x[i];", "for (int i = 0; i < n; ++i) w[i] = x[i];"));
  text.replace(text.rfind("const complex* y"), 6, "");
  EXPECT_EQ(verdict_of({sketch(text), "--check"}), "pass");
  EXPECT_THAT(report["notes"].dump(), HasSubstr("write to y, but it is unchecked"));
  EXPECT_THAT(report["notes"].dump(), testing::Not(HasSubstr("write to x")));
}

TEST_P(Checks, AnOutputThatTheReferenceDoesNotTakeIsInconclusive) {
  const std::string file = sketch(R"(/* argand
buffers.y = { type = "real", shape = [1], output = true }
buffers.w = { type = "real", shape = [1], output = true }
launch = [{ kernel = "k", grid = [1], block = [1], args = ["y", "w"] }]
*/
__global__ void k(real* y, real* w) { *y = 1, *w = 2; }
void reference(real* y) { *y = 1; })");
  EXPECT_EQ(verdict_of({file, "--check"}), "inconclusive");
  EXPECT_EQ(verdict_of({file, "--max-ulp", "4"}), "inconclusive");
  EXPECT_THAT(report.dump(), HasSubstr("in w, nothing is checked"));
}

TEST_P(Checks, KernelsMayLieInAHeaderBesideWhatTheReferenceUses) {
  folder.write("mine.cuh", R"(#pragma once
__host__ __device__ inline float twice(float x) { return 2 * x; }
__device__ int lane() { return threadIdx.x; }
__global__ void k(float2* y) { y[lane()].x = twice(lane()); })");
  EXPECT_EQ(verdict_of({sketch(R"(/* argand
buffers.y = { type = "complex", shape = [32], output = true }
launch = [{ kernel = "k", grid = [1], block = [32], args = ["y"] }]
*/
#include "mine.cuh"
void reference(complex* y) { for (int i = 0; i < 32; ++i) y[i] = twice(i); })"),
                        "--check"}),
            "pass");
}

TEST_P(Checks, APortWithMostInputsSetAsideIsInconclusive) {
  const std::string original = folder.write("chaos.c", R"(#include <complex.h>
float complex f(float complex z) {
  for (int i = 0; i < 12; ++i) z = cexpf(3 * I * cargf(z) + I * cabsf(z));
  return z;
})");
  const ProgramResult result = argand({"port", original, "--json", sketch(R"(complex f(complex z) {
  for (int i = 0; i < 12; ++i) z = cis(3 * arg(z) + abs(z));
  return z;
})")});
  const auto port = nlohmann::json::parse(result.output);
  EXPECT_EQ(port["verdict"], "inconclusive") << result.output;
  EXPECT_EQ(port["passed"], false);
  EXPECT_EQ(result.status, 1);
}

}  // namespace
}  // namespace argand
