// What can be settled for all of a warp's lanes at once. On a processor without AVX2, nothing is.
#pragma once

#include "workers/shadow/records.hpp"

namespace argand::shadow {

/// Gives shadows to the results of arithmetic, or of a conversion to a float. Says in which lanes.
ptx::Mask compute_together(const Followed& now);

/// The lanes in which the truth might decide a comparison otherwise.
ptx::Mask doubtful_comparisons(const Followed& now);
/// Those in which it might convert to another integer.
ptx::Mask doubtful_integers(const Followed& now);

}  // namespace argand::shadow
