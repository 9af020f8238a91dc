#include <tracefold/tracefold.hpp>

#include "support/mealy_machine.hpp"

namespace {

using mealy_walks = std::vector<test::mealy_machine::walk>;

TEST_CASE("a Mealy machine is recovered from its walks, in any order") {
  test::for_seeds(6, [](test::dice& random) {
    const test::mealy_machine target(random, 5, 3);
    mealy_walks walks = target.walks(random, 100, 12);
    const auto model = tracefold::learn_mealy(tracefold::make_log(walks)).value();
    CHECK(model.state_count() <= 5);
    CHECK(model.transition_count() == 3 * model.state_count());
    for (const test::word& inputs : random.log(30, 3, 20)) {
      test::mealy_machine::walk answered;
      const auto steps = tracefold::respond(model, inputs).value();
      for (const auto& step : steps) {
        answered.push_back(step.event);
      }
      CHECK(answered == target.run(inputs));
    }
    std::ranges::reverse(walks);
    CHECK(tracefold::learn_mealy(tracefold::make_log(walks)).value() == model);
  });
}

TEST_CASE("an input that a state has not seen gets a marked guess") {
  const mealy_walks walks = {{{'a', 0}, {'a', 1}, {'a', 1}}, {{'b', 7}, {'a', 0}}};
  const auto model = tracefold::learn_mealy(tracefold::make_log(walks)).value();
  const auto responses = tracefold::respond(model, test::word("ab")).value();
  CHECK_FALSE(responses[0].is_guess);
  CHECK(responses[1].is_guess);
  CHECK(responses[1].event.second == 7);
  CHECK(tracefold::respond(model, test::word("c")).error().code == tracefold::errc::no_such_event);
}

TEST_CASE("two outputs for one input sequence are an error") {
  const auto log = tracefold::make_log(
      mealy_walks{{{'b', 0}}, {{'a', 0}, {'b', 1}}, {{'a', 0}, {'b', 2}, {'a', 0}}});
  CHECK(tracefold::learn_mealy(log).error().code == tracefold::errc::contradiction);
  CHECK(tracefold::find_output_conflict(log)->first == 1);
  CHECK(tracefold::find_output_conflict(log)->second == 2);
}

}  // namespace
