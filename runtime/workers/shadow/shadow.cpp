#include "workers/shadow/shadow.hpp"

#include "workers/ptx/machine/grid.hpp"
#include "workers/shadow/blame.hpp"
#include "workers/shadow/follower.hpp"
#include "workers/shadow/read_out.hpp"
#include "workers/shadow/records.hpp"
#include "workers/shadow/steps.hpp"

namespace argand::shadow {
namespace {

/// Between launches, no line is to blame for a number that is cut into.
constexpr std::uint32_t cut_into = Ledger::unplaced_reason;

}  // namespace

Shadow::Shadow(const Watch& watch) : records_(std::make_unique<Records>()) {
  if (watch.traced_buffer >= 0) records_->tape.emplace();
}

Shadow::~Shadow() = default;

void Shadow::launch_starts(const ptx::Grid& grid) {
  records_->ledger.launch_starts(grid.kernel);
  for (std::size_t slot = ptx::first_global_slot; slot < grid.memory.slot_count(); ++slot)
    records_->of(*grid.memory.find(ptx::GenericSlots::start(slot)));
  for (const auto& [index, routine] : grid.kernel.routines) {
    if (records_->answers.contains(&routine)) continue;
    if (std::optional<Answer> answer = Answer::for_routine(routine.name))
      records_->answers.emplace(&routine, std::move(*answer));
  }
}

void Shadow::host_writes(const ptx::Region& region, std::size_t offset, std::size_t bytes) {
  records_->of(region).clear(offset, bytes, cut_into);
}

void Shadow::host_copies(const ptx::Region& to, std::size_t place, const ptx::Region& from,
                         std::size_t start, std::size_t bytes) {
  records_->of(to).copy(place, records_->of(from), start, bytes, cut_into);
}

void Shadow::host_frees(const ptx::Region& region) {
  if (region.slot < records_->regions.size()) records_->regions[region.slot].reset();
}

std::unique_ptr<ptx::Observer> Shadow::watch(ptx::Block& block) {
  return make_follower(block, *records_);
}

void Shadow::follow_step(const ptx::Region& input, const ptx::Region& output, Precision precision,
                         const WideStep& step) {
  const auto follow = [&]<class Wide>(Wide, ptx::Type type) {
    std::vector<Wide> from(input.size / type.bytes());
    std::vector<Wide> to(output.size / type.bytes());
    const ShadowedRegion source{input, records_->of(input)};
    std::uint32_t reason = 0;
    for (std::size_t i = 0; i < from.size(); ++i) {
      const Number number = source.number_at(i * type.bytes(), type);
      from[i] = static_cast<Wide>(number.truth);
      reason = std::max(reason, number.reason);
    }
    step(std::as_bytes(std::span(from)).data(), std::as_writable_bytes(std::span(to)).data());
    MemoryShadow& target = records_->of(output);
    for (std::size_t i = 0; i < to.size(); ++i)
      target.set(i * type.bytes(), type.bytes(), cells_of({.truth = to[i], .reason = reason}, type),
                 cut_into);
  };
  precision == Format::float32 ? follow(0.0, ptx::f32) : follow(Quad{}, ptx::f64);
}

ErrorTrace Shadow::trace(const ptx::Region& region, ElementFormat format, std::size_t element) {
  const auto parts = ShadowedRegion{region, records_->of(region)}.element(format, element);
  const auto [re, im] = parts;
  const ptx::Type type = format.part();
  ErrorTrace trace{.value = {re.value, im.value},
                   .truth = {NAN, NAN},
                   .digits = NAN,
                   .all_digits = correct_digits({}, type)};
  if (const std::uint32_t reason = std::max(re.reason, im.reason)) {
    records_->ledger.count_value(reason);
    return trace;
  }
  trace.truth = {static_cast<double>(re.truth), static_cast<double>(im.truth)};
  trace.digits = correct_digits(parts, type);
  trace.steps = list_steps(*records_->tape, records_->ledger, parts);
  trace.culprit = find_culprit(*records_->tape, records_->ledger, parts, type);
  return trace;
}

Array Shadow::truth_of(const ptx::Region& region, ElementFormat format, const Array& values) {
  return ShadowedRegion{region, records_->of(region)}.truth(format, values, records_->ledger);
}

BufferError Shadow::measure(const ptx::Region& region) {
  return ShadowedRegion{region, records_->of(region)}.error(records_->ledger);
}

std::vector<Doubt> Shadow::doubts() const { return records_->ledger.doubts(); }

}  // namespace argand::shadow
