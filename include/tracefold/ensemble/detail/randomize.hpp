#pragma once

#include <cstddef>
#include <span>

#include <tracefold/detail/random_stream.hpp>
#include <tracefold/ensemble/detail/committee.hpp>
#include <tracefold/ensemble/ensemble_options.hpp>
#include <tracefold/ensemble/wrappers.hpp>

namespace tracefold::detail {

/// `options`, with the noise `usual` unless they name another.
inline ensemble_options with_noise(ensemble_options options, double usual) {
  options.noise = options.noise.value_or(usual);
  return options;
}

/// Member `index` of either kind of ensemble.
template <class Evidence, class Selection>
merge_result<graph<>> train_member(const prefix_tree& tree, const Evidence& evidence,
                                   const Selection& selection, const ensemble_options& options,
                                   std::size_t index, std::span<const float> extra_weights,
                                   const run_control& control) {
  const noisy shaken(weighted(evidence, extra_weights), options.noise.value_or(0),
                     derive_seed(options.seed, index));
  return merge_tree(tree, shaken, selection, 1, control);
}

template <class Evidence, class Selection>
committee randomize(const prefix_tree& tree, const Evidence& evidence, const Selection& selection,
                    const ensemble_options& options) {
  return train_members(
      options.members, options.merging, [&](std::size_t index, const run_control& control) {
        return train_member(tree, evidence, selection, with_noise(options, default_noise), index,
                            {}, control);
      });
}

}  // namespace tracefold::detail
