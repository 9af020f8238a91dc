#include <atomic>
#include <memory>
#include <mutex>
#include <random>
#include <string>

#include <fmt/format.h>
#include <httplib.h>

#include <tracefold/io/shell.hpp>

#include "../cli/console.hpp"
#include "../cli/files.hpp"
#include "page.hpp"
#include "session.hpp"

namespace explorer {
namespace {

constexpr std::size_t max_upload_bytes = std::size_t{256} << 20U;

/// The tool's words for the reading options that were given.
std::string reading_words(const cli::options& given) {
  std::string words;
  const auto add = [&](const char* option, const std::vector<std::string>& values) {
    for (const std::string& value : values) {
      words += value.empty() ? "" : fmt::format(" {}={}", option, tracefold::io::shell_word(value));
    }
  };
  const auto& reading = given.reading;
  add("--format", {given.format});
  add("--case", {reading.case_column});
  add("--event", reading.event_columns);
  add("--time", {reading.time_column});
  add("--label", {reading.label_column});
  add("--positive", {reading.positive.value_or("")});
  add("--date-order", {given.date_order});
  add("--pattern", reading.patterns);
  add("--encoding", {reading.encoding});
  return words +
         (reading.separator ? " --separator " + tracefold::io::shell_word(*reading.separator) : "");
}

class server {
 public:
  explicit server(const cli::options& given) : given_(given) {
    std::random_device entropy;
    token_ = fmt::format("/{:08x}{:08x}{:08x}{:08x}/", entropy(), entropy(), entropy(), entropy());
    if (!given.inputs.empty()) {
      std::string command;
      for (const std::string& path : given.inputs) {
        command += (command.empty() ? "" : " ") + tracefold::io::shell_word(path);
      }
      session_ = std::make_shared<session>(cli::open_inputs(given).store().value(),
                                           command + reading_words(given), given);
    }
  }

  void run() {
    http_.set_payload_max_length(max_upload_bytes);
    // The default would let another process listen on the same port.
    http_.set_socket_options([](auto /*socket*/) {});
    http_.set_default_headers(
        {{"Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'"},
         {"Referrer-Policy", "no-referrer"},
         {"X-Content-Type-Options", "nosniff"},
         {"Cache-Control", "no-store"}});
    http_.set_pre_routing_handler(
        [this](const httplib::Request& request, httplib::Response& response) {
          response.status = is_welcome(request) ? response.status : 403;
          return is_welcome(request) ? httplib::Server::HandlerResponse::Unhandled
                                     : httplib::Server::HandlerResponse::Handled;
        });
    for (const page_file& file : page_files) {
      http_.Get(token_ + file.name, [&file](const auto& /*request*/, httplib::Response& response) {
        response.set_content(file.content, file.type);
      });
    }
    http_.Post(token_ + "api/(\\w+)",
               [this](const httplib::Request& request, httplib::Response& response) {
                 json reply;
                 try {
                   reply = answer(request.matches[1], request);
                 } catch (const std::exception& problem) {
                   reply = {{"error", problem.what()}};
                 }
                 response.set_content(reply.dump(-1, ' ', false, json::error_handler_t::replace),
                                      "application/json; charset=utf-8");
               });
    const auto asked = static_cast<int>(given_.port);
    port_ = asked == 0                               ? http_.bind_to_any_port("127.0.0.1")
            : http_.bind_to_port("127.0.0.1", asked) ? asked
                                                     : -1;
    if (port_ < 0) {
      cli::refuse("cannot listen on that port; leave --port out to take a free one");
    }
    const std::string url = fmt::format("http://127.0.0.1:{}{}", port_, token_);
    cli::print((given_.json ? json{{"url", url}}.dump() : url) + '\n');
    cli::tell("Open that address in a browser. Ctrl-C stops the explorer.");
    http_.listen_after_bind();
  }

 private:
  /// Stops a job once a newer one of its kind has begun, or the page has cancelled.
  struct superseded {
    const std::atomic<unsigned>* latest;
    unsigned own;
    [[nodiscard]] bool stop_requested() const { return *latest != own; }
  };

  [[nodiscard]] bool is_welcome(const httplib::Request& request) const {
    const std::string host = request.get_header_value("Host");
    const bool is_own_host =
        host == fmt::format("127.0.0.1:{}", port_) || host == fmt::format("localhost:{}", port_);
    // The upload limit holds only for a body whose length is stated.
    return is_own_host && request.path.starts_with(token_) &&
           (!request.has_header("Origin") ||
            request.get_header_value("Origin") == "http://" + host) &&
           !request.has_header("Transfer-Encoding") && !request.has_header("Content-Encoding");
  }

  json open(const httplib::Request& request) {
    cli::options chosen = given_;
    chosen.reading = {};
    chosen.format = request.get_param_value("format");
    chosen.date_order = request.get_param_value("date-order");
    chosen.reading.case_column = request.get_param_value("case");
    chosen.reading.time_column = request.get_param_value("time");
    chosen.reading.label_column = request.get_param_value("label");
    chosen.reading.encoding = request.get_param_value("encoding");
    for (const auto& [key, value] : request.params) {
      if (key == "event" || key == "pattern") {
        (key == "event" ? chosen.reading.event_columns : chosen.reading.patterns).push_back(value);
      } else if (key == "separator" || key == "positive") {
        (key == "separator" ? chosen.reading.separator : chosen.reading.positive) = value;
      }
    }
    const std::string name = request.get_param_value("name");
    tracefold::io::log_files files(cli::reading_options(chosen));
    files.add(tracefold::io::open_text(request.body, name)).value();
    const auto opened = std::make_shared<session>(
        files.store().value(), tracefold::io::shell_word(name) + reading_words(chosen), given_);
    const std::lock_guard held(guard_);
    return (session_ = opened)->describe_log();
  }

  json answer(const std::string& question, const httplib::Request& request) {
    if (question == "open") {
      return open(request);
    }
    if (question == "cancel") {
      return {{"layouts", ++layouts_}, {"searches", ++searches_}};
    }
    const auto current = [this] {
      const std::lock_guard held(guard_);
      return session_;
    }();
    if (!current || question == "log") {
      return current ? current->describe_log() : json::object();
    }
    const json settings = json::parse(request.body);
    if (question == "picture") {
      return current->picture(settings, superseded{&layouts_, ++layouts_});
    }
    if (question == "tune") {
      return current->tune(settings, superseded{&searches_, ++searches_});
    }
    const std::map<std::string, json (session::*)(const json&) const> plain = {
        {"model", &session::describe_model},
        {"plot", &session::plot},
        {"file", &session::saved_file},
        {"inspect", &session::inspect},
        {"follow", &session::follow}};
    return std::invoke(plain.at(question), *current, settings);
  }

  const cli::options& given_;
  httplib::Server http_;
  std::string token_;
  int port_ = 0;
  std::mutex guard_;
  std::shared_ptr<const session> session_;
  std::atomic<unsigned> layouts_ = 0;
  std::atomic<unsigned> searches_ = 0;
};

}  // namespace
}  // namespace explorer

cli::answer cli::explore(const options& given) {
  explorer::server(given).run();
  return answer::yes;
}
