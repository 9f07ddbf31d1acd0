#include "workers/shadow/local_shadow.hpp"

namespace argand::shadow {

void LocalShadow::fit(std::size_t lane_bytes) {
  for (const std::size_t word : held_) parameters_[word].lanes = 0;
  held_.clear();
  lane_bytes_ = lane_bytes;
  if (lane_bytes <= room_) return;
  room_ = lane_bytes;
  memory_ = std::make_unique<MemoryShadow>(ptx::warp_size * room_);
}

const RegisterShadow& LocalShadow::read(std::size_t offset, bool is_wide, ptx::Mask lanes) {
  Parameter& own = hold(offset, is_wide);
  for (const unsigned lane : ptx::EachLane{lanes & ~own.lanes})
    own.shadow.set(lane, memory_->get(lane * lane_bytes_ + offset, is_wide ? 8 : 4, 0));
  own.lanes |= lanes;
  return own.shadow;
}

RegisterShadow& LocalShadow::write(std::size_t offset, bool is_wide, ptx::Mask lanes) {
  Parameter& own = hold(offset, is_wide);
  own.lanes |= lanes;
  return own.shadow;
}

LocalShadow::Parameter& LocalShadow::hold(std::size_t offset, bool is_wide) {
  const std::size_t word = offset / word_bytes;
  if (parameters_.size() < word + 2) parameters_.resize(word + 2);
  Parameter& own = parameters_[word];
  if (own.lanes != 0 && own.shadow.is_wide() == is_wide) return own;
  const bool follows_wide =
      word != 0 && parameters_[word - 1].lanes != 0 && parameters_[word - 1].shadow.is_wide();
  if (own.lanes != 0 || follows_wide || (is_wide && parameters_[word + 1].lanes != 0)) write_back();
  held_.push_back(word);
  own.shadow.set_wide(is_wide);
  return own;
}

void LocalShadow::write_back() {
  for (const std::size_t word : held_) {
    auto& [lanes, shadow] = parameters_[word];
    for (const unsigned lane : ptx::EachLane{lanes})
      memory_->set(lane * lane_bytes_ + word * word_bytes, shadow.is_wide() ? 8 : 4, shadow[lane],
                   0);
    lanes = 0;
  }
  held_.clear();
}

}  // namespace argand::shadow
