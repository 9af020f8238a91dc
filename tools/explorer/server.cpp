#include <atomic>
#include <memory>
#include <mutex>
#include <random>
#include <string>

#include <fmt/format.h>

#include <tracefold/io/shell.hpp>

#include "common/advice.hpp"
#include "common/console.hpp"
#include "common/inputs.hpp"
#include "http.hpp"
#include "page.hpp"
#include "session.hpp"

namespace explorer {
namespace {

constexpr std::size_t max_upload_bytes = std::size_t{256} << 20U;

class server {
 public:
  explicit server(const tool::options& given) : given_(given) {
    std::random_device entropy;
    token_ = fmt::format("/{:08x}{:08x}{:08x}{:08x}/", entropy(), entropy(), entropy(), entropy());
    if (!given.inputs.empty()) {
      std::string command;
      for (const std::string& path : given.inputs) {
        command += (command.empty() ? "" : " ") + tracefold::io::shell_word(path);
      }
      session_ = std::make_shared<session>(tool::open_inputs(given).store().value(),
                                           command + given.reading_words, given);
    }
  }

  void run() {
    serve(static_cast<std::uint16_t>(given_.port),
          {max_upload_bytes, [this](std::uint16_t port) { announce(port); },
           [this](const request& asked) { return is_welcome(asked); },
           [this](const request& asked) { return route(asked); }});
    tool::refuse("cannot listen on that port; leave --port out to take a free one");
  }

 private:
  /// Stops a job once a newer one of its kind has begun, or the page has cancelled.
  struct superseded {
    const std::atomic<unsigned>* latest;
    unsigned own;
    [[nodiscard]] bool stop_requested() const { return *latest != own; }
  };

  void announce(std::uint16_t port) {
    port_ = port;
    const std::string url = fmt::format("http://127.0.0.1:{}{}", port_, token_);
    tool::print((given_.json ? json{{"url", url}}.dump() : url) + '\n');
    tool::tell("Open that address in a browser. Ctrl-C stops the explorer.");
  }

  [[nodiscard]] bool is_welcome(const request& asked) const {
    const bool is_own_host = asked.host == fmt::format("127.0.0.1:{}", port_) ||
                             asked.host == fmt::format("localhost:{}", port_);
    return is_own_host && asked.path.starts_with(token_) &&
           (!asked.origin || asked.origin == "http://" + asked.host);
  }

  reply route(const request& asked) {
    constexpr std::string_view api = "api/";
    const std::string name = asked.path.substr(token_.size(), asked.path.find('?') - token_.size());
    for (const page_file& file : page_files) {
      if (asked.method == "GET" && name == file.name) {
        return {200, file.type, file.content};
      }
    }
    if (asked.method != "POST" || !name.starts_with(api)) {
      return {404};
    }
    json content;
    try {
      content = answer(name.substr(api.size()), asked.body);
    } catch (const std::exception& problem) {
      content = {{"error", tool::explain(problem)}};
    }
    return {200, "application/json; charset=utf-8",
            content.dump(-1, ' ', false, json::error_handler_t::replace)};
  }

  /// `upload` is a line of JSON with the file's name and its options, and then the file.
  json open(std::string_view upload) {
    const std::size_t line_end = upload.find('\n');
    const json head = json::parse(upload.substr(0, line_end));
    const tool::options chosen = tool::with_reading_options(given_, head.at("options"));
    const std::string name = head.at("name");
    tracefold::io::log_files files(tool::reading_options(chosen));
    files.add(tracefold::io::open_text(std::string(upload.substr(line_end + 1)), name)).value();
    const auto opened = std::make_shared<session>(
        files.store().value(), tracefold::io::shell_word(name) + chosen.reading_words, given_);
    const std::lock_guard held(guard_);
    return (session_ = opened)->describe_log();
  }

  json answer(const std::string& question, const std::string& body) {
    if (question == "open") {
      return open(body);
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
    const json settings = json::parse(body);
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

  const tool::options& given_;
  std::string token_;
  std::uint16_t port_ = 0;
  std::mutex guard_;
  std::shared_ptr<const session> session_;
  std::atomic<unsigned> layouts_ = 0;
  std::atomic<unsigned> searches_ = 0;
};

}  // namespace
}  // namespace explorer

tool::answer tool::explore(const options& given) {
  explorer::server(given).run();
  return answer::yes;
}
