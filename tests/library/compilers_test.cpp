// The library under other compilers, options and build systems. None of this needs a GPU.

#include <dlfcn.h>
#include <gmock/gmock.h>

#include <memory>

#include "../support/requirement.hpp"
#include "support/expect.hpp"
#include "support/inputs.hpp"
#include "support/tools.hpp"

namespace library_test {
namespace {

using testing::HasSubstr;
using testing::Not;

testing::AssertionResult silent(const ProcessResult& result) {
  if (result.status.succeeded() && result.output.empty()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << result.output;
}

template <class T>
void expect_same_bits(void* library) {
  using entry_point = void (*)(function, const arguments<T>*, argand::complex<T>*, int);
  const std::string name = std::string("evaluate_") + precision_name<T>;
  const auto evaluate_there = reinterpret_cast<entry_point>(dlsym(library, name.c_str()));
  ASSERT_NE(evaluate_there, nullptr);
  for (const function f : whole_catalogue()) {
    for (const auto& inputs : {sample_inputs<T>(f, 6'000, 3), special_inputs<T>(f)}) {
      std::vector<argand::complex<T>> results(inputs.size());
      evaluate_there(f, inputs.data(), results.data(), static_cast<int>(inputs.size()));
      EXPECT_TRUE(same_as_here(f, inputs, results));
    }
  }
}

template <class T>
void expect_same_special_bits(void* library) {
  using entry_point = void (*)(const special_call<T>*, argand::complex<T>*, int);
  const std::string name = std::string("evaluate_") + precision_name<T>;
  const auto evaluate_there = reinterpret_cast<entry_point>(dlsym(library, name.c_str()));
  ASSERT_NE(evaluate_there, nullptr);
  const std::vector<special_call<T>> calls = special_mixture<T>(500);
  std::vector<argand::complex<T>> results(calls.size());
  evaluate_there(calls.data(), results.data(), static_cast<int>(calls.size()));
  EXPECT_TRUE(same_as_here(calls, results));
}

struct build {
  std::string name;
  bool with_clang;
  Command options;
};

std::ostream& operator<<(std::ostream& out, const build& b) { return out << b.name; }

class same_bits : public testing::TestWithParam<build> {
 protected:
  static void expect_of(const std::string& program, void (*in_float)(void*),
                        void (*in_double)(void*)) {
    std::optional<std::filesystem::path> compiler = installation().host_compiler;
    if (GetParam().with_clang) compiler = find_program("clang++");
    if (!compiler) ARGAND_SKIP_FOR_LACK_OF(CLANG, "clang++ is not installed");
    const ScratchFolder folder;
    Command options = GetParam().options;
    options.insert(options.end(),
                   {"-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion",
                    "-Wdouble-promotion", "-shared", "-fPIC", "-Wl,-Bsymbolic", "-xc++"});
    ASSERT_TRUE(silent(compile(*compiler, program, folder.path() / "other.so", options)));
    const std::unique_ptr<void, int (*)(void*)> library(
        dlopen((folder.path() / "other.so").c_str(), RTLD_NOW), dlclose);
    ASSERT_NE(library, nullptr) << dlerror();
    in_float(library.get());
    in_double(library.get());
  }
};

TEST_P(same_bits, for_every_function) {
  expect_of("whole_catalogue.cu", expect_same_bits<float>, expect_same_bits<double>);
}

TEST_P(same_bits, for_every_special_function) {
  expect_of("special_catalogue.cu", expect_same_special_bits<float>,
            expect_same_special_bits<double>);
}

INSTANTIATE_TEST_SUITE_P(
    library, same_bits,
    testing::Values(
        // The sanitizer traps, so this build also shows that no input has undefined behaviour.
        build{"gcc_unoptimised",
              false,
              {"-O0", "-fsanitize=undefined,float-cast-overflow",
               "-fsanitize-undefined-trap-on-error"}},
        build{"gcc_fusing", false, {"-O3", "-march=native", "-ffp-contract=fast"}},
        build{"clang_default", true, {"-O1", "-march=native"}},
        build{"clang_fusing", true, {"-O3", "-march=native", "-ffp-contract=fast"}}),
    [](const auto& test) { return test.param.name; });

TEST(library_compiles, after_the_c_macro_named_i) {
  const ScratchFolder folder;
  EXPECT_TRUE(silent(compile(installation().host_compiler, "beside_c_complex.cu",
                             folder.path() / "out.o", {"-std=gnu++17", "-c", "-xc++"})));
}

TEST(library_compiles, device_features_without_a_warning) {
  const ScratchFolder folder;
  EXPECT_TRUE(
      silent(compile_with_nvrtc("device_features.cu", folder.path() / "a", {"-arch=sm_75"})));
  EXPECT_TRUE(silent(compile_with_nvrtc("device_features.cu", folder.path() / "a",
                                        {"-arch=sm_86", "-default-device"})));
  if (!find_program("nvcc")) GTEST_SKIP() << "nvcc is not installed";
  EXPECT_TRUE(silent(compile_with_nvcc("device_features.cu", folder.path() / "a", {"-c"})));
}

TEST(library_compiles, beside_cub_and_thrust_without_a_warning) {
  if (!find_program("nvcc")) GTEST_SKIP() << "nvcc is not installed";
  const ScratchFolder folder;
  EXPECT_TRUE(silent(compile_with_nvcc("with_other_libraries.cu", folder.path() / "a", {"-ptx"})));
}

class library_machine_code : public testing::Test {
 protected:
  void SetUp() override {
    if (!find_program(installation().disassembler)) GTEST_SKIP() << "nvdisasm is not installed";
  }

  static std::string of(const std::string& program, Command options = {}) {
    const ScratchFolder folder;
    options.emplace_back("-arch=sm_86");
    EXPECT_TRUE(silent(compile_with_nvrtc(program, folder.path() / "a.cubin", options)));
    const ProcessResult listing =
        run({installation().disassembler, "-c", folder.path() / "a.cubin"});
    EXPECT_TRUE(listing.status.succeeded()) << listing.output;
    return listing.output;
  }

  static int count(const std::string& text, const std::string& word) {
    int found = 0;
    for (auto at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) ++found;
    return found;
  }
};

TEST_F(library_machine_code, a_product_is_four_operations) {
  const std::string code = of("product.cu");
  EXPECT_EQ(count(code, " FMUL"), 2);
  EXPECT_EQ(count(code, " FFMA"), 2);
  EXPECT_EQ(count(code, " FADD") + count(code, " FSETP"), 0);
}

TEST_F(library_machine_code, cucomplex_operators_cost_nothing) {
  const std::string headers = "-I" + installation().cuda_include.string();
  const std::string code = of("cucomplex_forms.cu", {headers});
  EXPECT_THAT(code, HasSubstr(" DFMA"));
  EXPECT_EQ(code, of("cucomplex_forms.cu", {headers, "-DCALLS"}));
}

TEST_F(library_machine_code, float_functions_use_no_double_arithmetic) {
  const std::string code = of("whole_catalogue.cu", {"-DFLOAT_ONLY"});
  EXPECT_THAT(code, HasSubstr(" FFMA"));
  for (const char* instruction : {" DADD", " DMUL", " DFMA", " DSETP", ".F64"}) {
    EXPECT_THAT(code, Not(HasSubstr(instruction)));
  }
}

class library_cmake : public testing::Test {
 protected:
  void SetUp() override {
    if (!find_program("cmake")) GTEST_SKIP() << "cmake is not installed";
  }

  static void expect_cmake(Command arguments) {
    arguments.insert(arguments.begin(), *find_program("cmake"));
    const ProcessResult result = run(arguments);
    EXPECT_TRUE(result.status.succeeded()) << result.output;
  }

  static void expect_configures(const std::string& source, const std::string& binaries,
                                const std::string& option) {
    Command arguments{"-S",     source, "-B",
                      binaries, option, "-DCMAKE_CXX_COMPILER=" + installation().host_compiler};
    if (const auto ninja = find_program("ninja")) {
      arguments.insert(arguments.end(), {"-GNinja", "-DCMAKE_MAKE_PROGRAM=" + ninja->string()});
    }
    expect_cmake(arguments);
  }

  void expect_consumer_works(const std::string& option) const {
    expect_configures(program_path("consumer"), folder.path() / "consumer", option);
    expect_cmake({"--build", folder.path() / "consumer"});
    EXPECT_TRUE(silent(run({folder.path() / "consumer/consumer"})));
  }

  ScratchFolder folder;
};

TEST_F(library_cmake, works_as_a_subdirectory) {
  expect_consumer_works("-DARGAND_CHECKOUT=" + installation().data.string());
}

TEST_F(library_cmake, works_installed) {
  expect_configures(installation().data, folder.path() / "library", "-DARGAND_BUILD_APP=OFF");
  expect_cmake({"--install", folder.path() / "library", "--prefix", folder.path() / "prefix"});
  expect_consumer_works("-DCMAKE_PREFIX_PATH=" + (folder.path() / "prefix").string());
}

}  // namespace
}  // namespace library_test
