#pragma once

namespace tracefold {

/// A number that is exact, or else has a 95% confidence interval.
struct estimate {
  double value = 0;
  double low = value;
  double high = value;
  bool is_exact = true;
};

}  // namespace tracefold
