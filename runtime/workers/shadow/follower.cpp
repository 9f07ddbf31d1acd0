#include "workers/shadow/follower.hpp"

#include <unordered_map>

#include "workers/ptx/machine/block.hpp"
#include "workers/ptx/machine/shuffle.hpp"
#include "workers/shadow/arithmetic.hpp"
#include "workers/shadow/bit_moves.hpp"
#include "workers/shadow/calls.hpp"
#include "workers/shadow/transfers.hpp"

namespace argand::shadow {
namespace {

using ptx::EachLane, ptx::Frame, ptx::Mask, ptx::Meaning, ptx::Step;

class Follower final : public ptx::Observer {
 public:
  Follower(ptx::Block& block, Records& records)
      : records_(records), courses_(records.ledger), shared_(block.shared_memory().size()) {
    for (ptx::Warp& warp : block.warps()) ++warp.watchers;
  }

  void block_starts() override { courses_.block_starts(); }

  void executes(const Step& step, Mask /*present*/) override {
    const ptx::Instruction& instruction = *step.instruction;
    const Followed now = followed(step);
    if (step.lanes == 0 || now.frame.is_skipped) return;
    if (instruction.flow == ptx::Flow::barrier) now.frame.clear(instruction.results, step.lanes);
    if (instruction.flow == ptx::Flow::next && instruction.transfer.kind == ptx::AccessKind::none)
      follow(now);
  }

  void executed(const Step& step) override {
    if (!records_.tape || !ptx::is_arithmetic(step.instruction->meaning)) return;
    const Followed now = followed(step);
    if (!now.frame.is_skipped) record_values(now);
  }

  void accesses(const ptx::Access& access) override {
    const Followed now = followed(access.step);
    if (now.frame.is_skipped) return;
    Places places{memory_of(access), access.lanes};
    for (const unsigned lane : EachLane{access.lanes})
      places.starts[lane] =
          access.region.position + lane * access.lane_stride + access.offsets[lane];
    doubt_addresses(now, access.lanes);
    const ptx::AccessKind kind = access.transfer().kind;
    if (kind == ptx::AccessKind::read) follow_load(now, places);
    if (kind == ptx::AccessKind::write) follow_store(now, places, &courses_);
    if (kind == ptx::AccessKind::atomic) follow_atomic(now, places, access, courses_);
  }

  void enters(Frame& callee, Mask lanes) override {
    const bool is_within_skipped = shadow_of(*callee.caller).is_skipped;
    FrameShadow& own = shadow_of(callee);
    own.fit(*callee.routine);
    own.is_skipped = is_within_skipped || records_.answers.contains(callee.routine);
    if (!own.is_skipped)
      copy(lanes, *callee.caller, call_of(callee).arguments, callee, callee.routine->parameters);
  }

  void leaves(Frame& callee, Mask lanes) override {
    Frame& caller = *callee.caller;
    if (shadow_of(caller).is_skipped) return;
    const auto answer = records_.answers.find(callee.routine);
    if (answer == records_.answers.end())
      return copy(lanes, callee, callee.routine->results, caller, call_of(callee).results);
    const Step call{
        .instruction = &caller.routine->code[callee.call_at], .lanes = lanes, .frame = &caller};
    answer_call(followed(call), answer->second);
  }

  void meets(const ptx::Meeting& meeting) override {
    ptx::Lanes<Cell> cells;
    Cell doubtful;
    for (const Step& part : meeting.parts()) {
      const Followed now = followed(part);
      for (const unsigned lane : EachLane{part.lanes}) {
        const std::uint32_t astray = courses_.reason_of(*part.warp, lane);
        cells[lane] = astray != 0 ? Cell::lost(astray)
                                  : now.frame.source(now.instruction().sources[0])[lane][0];
        if (cells[lane].is_plain() || !doubtful.is_plain()) continue;
        doubtful = Cell::lost(cells[lane].reason() != 0 ? cells[lane].reason() : now.mangled());
      }
    }
    for (const Step& part : meeting.parts()) {
      const ptx::Operands& results = part.instruction->results;
      if (results.size() == 0 || results[0].width == ptx::Width::predicate) continue;
      RegisterShadow& result = shadow_of(*part.frame).result(results[0]);
      const auto shuffle = static_cast<ptx::Shuffle>(meeting.options().mode);
      for (const unsigned lane : EachLane{part.lanes}) {
        result.set(lane, {part.instruction->meaning != Meaning::shuffle
                              ? doubtful
                              : cells[ptx::shuffle_origin(shuffle, lane, part.source(1, lane),
                                                          part.source(2, lane))
                                          .value_or(lane)]});
      }
    }
  }

 private:
  FrameShadow& shadow_of(const Frame& frame) {
    if (&frame == last_frame_) return *last_shadow_;
    const auto [known, is_new] = frames_.try_emplace(&frame);
    // A warp's first frame is always its kernel's, and the others are fitted as they are entered.
    if (is_new) known->second.fit(*frame.routine);
    last_frame_ = &frame;
    return *(last_shadow_ = &known->second);
  }

  Followed followed(const Step& step) { return {step, shadow_of(*step.frame), records_}; }

  static const ptx::Call& call_of(const Frame& callee) {
    const ptx::Routine& caller = *callee.caller->routine;
    return caller.calls[caller.code[callee.call_at].target];
  }

  MemoryShadow& memory_of(const ptx::Access& access) {
    if (access.region.space == ptx::Space::shared) return shared_;
    if (access.region.space != ptx::Space::local) return records_.of(access.region);
    Frame* owner = access.step.frame;
    while (owner->memory_of(0) != access.base) owner = owner->caller;
    return shadow_of(*owner).local.memory();
  }

  void follow(const Followed& now) {
    const ptx::Instruction& instruction = now.instruction();
    const Meaning meaning = instruction.meaning;
    if (meaning == Meaning::load_parameter || meaning == Meaning::store_parameter)
      return follow_parameters(now);
    if (ptx::is_comparison(meaning)) return follow_comparison(now, courses_);
    if (meaning == Meaning::convert) return follow_conversion(now, courses_);
    if (ptx::is_arithmetic(meaning)) return follow_arithmetic(now);
    if (instruction.results.size() == 1 && instruction.results[0].width == ptx::Width::predicate)
      return doubt_test(now);
    follow_bits(now);
  }

  /// A user's test of what bit tricks made. A library's only classify numbers.
  void doubt_test(const Followed& now) {
    if (now.instruction().is_in_library) return;
    for (const ptx::Operand source : now.instruction().sources)
      doubt_lost(now, source, now.step.lanes);
  }

  void doubt_addresses(const Followed& now, Mask lanes) {
    doubt_lost(now, now.instruction().sources[0], lanes);
  }

  void doubt_lost(const Followed& now, ptx::Operand source, Mask lanes) {
    const RegisterShadow& shadow = now.frame.source(source);
    for (const unsigned lane : EachLane{lanes & shadow.others()}) {
      if (const std::uint32_t reason = shadow[lane][0].reason())
        courses_.goes_astray(*now.step.warp, lane, reason);
    }
  }

  void copy(Mask lanes, const Frame& from, const std::vector<ptx::Extent>& sources, const Frame& to,
            const std::vector<ptx::Extent>& targets) {
    const MemoryShadow& source = shadow_of(from).local.memory();
    MemoryShadow& target = shadow_of(to).local.memory();
    for (std::size_t i = 0; i < std::min(sources.size(), targets.size()); ++i) {
      for (const unsigned lane : EachLane{lanes}) {
        target.copy(lane * to.routine->lane_bytes + targets[i].offset, source,
                    lane * from.routine->lane_bytes + sources[i].offset,
                    std::min(sources[i].bytes, targets[i].bytes), Ledger::unplaced_reason);
      }
    }
  }

  Records& records_;
  Courses courses_;
  MemoryShadow shared_;
  std::unordered_map<const Frame*, FrameShadow> frames_;
  const Frame* last_frame_ = nullptr;
  FrameShadow* last_shadow_ = nullptr;
};

}  // namespace

std::unique_ptr<ptx::Observer> make_follower(ptx::Block& block, Records& records) {
  return std::make_unique<Follower>(block, records);
}

}  // namespace argand::shadow
