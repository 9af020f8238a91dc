#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <tracefold/io/detail/times/date_formats.hpp>

namespace tracefold::io::detail {

/// A user's `read_options::time_format`, prepared for the date library.
class given_format {
 public:
  /// How the digits after the seconds are to be read.
  enum class fraction_kind : std::uint8_t { decimal, milliseconds };

  explicit given_format(std::string format) : whole_(std::move(format)) {
    replace("%T", "%H:%M:%S");
    replace("%R", "%H:%M");
    replace("%:z", "%Ez");
    fraction_ = whole_.find("%L") != std::string::npos ? fraction_kind::milliseconds
                                                       : fraction_kind::decimal;
    replace("%L", "%f");
    for (const char* clock : {":%M:%S.%f", ":%M:%S,%f", ":%M:%S:%f", ":%M:%S", ":%M"}) {
      for (const std::string hour : {"%H", "%I"}) {
        if (const std::size_t at = whole_.find(hour + clock);
            at != std::string::npos && around_clock_.empty()) {
          around_clock_ = std::string(whole_).erase(at + hour.size(), std::strlen(clock));
        }
      }
    }
    ends_with_fraction_ = whole_.ends_with("%f");
    if (ends_with_fraction_) {
      whole_.resize(whole_.size() - 2);
    }
    replace("%S.%f", "%S");  // The library reads a decimal fraction with the seconds.
  }

  [[nodiscard]] bool is_plain_number() const { return whole_ == "%s"; }
  [[nodiscard]] bool has_colon_clock() const { return !around_clock_.empty(); }
  [[nodiscard]] fraction_kind fraction() const { return fraction_; }

  /// The form of a time with the text `before` and `after` a clock time with colons.
  std::optional<time_form> read_around(std::string_view before, std::string_view after) {
    // One o'clock stands in for the clock time, and comes back as 13 if PM follows.
    const std::string text = concat(before, "01", after);
    const auto found = read(text, around_clock_);
    if (!found || !found->rest.empty()) {
      return std::nullopt;
    }
    time_form form = form_of(*found);
    if (around_clock_.find("%p") != std::string::npos) {
      form.half =
          found->clock > std::chrono::hours(12) ? time_form::half_day::pm : time_form::half_day::am;
    }
    return form;
  }

  /// The form and the clock time of `text`, for a format without a clock time with colons.
  std::optional<std::pair<time_form, clock_text>> read_whole(std::string_view text) {
    std::string_view fraction;
    if (const std::size_t mark = text.find_last_of(".,:");
        ends_with_fraction_ && !whole_.ends_with("%S")) {
      fraction = text.substr(mark + 1);
      text = text.substr(0, mark + 1);
    }
    // The library would read on past the seconds, and take digits that follow as part of them.
    if (ends_with_fraction_ && whole_.ends_with("%S")) {
      const auto start = read(text, whole_.substr(0, whole_.size() - 2));
      fraction =
          start && start->rest.size() > 2 ? text.substr(text.size() - start->rest.size() + 2) : "";
      text.remove_suffix(fraction.size());
    }
    const auto found = read(text, whole_);
    if (!found || !found->rest.empty() || leading_digits(fraction) != fraction) {
      return std::nullopt;
    }
    return std::pair(form_of(*found),
                     clock_text{.before = {}, .nanos = found->clock.count(), .fraction = fraction});
  }

 private:
  void replace(std::string_view from, std::string_view to) {
    if (const std::size_t at = whole_.find(from); at != std::string::npos) {
      whole_.replace(at, from.size(), to);
    }
  }

  /// As in `strptime`, %z takes an offset with or without a colon.
  std::optional<format_reader::fields> read(std::string_view text, std::string format) {
    auto found = formats_.read(text, format.c_str());
    if (const std::size_t at = format.find("%z");
        at != std::string::npos && !(found && found->rest.empty())) {
      found = text.ends_with('Z') ? formats_.read(text, format.replace(at, 2, "%Z").c_str())
                                  : formats_.read(text, format.insert(at + 1, "E").c_str());
    }
    return found;
  }

  static time_form form_of(const format_reader::fields& found) {
    return {found.kind,
            all_orders,
            {found.day, found.day, found.day},
            found.offset ? found.offset : offset_of_zone(found.zone_name)};
  }

  std::string whole_;
  std::string
      around_clock_;  // The format with its clock time cut down to the hour, if it has colons.
  fraction_kind fraction_ = fraction_kind::decimal;
  bool ends_with_fraction_ = false;
  format_reader formats_;
};

}  // namespace tracefold::io::detail
