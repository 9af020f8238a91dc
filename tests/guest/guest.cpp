// Prints a digest of seeded results, which must not depend on the standard, its library or the
// thread count. With several threads it also reads one model from two at once.
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string>
#include <thread>
#include <vector>

#include <tracefold/ensemble/learn.hpp>
#include <tracefold/tracefold.hpp>

#ifdef BOOST_NO_EXCEPTIONS
void boost::throw_exception(const std::exception& /*problem*/) { std::abort(); }
void boost::throw_exception(const std::exception& /*problem*/,
                            const boost::source_location& /*where*/) {
  std::abort();
}
#endif

tracefold::nfa<char> model_from_second_unit(const std::vector<std::string>& runs);

namespace {

std::uint64_t digest(const tracefold::nfa<char>& model) {
  std::uint64_t sum = model.size();
  tracefold::walker walks(model);
  for (int i = 0; i < 20; ++i) {
    const auto trace = walks.next().value();
    for (const char event : trace) {
      sum = 31 * sum + static_cast<std::uint64_t>(event);
    }
    sum += model.accepts(trace) ? 1U : 0U;
  }
  return sum;
}

}  // namespace

int main(int count, char** arguments) {
  const std::size_t threads = count > 1 ? std::strtoul(arguments[1], nullptr, 10) : 1;
  const std::vector<std::string> good = {"abc", "abbd", "abbbbc", "bcd", "abcabc", "bcbcd"};
  const std::vector<std::string> bad = {"ab", "cab", "abcd", "", "bb"};
  const auto model =
      tracefold::reduce(model_from_second_unit(good), {tracefold::reduction::best}).model;
  std::uint64_t seen_by_other = 0;
  std::thread other =
      threads > 1 ? std::thread([&] { seen_by_other = digest(model); }) : std::thread();
  const std::uint64_t seen = digest(model);
  std::cout << seen << '\n';
  if (other.joinable() && (other.join(), seen_by_other != seen)) {
    return 1;
  }
  for (const auto learner : {tracefold::method::bayes, tracefold::method::best}) {
    const auto kind = learner == tracefold::method::best ? tracefold::ensemble_kind::none
                                                         : tracefold::ensemble_kind::boost;
    const auto learnt = tracefold::learn(
        tracefold::make_sample(good, bad),
        {learner, {}, kind, {.members = 3, .merging = {.threads = threads}}, 0.001});
    for (const auto& member : learnt.value().model.members()) {
      std::cout << digest(member) << '\n';
    }
  }
  std::cout << tracefold::tune(tracefold::make_log(good),
                               {.goal = tracefold::reach_precision{0.8}, .threads = threads})
                   .chosen.size
            << '\n';
}
