#pragma once

#include <cstddef>
#include <functional>
#include <type_traits>
#include <utility>
#include <vector>

#include <tracefold/core/alphabet.hpp>
#include <tracefold/core/detail/pulled_view.hpp>

namespace tracefold::detail {

/// The elements of `Stream`, in a group for each key. It reads the stream at the first call.
template <class Stream, class Key>
class stream_groups {
  using element = std::remove_cvref_t<element_t<Stream>>;

 public:
  /// `Stream` is a reference for a stream that is not to be kept.
  stream_groups(Stream&& stream, Key key)
      : stream_(std::forward<Stream>(stream)), key_(std::move(key)) {}

  /// The next group, or null after the last.
  const std::vector<element>* next() {
    if (!std::exchange(is_read_, true)) {
      alphabet<projected_event_t<Stream, Key>> keys;
      for (auto&& one : stream_) {
        const event_id group = keys.intern(std::invoke(key_, one));
        groups_.resize(keys.size());
        groups_[group].push_back(one);
      }
    }
    return given_ < groups_.size() ? &groups_[given_++] : nullptr;
  }

 private:
  Stream stream_;
  Key key_;
  bool is_read_ = false;
  std::vector<std::vector<element>> groups_;
  std::size_t given_ = 0;
};

/// What `views::grouped_by` returns, to stand on the right of `|`.
template <class Key>
struct grouping {
  Key key;

  template <trace_range<Key> Stream>
  friend auto operator|(Stream&& stream, const grouping& by) {
    return pulled_view(stream_groups<Stream, Key>(std::forward<Stream>(stream), by.key));
  }
};

}  // namespace tracefold::detail
