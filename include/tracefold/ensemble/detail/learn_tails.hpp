#pragma once

#include <optional>

#include <tracefold/automata/minimize.hpp>
#include <tracefold/automata/prefix_closure.hpp>
#include <tracefold/detail/require.hpp>
#include <tracefold/ensemble/learn_options.hpp>
#include <tracefold/merge/detail/extract.hpp>
#include <tracefold/tails/mk_tails.hpp>

namespace tracefold::detail {

/// `method::ktails`. Determinizing loses the counts, so they are taken again from the positive
/// traces.
template <class Event, class Index, class Allocator>
result<learn_result<dfa<Event, Index, Allocator>>> learn_tails(
    const sample<Event, Index, Allocator>& traces, const learn_options& options) {
  if (options.kind != ensemble_kind::none) {
    return fault(errc::invalid_option, "k-Tails makes no random choices, so it has no ensembles",
                 {"kind"});
  }
  const auto positives = traces.with_label(label::positive);
  if (positives.empty()) {
    return fault(errc::no_traces, "no trace is positive, so there is nothing to build a model of");
  }
  const merge_options& merging = options.run.merging;
  const auto tails = k_tails(positives, options.k, {merging.threads});
  const construction_options limits{.control = merging.control};
  const auto model =
      merging.prefix_closed ? minimize(prefix_closure(tails), limits) : minimize(tails, limits);
  if (!model) {
    return model.error();
  }
  const graph_draft counted = with_counts(prefix_tree(positives), as_plain(model->structure()));
  return learn_result<dfa<Event, Index, Allocator>>{
      dfa<Event, Index, Allocator>(model->rebuilt(counted)), method::ktails, std::nullopt};
}

}  // namespace tracefold::detail
