#include "files.hpp"

#include <csignal>
#include <filesystem>

#include <tracefold/ensemble/vote_product.hpp>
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

io::read_options reading_options(const options& given) {
  io::read_options reading = given.reading;
  reading.format = named<io::log_format>(io::log_format_names, given.format);
  if (!given.date_order.empty()) {
    reading.dates =
        given.date_order == "dmy" ? io::date_order::day_first : io::date_order::month_first;
  }
  reading.threads = given.threads;
  reading.control = show_progress();
  return reading;
}

io::log_files open_inputs(const options& given, const std::vector<std::string>& paths) {
  return io::open_logs(paths.empty() ? given.inputs : paths, reading_options(given)).value();
}

tracefold::trace_log<std::string> positives_of(const io::stored_log& log) {
  auto positives = log.traces.with_label(tracefold::label::positive);
  if (positives.empty()) {
    refuse("no trace is positive, so there is nothing to build a model of");
  }
  return positives;
}

positive_log read_positives(const options& given) {
  const io::stored_log log = open_inputs(given).store().value();
  tell(log.summary);
  return {positives_of(log), log.summary};
}

io::saved_model load_model(const options& given, const std::string& path) {
  return chosen_member(given, io::load_model(path).value());
}

io::saved_model chosen_member(const options& given, io::saved_model model, bool is_optional) {
  const auto members = model.automata.members();
  if (given.member && *given.member >= members.size() && (members.size() > 1 || !is_optional)) {
    refuse(io::detail::concat("--member: the model has the members 0 to ", members.size() - 1));
  }
  if (given.member && members.size() > 1) {
    model.automata = tracefold::nfa<std::string>(members[*given.member]);
  }
  return model;
}

tracefold::nfa<std::string> single_automaton(const io::saved_model& model) {
  if (model.automata.members().size() == 1) {
    return model.automata.best_member();
  }
  constexpr std::size_t state_limit = 100'000;
  auto product = tracefold::vote_product(model.automata, {state_limit, show_progress()});
  if (!product) {
    refuse(io::detail::concat(
        product.error().cause,
        "; save the ensemble as .json and take one member of it with --member N (the best is ",
        model.automata.rule().best, ")"));
  }
  return std::move(*product);
}

void require_event(std::string_view option, const std::string& name,
                   const tracefold::alphabet<std::string>& events) {
  if (const auto known = io::require_event(name, events); !known) {
    refuse(io::detail::concat(option, ": ", known.error().cause));
  }
}

void vet_outputs(const options& given) {
  const bool draws = std::ranges::any_of(given.outputs, [](const std::string& path) {
    return is_picture(io::model_format_of(path).value());
  });
  if ((given.min_count != 0 || given.focus || given.radius) && !draws) {
    refuse("--min-count, --focus and --radius only apply to a picture: .svg, .png or .pdf");
  }
  if (given.radius && !given.focus) {
    refuse("--radius needs --focus");
  }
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

named_contents output_contents(const options& given, const io::saved_model& model,
                               io::drawing_options drawing) {
  drawing.min_count = given.min_count;
  drawing.focus = given.focus;
  drawing.radius = given.radius.value_or(drawing.radius);
  named_contents files;
  std::optional<io::saved_model> as_one;
  for (const std::string& path : given.outputs) {
    const io::model_format format = io::model_format_of(path).value();
    const bool needs_product =
        format != io::model_format::json && model.automata.members().size() > 1;
    if (needs_product && !as_one) {
      as_one = {single_automaton(model), model.method};
    }
    files.emplace_back(path,
                       io::write_model(needs_product ? *as_one : model, format, drawing).value());
    if (format == io::model_format::openfst) {
      files.emplace_back(std::filesystem::path(path).replace_extension(".syms").string(),
                         io::write_openfst_symbols(model.automata.best_member()));
    }
  }
  return files;
}

void save_files(const named_contents& files) {
  const interrupts_held held;
  io::output_files staged;
  for (const auto& [path, content] : files) {
    staged.stage(path, content).value();
  }
  staged.commit().value();
}

}  // namespace cli
