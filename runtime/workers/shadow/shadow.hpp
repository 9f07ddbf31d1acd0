#pragma once

#include <functional>
#include <memory>

#include "execute/observations.hpp"
#include "numbers/array.hpp"
#include "workers/ptx/machine/observer.hpp"
#include "workers/shadow/element_format.hpp"

namespace argand::shadow {

struct Records;

/// The truth of any kernel: each operation is done again in higher precision, beside the run. The
/// method is that of Herbgrind (Sanchez-Stern et al., 2018) and NSan (Courbet, 2021).
class Shadow final : public ptx::Tool {
 public:
  explicit Shadow(const Watch& watch);
  ~Shadow() override;

  void launch_starts(const ptx::Grid& grid) override;
  void host_writes(const ptx::Region& region, std::size_t offset, std::size_t bytes) override;
  void host_copies(const ptx::Region& to, std::size_t place, const ptx::Region& from,
                   std::size_t start, std::size_t bytes) override;
  void host_frees(const ptx::Region& region) override;
  std::unique_ptr<ptx::Observer> watch(ptx::Block& block) override;

  using WideStep = std::function<void(const std::byte* input, std::byte* output)>;
  /// For a step between launches, each of whose results depends on all its inputs. Both are of that
  /// precision, and `step` does the same in `wider(precision)`.
  void follow_step(const ptx::Region& input, const ptx::Region& output, Precision precision,
                   const WideStep& step);
  static Format wider(Precision precision) {
    return precision == Format::float32 ? Format::float64 : Format::binary128;
  }

  /// Of a run that was traced.
  ErrorTrace trace(const ptx::Region& region, ElementFormat format, std::size_t element);
  /// As Array describes it. `values` are the region's.
  Array truth_of(const ptx::Region& region, ElementFormat format, const Array& values);
  /// For memory of no known type. A shadow knows what kind of number it is beside.
  BufferError measure(const ptx::Region& region);
  /// Of the values read out or measured.
  std::vector<Doubt> doubts() const;

 private:
  std::unique_ptr<Records> records_;
};

}  // namespace argand::shadow
