#include <future>

#include "support/harness.hpp"

namespace argand {
namespace {

using testing::HasSubstr;

class Faults : public OnBackend {
 protected:
  /// The sketch runs `fault` where the real part is positive, and is the identity elsewhere.
  SharedMap faulty(const std::string& fault) {
    return build("complex f(complex z) {\n  if (real(z) > 0) {\n" + fault +
                 "\n  }\n  return z;\n}");
  }

  static constexpr Point bad{1, 0};
  static constexpr Point good{-1, 2};

  /// On a GPU it ends by itself after some seconds, in case nothing else can end it.
  static constexpr const char* spin = R"(#ifdef __CUDA_ARCH__
    for (long long start = clock64(); clock64() - start < 10000000000;) {}
#else
    while (true) {}
#endif)";
};
ARGAND_ON_BOTH_BACKENDS(Faults);

TEST_P(Faults, ACrashIsNamedAndTheWorkerRestarts) {
  const SharedMap bystander = build("complex f(complex z) { return -z; }");
  EXPECT_EQ(at(bystander->value(), bad), (Point{-1, 0}));
  for (const auto& [fault, words] :
       {std::pair("*(volatile int*)(size_t)(8 * real(z)) = 1;", "invalid memory access"),
        std::pair("__trap();", "trap")}) {
    const SharedMap sketch = faulty(fault);
    EXPECT_THAT(error_from([&] { at(sketch->value(), bad); }),
                testing::AllOf(HasSubstr("test.cu on the"), HasSubstr(words)));
    EXPECT_EQ(at(sketch->value(), good), good);
  }
  EXPECT_EQ(at(bystander->value(), bad), (Point{-1, 0}));
}

TEST_P(Faults, ALoopTimesOutAndTheWorkerRestarts) {
  const SharedMap sketch = faulty(spin);
  EXPECT_THAT(error_from([&] {
                sketch->value().evaluate(list_of({&bad, 1}, Precision::float32), {},
                                         {.seconds = 0.5});
              }),
              HasSubstr("timed out after 0.5 s"));
  EXPECT_EQ(at(sketch->value(), good), good);
}

TEST_P(Faults, AnAbandonedLoopIsNotWaitedFor) {
  const SharedMap sketch = faulty(spin);
  Opinion& value = sketch->value();
  ASSERT_EQ(at(value, good), good);
  auto running = std::async(std::launch::async, [&] {
    value.evaluate(list_of({&bad, 1}, Precision::float32), {}, {.seconds = 250});
  });
  ASSERT_EQ(running.wait_for(std::chrono::milliseconds(100)), std::future_status::timeout);
  sketch->abandon();
  EXPECT_THROW(running.get(), Cancelled);
}

TEST_P(Faults, PrintingDoesNotDisturbTheWorker) {
  EXPECT_EQ(at(faulty(R"(printf("printed by a sketch\n");)")->value(), bad), bad);
}

}  // namespace
}  // namespace argand
