#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace explorer {

struct request {
  std::string method;
  std::string path;
  std::string host;
  std::optional<std::string> origin;
  std::string body;
};

struct reply {
  unsigned status = 200;
  std::string type = "text/plain";
  std::string body{};
};

/// What a server does. Several threads call `admits` and `answer` at once.
struct site {
  std::size_t max_body_bytes;
  std::function<void(std::uint16_t port)> on_listening;
  /// Sees a request before its body is read.
  std::function<bool(const request&)> admits;
  std::function<reply(const request&)> answer;
};

/// Serves on 127.0.0.1 for ever, or returns if the port is taken. Port 0 is any free one.
void serve(std::uint16_t port, const site& served);

}  // namespace explorer
