#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/detail/hashing.hpp>
#include <tracefold/merge/detail/fold_log.hpp>
#include <tracefold/merge/merge_site.hpp>
#include <tracefold/traces/detail/joined_labels.hpp>
#include <tracefold/traces/prefix_tree.hpp>

namespace tracefold::detail {

/// A set of nodes, hashed into 64 bits.
using node_mask = std::uint64_t;
inline constexpr node_mask all_nodes = ~node_mask{0};
constexpr node_mask mask_of(state_id node) { return node_mask{1} << (node * golden_ratio >> 58U); }

/// A merge of `blue`, the child of `parent` by `event`, into `red`.
struct fold_site {
  state_id red;
  state_id blue;
  state_id parent;
  event_id event;
};

/// What a merge would do.
struct trial {
  /// Whether it keeps positive and negative traces apart. If not, no later merge changes that.
  bool consistent = false;
  /// The pairs that it took to fail, if they were many and ended along a single trace.
  std::uint32_t wasted = 0;
  /// `veto` unless the merge is allowed and scores above the policy's threshold.
  double score = veto;
  /// The result holds until a merge changes one of these nodes.
  node_mask read = all_nodes;
};

/// What a merge did. Its spans last until the workspace is used again.
struct fold_record {
  double evidence;
  node_mask changed;
  std::span<const fold_pair> pairs;
  /// Each state that gained a transition, with that transition's target.
  std::span<const fold_pair> adoptions;
};

using edge_list = std::vector<std::pair<event_id, state_id>>;

/// The states of a prefix tree with a policy's data, and the fold that merges them. All else in
/// the engine sees only this interface, so a new policy instantiates nothing but the fold.
class folder {
 public:
  folder() = default;
  folder(const folder&) = default;
  folder& operator=(const folder&) = default;
  virtual ~folder() = default;

  [[nodiscard]] virtual std::unique_ptr<folder> clone() const = 0;
  /// `other` must be a clone of the same original.
  virtual void assign(const folder& other) = 0;
  [[nodiscard]] virtual std::size_t undo_bytes_per_node() const = 0;

  /// Folds and undoes it. Linear in the tree below the blue state.
  virtual trial attempt(const fold_site& site, workspace& space) = 0;
  /// Folds for good. `attempt` must find the merge consistent and not vetoed.
  virtual fold_record commit(const fold_site& site, workspace& space) = 0;
  virtual void make_red(state_id id) = 0;

  virtual void list_edges(state_id id, edge_list& edges) const = 0;
  [[nodiscard]] virtual label mark(state_id id) const = 0;
  /// The policy's `log_likelihood` of a state.
  [[nodiscard]] virtual double likelihood(state_id id) const = 0;
};

/// The only code that merges states.
template <class Evidence, template <class> class Storage>
class policy_folder final : public folder {
  using node = typename Storage<Evidence>::node;
  using cursor = fold_cursor<node>;
  using saved_node = typename cursor::saved_node;

 public:
  policy_folder(const prefix_tree& tree, std::shared_ptr<const Evidence> evidence)
      : evidence_(std::move(evidence)), nodes_(tree, *evidence_) {}

  [[nodiscard]] std::unique_ptr<folder> clone() const override {
    return std::make_unique<policy_folder>(*this);
  }
  void assign(const folder& other) override {
    nodes_ = static_cast<const policy_folder&>(other).nodes_;
  }
  [[nodiscard]] std::size_t undo_bytes_per_node() const override {
    return Storage<Evidence>::saves_per_pair * sizeof(saved_node);
  }

  trial attempt(const fold_site& site, workspace& space) override {
    cursor log{space.queue(), space.undo<saved_node>()};
    trial tried = fold(site, space, log, evidence_->lowest_total(), [](state_id, state_id) {});
    for (const saved_node* first = space.undo<saved_node>(); log.undo_end != first;) {
      --log.undo_end;
      *log.undo_end->place = log.undo_end->before;
    }
    nodes_.undo_fold();
    // A long fold would set every bit anyway.
    if (tried.consistent && log.queue_end - space.queue() <= most_masked_pairs) {
      tried.read = 0;
      for (const auto [kept, folded] : std::span(space.queue(), log.queue_end)) {
        tried.read |= mask_of(kept) | mask_of(folded);
      }
    }
    if (tried.score != veto) {
      const double score = evidence_->score(
          tried.score, {site.red, site.blue, nodes_[site.red].data, nodes_[site.blue].data});
      tried.score = score > evidence_->threshold() ? score : veto;
    }
    return tried;
  }

  fold_record commit(const fold_site& site, workspace& space) override {
    cursor log{space.queue(), space.undo<saved_node>()};
    node_mask changed = mask_of(site.blue);
    space.adoptions.clear();
    const trial done = fold(site, space, log, veto, [&](state_id adopter, state_id child) {
      changed |= mask_of(adopter);
      space.adoptions.push_back({adopter, child});
    });
    nodes_.keep_fold();
    for (const auto& [place, before] : std::span(space.undo<saved_node>(), log.undo_end)) {
      changed |=
          is_unchanged(*place, before) ? 0 : mask_of(static_cast<state_id>(place - nodes_.data()));
    }
    return {done.score, changed, {space.queue(), log.queue_end}, space.adoptions};
  }

  void make_red(state_id id) override { nodes_.make_red(id); }

  void list_edges(state_id id, edge_list& edges) const override {
    edges.clear();
    nodes_.for_each_edge(
        id, [&](event_id event, state_id target) { edges.emplace_back(event, target); });
  }

  [[nodiscard]] label mark(state_id id) const override {
    return Evidence::judges_labels ? evidence_->label_of(nodes_[id].data) : nodes_[id].mark;
  }

  [[nodiscard]] double likelihood(state_id id) const override {
    return evidence_->log_likelihood(nodes_[id].data);
  }

 private:
  static constexpr std::ptrdiff_t most_masked_pairs = 16;  // For `trial::read`.
  static constexpr std::uint32_t long_trial = 1024;        // In pairs, for `trial::wasted`.

  /// Merges breadth first, until the automaton is deterministic again. The score is the plain sum,
  /// or `veto` once that has fallen to `lowest_total`.
  template <class OnAdopt>
  [[gnu::always_inline]] trial fold(const fold_site& site, workspace& space, cursor& log,
                                    double lowest_total, OnAdopt on_adopt) {
    const Evidence& evidence = *evidence_;
    node* const nodes = nodes_.data();
    nodes_.redirect(site.parent, site.event, site.blue, site.red, log);
    log.queue({site.red, site.blue});
    trial tried{.consistent = true, .score = 0};
    const fold_pair* pair = space.queue();
    for (; pair != log.queue_end && tried.score > lowest_total; ++pair) {
      const state_id kept_id = pair->kept;
      const node& folded = nodes[pair->folded];
      const label mark = joined(nodes[kept_id].mark, folded.mark);
      if (!Evidence::judges_labels && mark == joined(label::positive, label::negative)) {
        const auto pairs = static_cast<std::uint32_t>(pair - space.queue());
        tried = {.wasted = pairs > long_trial && pair + 1 == log.queue_end ? pairs : 0};
        break;
      }
      node& kept = log.save(nodes[kept_id]);
      kept.mark = mark;
      const double of_edges = nodes_.fold_edges(kept, folded, evidence, log,
                                                [&](state_id child) { on_adopt(kept_id, child); });
      tried.score += of_edges + evidence.merge(kept.data, folded.data);
    }
    space.work += static_cast<std::uint64_t>(pair - space.queue()) + 1;
    tried.score = tried.score > lowest_total ? tried.score : veto;
    return tried;
  }

  static bool is_unchanged(const node& now, const node& before) {
    if constexpr (std::equality_comparable<typename Evidence::state_data> &&
                  std::same_as<typename Evidence::edge_data, no_data>) {
      return now.mark == before.mark && now.data == before.data;
    } else {
      return false;
    }
  }

  std::shared_ptr<const Evidence> evidence_;
  Storage<Evidence> nodes_;
};

}  // namespace tracefold::detail
