#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <tracefold/io/collector.hpp>
#include <tracefold/io/detail/text/name_cache.hpp>
#include <tracefold/io/detail/text/word_scanner.hpp>
#include <tracefold/io/source.hpp>

namespace tracefold::io::detail {

class lines_reader {
 public:
  lines_reader(source& input, collector& out) : words_(input), out_(&out) {}

  result<> run() {
    // Wider keys cost more for each event, so they wait until the names call for them.
    auto more = read_with<2>();
    if (more && *more) {
      more = read_with<4>();
    }
    if (more && *more) {
      more = read_with<8>();
    }
    return more ? result<>() : more.error();
  }

 private:
  /// Reads until the source ends, or until too many names are too long for this key.
  template <std::size_t Words>
  result<bool> read_with() {
    name_cache<Words> cache;
    for (too_long_ = 0; Words == 8 || too_long_ < 16;) {
      auto more = words_.advance();
      if (!more || !*more) {
        return more;
      }
      too_long_ = 0;
      if (!read_chunk(cache)) {
        return problem_;
      }
      if (auto flushed = out_->flush(); !flushed) {
        return flushed.error();
      }
    }
    return true;
  }

  template <std::size_t Words>
  bool read_chunk(name_cache<Words>& cache) {
    using cache_view = typename name_cache<Words>::view;
    cache_view known(cache);
    collector::pen pen = out_->open(words_.size());
    const event_id* trace_start = in_trace_ ? nullptr : pen.next;
    const auto on_word = [&](std::string_view word) {
      const event_id id = known.find(word);
      if (id != no_id) [[likely]] {
        pen.write(id);
        return true;
      }
      pen = learn(word, cache, pen);
      known = cache_view(cache);
      return pen.next != nullptr;
    };
    const auto on_line_end = [&] {
      if (pen.next != trace_start) {
        out_->end_trace(pen, {words_.line(), label::positive, out_->file()});
        trace_start = pen.next;
      }
      return true;
    };
    if (!words_.scan(on_word, on_line_end)) {
      return false;
    }
    in_trace_ = pen.next != trace_start;
    out_->close(pen);
    return true;
  }

  /// Takes a word that the cache lacks. It returns a null cursor for an error.
  template <std::size_t Words>
  [[gnu::noinline]] collector::pen learn(std::string_view word, name_cache<Words>& cache,
                                         collector::pen pen) {
    if (word.size() > name_cache<Words>::longest) {
      ++too_long_;
      if (const auto id = out_->names().find(word);
          id && *id < whole_words_.size() && whole_words_[*id]) {
        pen.write(*id);
        return pen;
      }
    }
    for (const std::string_view name : split_words(word)) {
      const auto id = out_->intern(name, words_.line());
      if (!id) {
        problem_ = id.error();
        return {};
      }
      if (name.size() == word.size()) {
        cache.add(word, *id);
        whole_words_.resize(out_->names().size());
        whole_words_[*id] = true;
      }
      pen.name_hashes = out_->name_hashes();
      pen.write(*id);
    }
    return pen;
  }

  word_scanner words_;
  collector* out_;
  std::vector<bool> whole_words_;  // The names that are known to hold no white space.
  std::size_t too_long_ = 0;
  bool in_trace_ = false;
  error problem_;
};

}  // namespace tracefold::io::detail
