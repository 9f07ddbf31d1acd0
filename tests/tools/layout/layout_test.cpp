#include "tools/layout/layout.hpp"

#include "support/harness.hpp"
#include "tools/layout/host_probe.hpp"

namespace argand {
namespace {

using testing::HasSubstr;

class Layouts : public OnBackend {
 protected:
  static void expect_measured(Precision precision) {
    Runtime patient({.backend = GetParam(), .timeout_seconds = 120});
    const LayoutReport report = inspect_layouts(patient, precision);
    const auto part = static_cast<int>(facts_of(precision).bytes);
    ASSERT_EQ(report.rows.size(), 7U);
    for (std::size_t i = 0; i < report.rows.size(); ++i) {
      const LayoutRow& row = report.rows[i];
      SCOPED_TRACE(row.type + " " + row.why_missing);
      if (row.family == "Fortran" && row.why_missing.starts_with("cannot ")) {
        EXPECT_EQ(report.transfers.at(i).round_trip.outcome, TrialOutcome::not_run);
        continue;
      }
      EXPECT_EQ(row.layout, (TypeLayout{2 * part, row.is_host ? part : 2 * part, 0, part}));
      if (!row.is_host) continue;
      const LayoutTransfer& transfer = report.transfers.at(i);
      EXPECT_TRUE(transfer.copy_is_safe);
      EXPECT_FALSE(transfer.cast_is_safe);
      EXPECT_EQ(transfer.round_trip.outcome, TrialOutcome::worked) << transfer.round_trip.detail;
    }
    EXPECT_EQ(report.cast.outcome, TrialOutcome::failed) << report.cast.detail;
  }
};
ARGAND_ON_BOTH_BACKENDS(Layouts);

TEST_P(Layouts, HostTypesSurviveACopyButNotACast) {
  expect_measured(Precision::float64);
  if (GetParam() == Backend::gpu) expect_measured(Precision::float32);
}

TEST(LayoutProbe, NoticesAnArrayThatNoKernelChanged) {
  const HostProbe probe(host_types(Precision::float32).front(), Precision::float32, {});
  EXPECT_EQ(probe.layout(), (TypeLayout{8, 4, 0, 4}));
  EXPECT_EQ(probe.count_wrong(probe.array_bytes()), round_trip_count);
}

TEST(LayoutProbe, NamesTheCureForAMissingCompiler) {
  const ScratchFolder empty;
  HostType fortran = host_types(Precision::float32).back();
  fortran.compiler = empty.path() / "gfortran";
  EXPECT_THAT(error_from([&] { return HostProbe(fortran, Precision::float32, {}).layout(); }),
              HasSubstr("set ARGAND_FC"));
}

TEST(LayoutVerdict, FollowsTheMeasurements) {
  const std::vector<TypeLayout> cuda{{8, 8, 0, 4}};
  EXPECT_TRUE(judge_transfer({.layout = TypeLayout{8, 8, 0, 4}}, cuda).cast_is_safe);
  EXPECT_FALSE(judge_transfer({.layout = TypeLayout{8, 8, 4, 0}}, cuda).copy_is_safe);
  EXPECT_FALSE(judge_transfer({.layout = TypeLayout{16, 8, 0, 4}}, cuda).cast_is_safe);
  EXPECT_FALSE(judge_transfer({}, cuda).copy_is_safe);
}

}  // namespace
}  // namespace argand
