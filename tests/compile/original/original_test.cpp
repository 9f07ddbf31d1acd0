// Originals that are really compiled and run.

#include "base/text.hpp"
#include "compile/original/prebuild.hpp"
#include "execute/map_opinion.hpp"
#include "execute/worker.hpp"
#include "session/kernel_build.hpp"
#include "session/run.hpp"
#include "support/harness.hpp"

namespace argand {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

const Sketch& sketch_with_parameters() {
  static const Sketch sketch =
      parse_sketch("port.cu", "/* argand\n[params]\nc = '2i'\nN = 3\nn2 = 5\na = 0.5\n*/");
  return sketch;
}

Array values_of(const BuiltOriginal& built, const std::vector<Point>& points) {
  const Sketch& sketch = sketch_with_parameters();
  MapOpinion opinion({built.file, Backend::cpu, make_cpu_worker(0),
                      bind_original(built, sketch, Precision::float64), sketch.parameters});
  return opinion.evaluate(list_of(points, Precision::float64), {}, {.seconds = 60});
}

/// At 1+2i.
Point original_value(const Original& original) {
  return values_of(build_original(original, Precision::float64), {{1, 2}})[0];
}

std::string original_error(const Original& original) {
  return error_from([&] { original_value(original); });
}

TEST(COriginal, IsCalledAsItWasWritten) {
  const std::string text = R"(#include <complex.h>
#include <cuComplex.h>
typedef float complex cf;
void unrelated(void);
static cf f(const cf z, int N, double complex c) { return z * N + c + OFFSET; }
void stored(const long double complex* z, double a, long double complex* w) { *w = *z * a; }
cuDoubleComplex cuda(cuDoubleComplex z, cuDoubleComplex c) { return cuCmul(z, c); }
int main(void) { unrelated(); }
)";
  const BuiltOriginal built =
      build_original({"a.c", text, "", {"-DOFFSET=1", "-std=c99", "-Wall", "-pedantic-errors"}},
                     Precision::float64);
  EXPECT_EQ(built.precision, Precision::float32);
  EXPECT_EQ(values_of(built, {{1, 2}})[0], (Point{4, 8}));
  EXPECT_EQ(original_value({"a.c", text, "stored", {"-DOFFSET=1"}}), (Point{0.5, 1}));
  EXPECT_EQ(original_value({"a.c", text, "cuda", {"-DOFFSET=1"}}), (Point{-4, 2}));
}

TEST(COriginal, KeepsItsStateOnOneThread) {
  const Array counts = values_of(
      build_original({"a.c", "static int calls; int f(double _Complex z) { return ++calls; }"},
                     Precision::float64),
      std::vector<Point>(50000));
  for (std::size_t i = 0; i < 50000; ++i) ASSERT_EQ(counts[i].re, static_cast<double>(i + 1));
}

TEST(COriginal, MistakesAreNamedOnItsOwnLines) {
  const auto with_body = [](const std::string& rest) {
    return original_error({"dir/a.c", "typedef double _Complex T;\nT f(T z" + rest});
  };
  EXPECT_THAT(with_body(") {\n  return zz;\n}"), HasSubstr("dir/a.c:3:10: error: 'zz'"));
  EXPECT_THAT(with_body(") {\n  return z;\n"), HasSubstr("at end of input"));
  EXPECT_THAT(
      with_body(", double k) { return z; }"),
      AllOf(HasSubstr("dir/a.c:2:3: error: argument k of f has no value"), HasSubstr("k = 1.0")));
  EXPECT_THAT(with_body(", int a) { return z; }"), HasSubstr("is int, but the parameter is real"));
  EXPECT_THAT(with_body(", char* s) { return z; }"), HasSubstr("s of f is not a plain number"));
  EXPECT_THAT(with_body(", void* p) { return z; }"), HasSubstr("dir/a.c:2:3: error: "));
  EXPECT_THAT(with_body(") { T g(T); return g(z); }"), HasSubstr("undefined reference to `g'"));
}

TEST(COriginal, ReadsItsOwnHeadersInAnyEncodingAndAfresh) {
  const ScratchFolder folder;
  std::filesystem::create_directory(folder.path() / "src");
  const auto write_in_utf16 = [&](const char* name, std::string_view text) {
    std::string bytes = "\xFF\xFE";
    for (const char c : text) bytes += {c, '\0'};
    folder.write(name, bytes);
  };
  folder.write("types.h", "#include \"gain.h\"\ntypedef double _Complex T;\n");
  const Original original{folder.path() / "src/a.c",
                          "#include \"../types.h\" // 0 < GAIN\nT f(T z) { return GAIN * z; }"};
  write_in_utf16("gain.h", "#define GAIN 2\r\n");
  EXPECT_EQ(original_value(original), (Point{2, 4}));
  write_in_utf16("gain.h", "\r\n#error changed\r\n");
  EXPECT_THAT(original_error(original), HasSubstr((folder.path() / "gain.h:2:2: error").string()));
}

TEST(COriginal, FindsEachHeaderOnceThoughSomeAreFromWindows) {
  const ScratchFolder folder;
  std::filesystem::create_directory(folder.path() / "inc");
  folder.write("marked.h", "\uFEFF#pragma once\nenum { gain = 2 };\n");
  folder.write("inc/far.h", "#include \"../marked.h\"\n");
  folder.write("dos.h", "#define NEXT \"marked.h\"\n\x1A");
  const auto value_after = [&](const std::string& includes) {
    return original_value(
        {.file = folder.path() / "a.c",
         .text = includes + "\nfloat _Complex f(float _Complex z) { return gain * z; }",
         .flags = {"-I" + (folder.path() / "inc").string()}});
  };
  EXPECT_EQ(value_after("#include \"marked.h\"\n#include <far.h>"), (Point{2, 4}));
  EXPECT_EQ(value_after("#include \"dos.h\"\n#include NEXT"), (Point{2, 4}));
}

TEST(COriginal, ReadsAHeaderWithAnAbsolutePathAfresh) {
  const ScratchFolder folder;
  for (const int gain : {2, 3}) {
    const std::string header = folder.write("gain.h", "#define GAIN " + std::to_string(gain));
    const std::string text =
        "#include <" + header + ">\nfloat _Complex f(float _Complex z) { return GAIN * z; }";
    EXPECT_EQ(original_value({"a.c", text}).re, gain);
  }
}

TEST(COriginal, LinksTheLibraryOfAHelperInCpp) {
  const ScratchFolder folder;
  const Original original{
      "a.c", "int gain(void);\nfloat _Complex f(float _Complex z) { return gain() * z; }"};
  const std::string helper = folder.write(
      "gain.cpp", R"(int* kept; extern "C" int gain() { return *(kept = new int(3)); })");
  EXPECT_EQ(original_value(original.with_flags({helper})), (Point{3, 6}));
}

TEST(CppOriginal, MayBeATemplateInANamespaceOrOverloaded) {
  const std::string text = R"(#include <complex>
namespace em {
using std::complex;
template <class T> complex<T> f(const complex<T>& z, T a) { return z * a; }
namespace {
complex<float> g(complex<float> z) { return z; }
complex<double> g(complex<double> z) { return -z; }
}
}
)";
  EXPECT_EQ(original_value({"a.cpp", text}), (Point{0.5, 1}));
  EXPECT_EQ(original_value({"a.cpp", text, "em::g"}), (Point{-1, -2}));
}

class FortranOriginal : public testing::Test {
 protected:
  void SetUp() override { skip_without_gfortran(); }
};

TEST_F(FortranOriginal, MayBeInAModule) {
  const std::string text = R"(module optics
  use iso_fortran_env, only: real64
  implicit none
  private
  public :: f, twice
  integer, parameter :: wp = real64
  interface twice
    module procedure twice4, twice8
  end interface
contains
  elemental function f(z, n, A) result(w)
    complex(wp), intent(in) :: z
    integer, value :: n
    real, intent(in) :: A
    complex(wp) :: w
    w = twice(z) * n + A
  end function
  pure complex function twice4(z)
    complex, intent(in) :: z
    twice4 = z
  end function
  pure complex(wp) function twice8(z)
    complex(wp), intent(in) :: z
    twice8 = 2 * z
  end function
  subroutine hidden(w, c, theta, status)
    complex(16), intent(out) :: w
    complex(16), intent(in) :: c, theta
    integer, intent(out) :: status
    w = theta - c
    status = 0
  end subroutine
end module
program demo
  call unrelated()
end program
)";
  EXPECT_EQ(original_value({"a.F90", text}), (Point{6.5, 12}));
  EXPECT_EQ(original_value({"a.f90", text, "Twice"}), (Point{2, 4}));
  EXPECT_EQ(original_value({"a.f90", text, "hidden"}), (Point{1, 0}));
}

TEST_F(FortranOriginal, MayBeOldAndPrintAndStopEvenWhenPrebuilt) {
  const Original old{"a.f", R"(C     AN OLD ROUTINE
      FUNCTION REFL(Z,
     &  N2)
      IMPLICIT COMPLEX*16 (R,Z)
      COMMON /STATE/ CALLS
      PRINT *, 'AT', Z
      IF (Z .EQ. 0) STOP
      REFL = Z * N2
      N2 = 0
      END
)"};
  const BuiltOriginal portable = prebuild_original(old, Precision::float64, EntryRole::map);
  EXPECT_THAT(portable.code, Not(HasSubstr("libgfortran.so")));
  EXPECT_THAT(original_error({"a.so", portable.code.substr(0, portable.code.size() - 1)}),
              HasSubstr("is damaged"));
  for (const Original& each : {old, Original{"a.so", portable.code}}) {
    const BuiltOriginal built = build_original(each, Precision::float64);
    EXPECT_EQ(values_of(built, {{1, 0}, {1, 2}})[1], (Point{5, 10}));
    EXPECT_THAT(error_from([&] { values_of(built, {{1, 0}, {0, 0}}); }),
                HasSubstr("with STOP or exit, at z = 0+0i"));
  }
}

TEST_F(FortranOriginal, PromotionWidensItsDefaultKinds) {
  const Original single{"a.f90", "complex function f(z)\ncomplex z\nf = z * 0.1\nend"};
  EXPECT_EQ(original_value(single).re, 0.1F);
  EXPECT_EQ(original_value(promoted_to_double(single).value()).re, 0.1);
}

TEST_F(FortranOriginal, MistakesAreNamedOnItsOwnLines) {
  EXPECT_THAT(original_error({"a.f90", "function f(z)\n  f = z +* 1\nend"}),
              AllOf(HasSubstr("a.f90:2:"), HasSubstr("error: ")));
  EXPECT_THAT(original_error({"a.f90", "function f(z, s)\ncomplex z\ncharacter s\nf = 1\nend"}),
              HasSubstr("a.f90:1:10: error: argument s of f is not a plain number"));
}

TEST_F(FortranOriginal, WhatItsMakefileGaveIsAskedFor) {
  EXPECT_THAT(original_error({"a.f90", "function f(z)\nuse kinds\nend"}),
              HasSubstr("Name the module's source file"));
  EXPECT_THAT(original_error({"a.f", "      FUNCTION F(Z)\n      F = (Z" + std::string(60, ' ') +
                                         "+ 1)\n      END"}),
              AllOf(HasSubstr("a.f:2:73: warning"), HasSubstr("-ffixed-line-length-none")));
  EXPECT_THAT(original_error({"a.f90",
                              "subroutine f(z, r)\ncomplex, intent(in) :: z\n"
                              "real, intent(out) :: r\nr = abs(z)\nend"}),
              HasSubstr("f gives no complex result"));
}

TEST_F(FortranOriginal, MayBeAHelperOfOneInC) {
  const ScratchFolder folder;
  const Original original{
      "a.c", "int gain_(void);\nfloat _Complex f(float _Complex z) { return gain_() * z; }"};
  // Reading from a string is libgfortran's work.
  const std::string helper = folder.write(
      "gain.f90", "integer function gain()\ncharacter :: text = '3'\nread(text, *) gain\nend");
  EXPECT_EQ(original_value(original.with_flags({helper})), (Point{3, 6}));
}

TEST_F(FortranOriginal, MayNameAFolderForItsModules) {
  const ScratchFolder folder;
  const Original original{
      "a.f90", "module m\ncontains\ncomplex function f(z)\ncomplex z\nf = 2 * z\nend\nend"};
  EXPECT_EQ(original_value(original.with_flags({"-J", folder.path()})), (Point{2, 4}));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(FortranOriginal, MayUseOpenMp) {
  const Original parallel{"a.f90", R"(complex function f(z)
  use omp_lib
  complex z, total
  total = 0
  !$omp parallel num_threads(3) reduction(+:total)
  total = z * omp_get_thread_num()
  !$omp end parallel
  f = total
end)"};
  EXPECT_THAT(original_error(parallel), HasSubstr("Add the flag -fopenmp"));
  EXPECT_TRUE(is_harmless_flag("-fopenmp"));
  EXPECT_EQ(original_value(parallel.with_flags({"-fopenmp"})), (Point{3, 6}));
}

TEST_F(FortranOriginal, KeepsItsColumnsInLatin1AndFindsFilesBesideIt) {
  const ScratchFolder folder;
  folder.write("types.inc", "\tIMPLICIT COMPLEX*16 (F, Z)\r\n");
  folder.write("gain.f90", "function gain()\ngain = 3\nend");
  const std::string full_card =
      "      IF (Z .EQ. 0) STOP '" + std::string(45, '\xF6') + "'WAVE0010";
  const Original original = load_original(
      folder.write("a.f", replace_all("\tFUNCTION F(Z)\n\tINCLUDE 'types.inc'\n" + full_card +
                                          "\n\tF = Z\n\t1 * Z\n     \xA7 * GAIN()\n\tEND\n",
                                      "\n", "\r\n")));
  const BuiltOriginal built = build_original(original.with_flags({"gain.f90"}), Precision::float64);
  EXPECT_THAT(built.warnings, testing::IsEmpty());
  EXPECT_EQ(values_of(built, {{1, 2}})[0], (Point{-9, 12}));
}

constexpr const char* scaling_kernel = R"(/* argand
[params]
n = 6
[buffers]
x = { type = "complex", shape = [2, 3], fill = "random" }
y = { type = "complex", shape = [2, 3], fill = "zero", output = true }
[[launch]]
kernel = "scale"
grid = [1]
block = [6]
args = ["x", "y"]
*/
__global__ void scale(const complex* x, complex* y) {
  y[threadIdx.x] = x[threadIdx.x] * real(threadIdx.x < 3 ? 2 : 4);
}
)";

class OriginalOnBackend : public OnBackend {
 protected:
  void expect_same_as_kernel(const Original& original) {
    Sketch sketch = parse_sketch("scale.cu", scaling_kernel);
    sketch.original = std::make_shared<const Original>(original);
    const auto kernels = std::make_shared<KernelBuild>(runtime, sketch, Precision::float32);
    Runner runner(kernels, {}, {});
    runner.add_references(nullptr);
    const argand::Run& run = runner.run();
    EXPECT_EQ(run.reference.name, "the serial reference in " + original.file);
    const Output& y = run.outputs.at(0);
    for (std::size_t i = 0; i < 6; ++i) EXPECT_EQ(y.host.value()[i], y.value[i]);
  }
};

TEST_P(OriginalOnBackend, CChecksAKernel) {
  expect_same_as_kernel({"a.c", R"(
void reference(int n, double _Complex y[n], const float _Complex* x) {
  for (int i = 0; i < n; ++i) y[i] = x[i] * (i < 3 ? 2 : 4);
})"});
}

TEST_P(OriginalOnBackend, FortranChecksAKernel) {
  skip_without_gfortran();
  if (IsSkipped() || HasFatalFailure()) return;
  expect_same_as_kernel({"a.f90", R"(subroutine scale(X, Y)
  complex(8), intent(in) :: X(:, :)
  complex(8), intent(out) :: Y(:, :)
  Y(:, 1) = 2 * X(:, 1)
  Y(:, 2) = 4 * X(:, 2)
end)"});
}

ARGAND_ON_BOTH_BACKENDS(OriginalOnBackend);

TEST(OriginalCommands, RunMeasuresAgainstTheOriginal) {
  const ScratchFolder folder;
  const std::string port = folder.write("port.cu", "complex f(complex z) { return conj(z); }");
  const std::string host = folder.write("a.c", R"(
float _Complex same(float _Complex z) { return ~z; }
float _Complex other(float _Complex z) { return z; })");
  const auto run_against = [&](const char* entry) {
    return run_argand({"run", port, "--size", "8x8", "--max-ulp", "0", "--timeout", "60", "--json",
                       "--reference", host, "--entry", entry, "--reference-flags", "-O1 -w"});
  };
  const ProgramResult same = run_against("same");
  EXPECT_EQ(same.status, 0) << same.errors;
  EXPECT_THAT(same.output, HasSubstr(R"("against": "host")"));
  EXPECT_THAT(run_against("other").errors, HasSubstr("ULP from other in a.c"));

  const ProgramResult missing =
      run_argand({"eval", port, "--at=1", "--reference", folder.write("a.f90", "end")},
                 {"ARGAND_FC=" + (folder.path() / "absent").string()});
  EXPECT_EQ(missing.status, 1);
  EXPECT_THAT(missing.errors, AllOf(HasSubstr("no Fortran compiler"), HasSubstr("ARGAND_FC")));
}

}  // namespace
}  // namespace argand
