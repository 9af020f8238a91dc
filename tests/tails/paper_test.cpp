// Figures 2 to 6 of Busany, Maoz and Yulazari, "Size and Accuracy in Model Inference" (2019).
#include <string>
#include <vector>

#include <tracefold/tracefold.hpp>

#include "support/naive.hpp"

namespace {

const std::vector<std::vector<std::string>> figure_1 = {
    {"init", "conn", "in", "sf", "lf", "mkdr", "out", "dis", "clr", "dis"},
    {"init", "conn", "in", "cd", "lf", "sft", "out", "dis", "rm"},
    {"init", "conn", "in", "cd", "lf", "sft", "out", "dis", "clr"},
    {"init", "conn", "in", "ln", "rf", "del", "af", "rn", "out", "reset", "dis", "clr"},
    {"init", "conn", "in", "ln", "af", "rn", "rf", "del", "out", "dis"}};

TEST_CASE("Figures 2 to 5") {
  const std::vector<std::string> spurious = {"init", "conn", "in",  "cd", "lf",
                                             "mkdr", "out",  "dis", "clr"};
  const auto log = tracefold::make_log(figure_1);
  const auto figure_2 = tracefold::k_tails(log, 1);
  const auto figure_3 = tracefold::k_tails(log, 2);
  const auto figure_4 =
      tracefold::mk_tails(log, tracefold::horizons<std::string>{1}.with(2, {"lf"}));
  const auto figure_5 = tracefold::quotient(figure_4, tracefold::past_equivalence(figure_4));
  CHECK(test::sizes_of(figure_2) == test::sizes{19, 28, 1, 1});
  CHECK(test::sizes_of(figure_3) == test::sizes{29, 36, 1, 1});
  CHECK(test::sizes_of(figure_4) == test::sizes{20, 28, 1, 1});
  CHECK(test::sizes_of(figure_5) == test::sizes{17, 25, 1, 1});
  CHECK(std::array{figure_2.size(), figure_3.size(), figure_4.size(), figure_5.size()} ==
        test::sizes{51, 69, 52, 46});
  CHECK(figure_2.accepts(spurious));
  CHECK_FALSE(figure_3.accepts(spurious));
  CHECK_FALSE(figure_4.accepts(spurious));
  CHECK(tracefold::equivalent(figure_4, figure_5).value());
}

TEST_CASE("Figure 6") {
  const auto top = tracefold::k_tails(tracefold::make_log(test::words{"abc", "abd", "abe"}), 2);
  CHECK(test::sizes_of(top) == test::sizes{8, 9, 1, 1});
  CHECK(test::sizes_of(tracefold::quotient(top, tracefold::past_equivalence(top))) ==
        test::sizes{4, 5, 1, 1});
}

}  // namespace
