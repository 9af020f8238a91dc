#include "files.hpp"

#include <csignal>
#include <filesystem>

#include <tracefold/io/model_files.hpp>
#include <tracefold/io/output_files.hpp>
#include <tracefold/io/read.hpp>

#include "console.hpp"

namespace cli {

namespace io = tracefold::io;

namespace {

/// Holds Ctrl-C back while it lives, so that no half-written draft is left behind.
class interrupts_held {
 public:
  interrupts_held() {
    sigset_t held{};
    sigemptyset(&held);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
      sigaddset(&held, signal);
    }
    pthread_sigmask(SIG_BLOCK, &held, &before_);
    // A file size limit then fails the write, like a full disk, instead of killing the process.
    std::signal(SIGXFSZ, SIG_IGN);
  }
  interrupts_held(const interrupts_held&) = delete;
  interrupts_held& operator=(const interrupts_held&) = delete;
  ~interrupts_held() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

}  // namespace

io::read_summary read_inputs(const options& given, io::batch_sink sink) {
  auto summary =
      io::read_traces(given.inputs, std::move(sink), {.control = show_progress()}).value();
  tell(summary);
  return summary;
}

io::saved_model load_model(const std::string& path) { return io::load_model(path).value(); }

void vet_outputs(const options& given) {
  for (const std::string& path : given.outputs) {
    io::model_format_of(path).value();
    io::output_files().stage(path, "").value();
    for (const std::string& input : given.inputs) {
      if (std::error_code absent; std::filesystem::equivalent(path, input, absent)) {
        refuse(path + ": is an input, and would be overwritten");
      }
    }
  }
}

void save_outputs(const options& given, const io::saved_model& model) {
  std::vector<std::string> contents;
  contents.reserve(given.outputs.size());
  for (const std::string& path : given.outputs) {
    contents.push_back(io::write_model(model, io::model_format_of(path).value()).value());
  }
  const interrupts_held held;
  io::output_files files;
  for (std::size_t i = 0; i < contents.size(); ++i) {
    files.stage(given.outputs[i], contents[i]).value();
  }
  files.commit().value();
}

}  // namespace cli
