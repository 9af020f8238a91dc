#pragma once

#include <memory>
#include <span>
#include <string>
#include <utility>

#include <iconv.h>

#include <tracefold/io/detail/text/recoder.hpp>
#include <tracefold/io/source.hpp>

namespace tracefold::io {

/// `input`, which is in `encoding`, as UTF-8. Linear in what is read.
inline result<source> recode(source input, const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    return detail::fault(
        errc::invalid_option,
        "the encoding " + quote(encoding) + " is not known; `iconv -l` lists the names",
        {"encoding"});
  }
  std::string name = input.name();
  return source(std::move(name),
                [state = std::make_shared<detail::recoder>(std::move(input), converter, encoding)](
                    std::span<char> buffer) { return state->read(buffer); });
}

}  // namespace tracefold::io
