#pragma once

#include <list>

namespace argand {

/// CPU workers each use every core, so they take turns: otherwise each would be timed while
/// sharing them. The wait is bounded, so that one that hangs can't hold up the rest.
class CpuTurn {
 public:
  CpuTurn();
  CpuTurn(const CpuTurn&) = delete;
  CpuTurn& operator=(const CpuTurn&) = delete;
  ~CpuTurn();

 private:
  std::list<const CpuTurn*>::iterator place_;
};

}  // namespace argand
