#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <tracefold/analysis/scores.hpp>
#include <tracefold/core/control.hpp>
#include <tracefold/ensemble/ensemble.hpp>
#include <tracefold/ensemble/ensemble_options.hpp>
#include <tracefold/ensemble/suspects.hpp>
#include <tracefold/merge/selection.hpp>

namespace tracefold {

/// Why `learn` picked a learner.
struct choice_report {
  /// Whether prefixes predict the next event. Where they do not, only labels can be learnt from.
  bool traces_have_structure = true;
  /// The BCR of each learner on a fifth of the distinct traces, which it had not seen. Absent if it
  /// was not needed.
  std::optional<double> edsm_bcr{};
  std::optional<double> bayes_bcr{};
  bool prefers_edsm = false;
  /// How the preferred learner did on traces that it had not seen, if that was tried.
  std::optional<confusion> held_out{};
};

/// The ready-made learners, for choosing one at run time.
enum class method : std::uint8_t {
  automatic,  ///< `ktails` without negative traces. Otherwise `edsm` or `bayes`, by validation on
              ///< the sample.
  edsm,       ///< `edsm_evidence`.
  rpni,       ///< `rpni_evidence`.
  overlap,    ///< `overlap_evidence`.
  alergia,    ///< `alergia_evidence`.
  bayes,      ///< Marginal likelihood under a fitted prior, with a short search.
  best,       ///< Chooses between `edsm` and `bayes`, and then runs a long search whose best models
              ///< vote.
  ktails,     ///< The k-Tails model of the positive traces, as a minimal DFA. It ignores negative
              ///< traces.
};

/// Whether `learn` trains one model, a `randomized_ensemble` or a `boosted_ensemble`.
enum class ensemble_kind : std::uint8_t { none, random, boost };

/// Which learner `learn` runs, and how.
struct learn_options {
  method learner = method::automatic;
  /// By default `all_blues` for `edsm` and `overlap`, and `heaviest_blue` for `alergia` and
  /// `bayes`.
  std::optional<best_score> selection{};
  ensemble_kind kind = ensemble_kind::none;
  /// Its seed and its merging options apply to every learner.
  ensemble_options run{};
  /// Multiplies the work that `best` may do. The result repeats for equal effort and seed.
  double effort = 1;
  std::size_t k = 2;  ///< For `ktails`.
  /// The share of the labels that may be wrong, below 0.5. With 0, the model classifies every trace
  /// as it is labelled. If it is not set, `automatic` and `best` estimate it, and other methods
  /// take 0.
  std::optional<double> wrong_labels{};
};

/// A model, and which learner made it.
template <class Dfa>
struct learn_result {
  ensemble<Dfa> model;  ///< Of one member, unless an ensemble or `best` was asked for.
  method learner;       ///< `automatic` only for an evidence policy of your own.
  std::optional<choice_report> choice;  ///< Why, if `learn` chose between `edsm` and `bayes`.
  stop_reason stopped = stop_reason::finished;
  merge_statistics statistics{};  ///< Of a single greedy run. All 0 for a search or an ensemble.
  /// The training traces that the model classifies against their label, the most doubtful first.
  std::vector<suspect> suspects{};
  /// Whether `automatic` or `best` did no better than chance on held-out traces.
  bool learnt_nothing = false;
};

}  // namespace tracefold
