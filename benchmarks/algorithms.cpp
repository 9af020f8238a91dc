// Times each public algorithm on one input, for shapes.py. Each runs in a child process, so that
// one that takes too long can be ended.
#include <algorithm>
#include <chrono>
#include <cstddef>
#include <iostream>
#include <regex>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>
#include <sys/wait.h>
#include <unistd.h>

#include <tracefold/io/aut.hpp>
#include <tracefold/io/competition.hpp>
#include <tracefold/io/stored_log.hpp>
#include <tracefold/tracefold.hpp>

namespace {

using namespace tracefold;

constexpr unsigned patience = 30;

class timer {
 public:
  explicit timer(const std::string& wanted) : wanted_(wanted) {}

  /// Prints the time of up to three runs, or none for a run that outlasts the patience. Each is the
  /// first of its process, so that no size finds its memory ready.
  template <class Run>
  void operator()(const char* name, Run run) const {
    const deadline enough(std::chrono::seconds(1));
    for (int i = 0; i < 3 && !enough.stop_requested() && std::regex_search(name, wanted_); ++i) {
      std::cout << '\n' << name << '\t' << std::flush;
      if (fork() == 0) {
        alarm(patience);
        const auto start = std::chrono::steady_clock::now();
        auto made = run();
        benchmark::DoNotOptimize(made);
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        std::cout << taken.count() << std::flush;
        _exit(0);
      }
      wait(nullptr);
    }
  }

 private:
  std::regex wanted_;
};

void time_tails(const timer& time, const trace_log<std::string>& log, std::size_t k) {
  const horizons<std::string> plain(k);
  time("make_log", [&] { return make_log(log.traces()); });
  time("make_tail_table", [&] { return make_tail_table(log, plain); });
  time("k_tails", [&] { return k_tails(log, k); });
  time("mk_tails", [&] { return mk_tails(log, plain.with(k + 1, log.events()[0])); });
  time("novelty", [&] { return novelty(log, plain); });
  time("prefix_tree", [&] { return prefix_tree(log); });
}

void time_operations(const timer& time, const nfa<std::string>& model,
                     const nfa<std::string>& coarse) {
  const auto blocks = left_invariant(model);
  const auto small = quotient(model, blocks);
  time("past_equivalence", [&] { return past_equivalence(model); });
  time("left_invariant", [&] { return left_invariant(model); });
  time("right_invariant", [&] { return right_invariant(model); });
  time("quotient", [&] { return quotient(model, blocks); });
  time("reduce, both", [&] { return reduce(model); });
  time("reduce, best", [&] { return reduce(model, {reduction::best}); });
  time("reverse", [&] { return reverse(model); });
  time("trim", [&] { return trim(model); });
  time("unite", [&] { return unite(model, small); });
  time("intersect", [&] { return intersect(small, coarse, {}); });
  time("determinize", [&] { return determinize(model); });
  time("minimize", [&] { return minimize(model); });
  time("includes", [&] { return includes(coarse, model); });
  time("equivalent", [&] { return equivalent(model, small); });
  time("diff, equal", [&] { return diff(model, small); });
  time("diff, unequal", [&] { return diff(model, coarse); });
  time("make_overlay", [&] { return make_overlay(model, coarse); });
}

void time_analyses(const timer& time, const nfa<std::string>& model,
                   const sample<std::string>& traces) {
  const auto& log = traces.log();
  const std::vector<std::string> around = {log.events()[0]};
  const precision_meter meter(log);
  time("monitor", [&] {
    monitor watcher(model);
    return std::ranges::count_if(
        log.traces(), [&](const auto& trace) { return watcher.check(trace).accepted(); });
  });
  time("score", [&] { return score(model, traces); });
  time("paths_of", [&] { return paths_of(model, log[0]); });
  time("through", [&] { return through(model, around); });
  time("walker", [&] { return walker(model).next(); });
  time("covering_traces", [&] { return covering_traces(model); });
  time("precision", [&] { return meter.measure(model); });
  time("precision, conditional", [&] { return meter.measure(model, around); });
  time("precision, weighted", [&] { return meter.weighted(model); });
}

void time_searches(const timer& time, const sample<std::string>& traces) {
  const auto learning = [&](method learner, ensemble_kind kind = ensemble_kind::none) {
    return [&traces, learner, kind] {
      return learn(traces, {learner, {}, kind, {.members = 5}, 0.01});
    };
  };
  time("learn, edsm", learning(method::edsm));
  time("learn, rpni", learning(method::rpni));
  time("learn, overlap", learning(method::overlap));
  time("learn, alergia", learning(method::alergia));
  time("learn, bayes", learning(method::bayes));
  time("learn, automatic", learning(method::automatic));
  time("learn, best at 0.01", learning(method::best));
  time("learn, 5 random", learning(method::edsm, ensemble_kind::random));
  time("learn, 5 boosted", learning(method::edsm, ensemble_kind::boost));
  time("tune", [&] { return tune(traces.log(), {reach_precision{0.5}}); });
}

sample<std::string> load_sample(const std::string& path) {
  io::stored_log_builder builder;
  io::collector out(builder.sink());
  auto input = io::open_file(path).value();
  io::read_stamina(input, out).value();
  return std::move(builder).finish({}).traces;
}

}  // namespace

int main(int count, char** arguments) {
  const std::vector<std::string> words(arguments + 1, arguments + count);
  if (words.size() < 4) {
    std::cerr << "usage: algorithms NAME_REGEX K SAMPLE SMALLER_SAMPLE [MODEL.aut]\n";
    return 2;
  }
  const timer time(words[0]);
  const std::size_t k = std::stoul(words[1]);
  const auto traces = load_sample(words[2]);
  time_tails(time, traces.log(), k);
  time_searches(time, load_sample(words[3]));
  nfa<std::string> model = k_tails(traces.log(), k);
  if (words.size() == 5) {
    auto input = io::open_file(words[4]).value();
    model = io::read_aut(input).value();
  }
  time_operations(time, model, k_tails(traces.log(), 1));
  time_analyses(time, model, traces);
}
