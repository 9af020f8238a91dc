#include <array>
#include <optional>
#include <string>

#include <tracefold/io/check.hpp>
#include <tracefold/io/save.hpp>
#include <tracefold/tails/mk_tails.hpp>

#include "support/logs.hpp"
#include "support/random.hpp"
#include "support/reading.hpp"

namespace {

namespace io = tracefold::io;

/// Its names sort the other way round than the letters do.
std::string name_of_letter(char letter) { return "call " + std::to_string('z' - letter); }

TEST_CASE("a model and a table over one's own events come back equal") {
  const test::scratch_folder folder;
  const auto parse = io::by_name(std::string("abc"), name_of_letter);
  test::for_seeds(20, [&](test::dice& random) {
    const auto policy = tracefold::horizons<char>(1).with(3, 'b');
    const auto log = tracefold::make_log(random.log(10, 3, 6));
    const auto table = tracefold::make_tail_table(log, policy);
    io::save_model(folder / "m.json", table.model(), name_of_letter).value();
    CHECK(io::load_model<char>(folder / "m.json", parse).value() == table.model());
    io::save_table(folder / "t.tails", table, name_of_letter).value();
    CHECK(io::load_table<char>(folder / "t.tails", parse).value().model() == table.model());
    auto longer = io::load_table<char>(folder / "t.tails", parse, policy).value();
    auto longer_log = log;
    longer.add(std::string("cbba"));
    longer_log.add(std::string("cbba"));
    CHECK(longer.model() == tracefold::mk_tails(longer_log, policy));
  });
  CHECK(io::load_table<char>(folder / "t.tails", parse, tracefold::horizons<char>(2)).has_error());
}

TEST_CASE("names that would lose an event are errors") {
  const test::scratch_folder folder;
  const auto model = tracefold::k_tails(tracefold::make_log(test::words{"ab"}), 1);
  CHECK(io::save_model(folder / "m.json", model, [](char) { return "same"; }).has_error());
  CHECK_FALSE(std::filesystem::exists(folder / "m.json"));
  const tracefold::ensemble<test::letter_nfa> two({model, model}, {{1, 2}});
  io::save_model(folder / "m.json", two, name_of_letter).value();
  const auto parse = io::by_name(std::string("ab"), name_of_letter);
  CHECK(io::load_ensemble<char>(folder / "m.json", parse).value() == two);
  CHECK(io::load_model<char>(folder / "m.json", parse).error().code == tracefold::errc::wrong_file);
  CHECK(io::load_ensemble<char>(folder / "m.json", io::by_name(std::string("a"), name_of_letter))
            .error()
            .code == tracefold::errc::no_such_event);
}

TEST_CASE("staged files appear only when they are committed") {
  const test::scratch_folder folder;
  io::output_files().stage(folder / "dropped", "x").value();
  io::output_files files;
  files.stage(folder / "kept", "x").value();
  CHECK_FALSE(std::filesystem::exists(folder / "kept"));
  files.commit().value();
  CHECK(std::filesystem::file_size(folder / "kept") == 1);
  CHECK_FALSE(std::filesystem::exists(folder / "dropped"));
}

TEST_CASE("a batch checker gives the event at fault and its line") {
  io::batch_checker checker(tracefold::nfa<std::string>(
      tracefold::k_tails(tracefold::make_log(test::named_traces{{"a", "b"}}), 1)));
  io::log_files files;
  files.add(io::open_text("a b\n\na x\n")).value();
  std::string faults;
  files
      .stream([&](const io::trace_batch& batch) {
        checker.check(batch, [&](const io::checked_trace& trace) {
          faults +=
              trace.outcome.accepted() ? "" : std::to_string(trace.origin.line).append(trace.event);
        });
        return tracefold::result<>();
      })
      .value();
  CHECK(faults == "3x");
}

}  // namespace
