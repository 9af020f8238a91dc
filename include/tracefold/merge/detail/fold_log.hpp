#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <tracefold/core/ids.hpp>
#include <tracefold/detail/scratch.hpp>

namespace tracefold::detail {

/// The root is no node's child and never blue, so 0 can stand for "no node" in some places.
inline constexpr state_id root = 0;

/// A state and the one that is folded into it.
struct fold_pair {
  state_id kept;
  state_id folded;
};

/// Room for the most that a fold can need, so that its loop never checks. The pages stay
/// untouched, and so free, until a fold reaches them.
class workspace {
 public:
  workspace(std::size_t nodes, std::size_t undo_bytes_per_node, const memory_source& memory)
      : queue_(scratch<fold_pair>::unset(nodes + 2, memory)),
        undo_(scratch<cache_line>::unset(1 + (nodes + 2) * undo_bytes_per_node / sizeof(cache_line),
                                         memory)) {}

  [[nodiscard]] fold_pair* queue() { return queue_.data(); }

  template <class Entry>
  [[nodiscard]] Entry* undo() {
    static_assert(alignof(Entry) <= alignof(cache_line));
    return reinterpret_cast<Entry*>(undo_.data());
  }

  std::vector<fold_pair> adoptions;
  std::uint64_t work = 0;  ///< The pairs of states folded so far.

 private:
  struct alignas(16) cache_line {
    std::array<std::byte, 64> bytes;
  };

  scratch<fold_pair> queue_;
  scratch<cache_line> undo_;
};

/// A fold's queue and undo log, as cursors that its loop keeps in registers.
template <class Node>
struct fold_cursor {
  struct saved_node {
    Node* place;
    Node before;
  };

  fold_pair* queue_end;
  saved_node* undo_end;

  /// `node`, which may now be changed.
  Node& save(Node& node) {
    std::construct_at(undo_end++, saved_node{&node, node});
    return node;
  }

  /// Queues a pair if `wanted`, without a branch.
  void queue(fold_pair pair, bool wanted = true) {
    *queue_end = pair;
    queue_end += static_cast<int>(wanted);
  }
};

}  // namespace tracefold::detail
