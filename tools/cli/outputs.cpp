#include "outputs.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <filesystem>
#include <optional>
#include <string_view>
#include <utility>

#include <sys/stat.h>
#include <unistd.h>

#include <tracefold/io/model_files.hpp>
#include <tracefold/io/output_files.hpp>
#include <tracefold/io/replaceable.hpp>

#include "common/console.hpp"
#include "common/inputs.hpp"

namespace tool {
namespace {

namespace io = tracefold::io;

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

/// Whether `input`, which may be `-` for standard input, is the file at `path`.
bool is_same_file(const std::string& input, const std::string& path) {
  struct stat read{};
  struct stat written{};
  return (input == "-" ? fstat(STDIN_FILENO, &read) : stat(input.c_str(), &read)) == 0 &&
         stat(path.c_str(), &written) == 0 && read.st_dev == written.st_dev &&
         read.st_ino == written.st_ino;
}

std::string symbols_path(const std::string& path) {
  return std::filesystem::path(path).replace_extension(".syms").string();
}

}  // namespace

void vet_output(const options& given, const std::string& path) {
  io::output_files().stage(path, "").value();
  std::vector<std::string> inputs = given.inputs;
  inputs.insert(inputs.end(), {given.validation, given.reject});
  if (std::ranges::any_of(inputs,
                          [&](const std::string& input) { return is_same_file(input, path); })) {
    refuse(path + ": is an input, and would be overwritten");
  }
  io::check_replaceable(path).value();
}

io::drawing_options drawing_of(const options& given, io::drawing_options drawing) {
  drawing.min_count = given.min_count;
  drawing.focus = given.focus;
  drawing.radius = given.radius.value_or(drawing.radius);
  drawing.max_arrows = given.arrows;
  drawing.view = named<io::picture_view>(
                     std::array<std::string_view, 3>{"auto", "states", "events"}, given.view)
                     .value_or(drawing.view);
  drawing.figure = named<io::arrow_figure>(
                       std::array<std::string_view, 3>{"counts", "shares", "durations"}, given.show)
                       .value_or(drawing.figure);
  return drawing;
}

void vet_outputs(const options& given) {
  bool draws = false;
  for (const std::string& path : given.outputs) {
    const io::model_format format = io::model_format_of(path).value();
    draws |= is_drawn(format, drawing_of(given));
    vet_output(given, path);
    if (format == io::model_format::openfst) {
      vet_output(given, symbols_path(path));
    }
  }
  if (drawing_of(given).simplifies() && !draws) {
    refuse(
        "--arrows, --show, --view, --min-count and --focus only apply to a picture: .svg, .png, "
        ".pdf, .dot or .mmd");
  }
  if (given.radius && !given.focus) {
    refuse("--radius needs --focus");
  }
}

void save_files(const named_contents& files) {
  const interrupts_held held;
  io::output_files staged;
  for (const auto& [path, content] : files) {
    staged.stage(path, content).value();
  }
  staged.commit().value();
}

output_failure write_outputs(const options& given, const io::saved_model& model,
                             io::drawing_options drawing) {
  drawing = drawing_of(given, std::move(drawing));
  std::optional<io::saved_model> as_one;
  const auto contents_of = [&](const std::string& path, io::model_format format) {
    const bool needs_product = format != io::model_format::json && !is_drawn(format, drawing) &&
                               model.automata.members().size() > 1;
    if (needs_product && !as_one) {
      as_one = {single_automaton(model), model.method};
    }
    named_contents made;
    const io::saved_model& written = needs_product ? *as_one : model;
    made.emplace_back(path, (format == io::model_format::cpp_header
                                 ? io::write_cpp_header(written.automata.best_member(),
                                                        std::filesystem::path(path).stem().string(),
                                                        {.control = show_progress()})
                                 : io::write_model(written, format, drawing))
                                .value());
    if (format == io::model_format::openfst) {
      made.emplace_back(symbols_path(path),
                        io::write_openfst_symbols(model.automata.best_member()));
    }
    return made;
  };
  output_failure failure;
  named_contents models;
  for (const std::string& path : given.outputs) {
    if (const io::model_format format = io::model_format_of(path).value(); !is_picture(format)) {
      failure.attempt(
          [&] { std::ranges::move(contents_of(path, format), std::back_inserter(models)); });
    }
  }
  save_files(models);
  for (const std::string& path : given.outputs) {
    if (const io::model_format format = io::model_format_of(path).value(); is_picture(format)) {
      failure.attempt([&] { save_files(contents_of(path, format)); });
    }
  }
  return failure;
}

}  // namespace tool
