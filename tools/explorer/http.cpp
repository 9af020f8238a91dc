#include "http.hpp"

#include <array>
#include <chrono>
#include <thread>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <poll.h>

namespace explorer {
namespace {

namespace http = boost::beast::http;
using boost::asio::ip::tcp;

/// A connection that stays silent is dropped, so that it does not hold a thread for ever.
bool speaks_soon(tcp::socket& socket) {
  pollfd waiting{socket.native_handle(), POLLIN, 0};
  return poll(&waiting, 1, 5000) > 0;
}

reply receive(tcp::socket& socket, const site& served) {
  boost::beast::flat_buffer buffer;
  http::request_parser<http::string_body> parser;
  parser.body_limit(served.max_body_bytes);
  parser.header_limit(1U << 16U);  // Browsers send the cookies of every local port.
  boost::system::error_code problem;
  http::read_header(socket, buffer, parser, problem);
  auto& message = parser.get();
  request asked{std::string(message.method_string()), std::string(message.target()),
                std::string(message[http::field::host]), std::nullopt, ""};
  if (message.count(http::field::origin) != 0) {
    asked.origin = std::string(message[http::field::origin]);
  }
  if (!problem && !served.admits(asked)) {
    return {403};
  }
  if (!problem) {
    http::read(socket, buffer, parser, problem);
  }
  if (problem) {
    return {problem == http::error::body_limit ? 413U : 400U};
  }
  asked.body = std::move(message.body());
  return served.answer(asked);
}

/// Answers one request.
void converse(tcp::socket& socket, const site& served) {
  reply given = receive(socket, served);
  http::response<http::string_body> response(http::int_to_status(given.status), 11,
                                             std::move(given.body));
  response.set(http::field::content_type, given.type);
  response.set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'");
  response.set("Referrer-Policy", "no-referrer");
  response.set("X-Content-Type-Options", "nosniff");
  response.set("Cache-Control", "no-store");
  response.keep_alive(false);
  response.prepare_payload();
  boost::system::error_code gone;
  http::write(socket, response, gone);
  gone = socket.shutdown(tcp::socket::shutdown_send, gone);
  // Closing over a refused body that is still arriving would lose the refusal.
  for (std::array<char, 1U << 14U> unread{}; !gone && speaks_soon(socket);) {
    socket.read_some(boost::asio::buffer(unread), gone);
  }
}

void serve_connection(tcp::socket& socket, const site& served) {
  try {
    if (speaks_soon(socket)) {
      converse(socket, served);
    }
  } catch (const std::exception&) {
    return;  // The browser has gone, and there is nobody to tell.
  }
}

}  // namespace

void serve(std::uint16_t port, const site& served) {
  boost::asio::io_context context;
  std::optional<tcp::acceptor> listener;
  try {
    listener.emplace(context, tcp::endpoint(boost::asio::ip::address_v4::loopback(), port));
  } catch (const boost::system::system_error&) {
    return;
  }
  served.on_listening(listener->local_endpoint().port());
  for (;;) {
    try {
      std::thread([&served, socket = listener->accept()]() mutable {
        serve_connection(socket, served);
      }).detach();
    } catch (const std::exception&) {
      // Files and threads that have run out come back as other connections end.
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
  }
}

}  // namespace explorer
