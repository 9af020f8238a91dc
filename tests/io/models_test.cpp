#include <string>
#include <vector>

#include <tracefold/analysis/views.hpp>
#include <tracefold/automata/compare.hpp>
#include <tracefold/automata/map_events.hpp>
#include <tracefold/io/model_files.hpp>
#include <tracefold/io/plot.hpp>
#include <tracefold/tails/mk_tails.hpp>

#include "support/logs.hpp"
#include "support/random.hpp"
#include "support/reading.hpp"

namespace {

namespace io = tracefold::io;

tracefold::result<io::saved_model> model_in(const std::string& text, const std::string& name) {
  auto input = io::open_text(text, name);
  return io::read_model(input);
}

/// The traces of a model with a finite language, as in "; a; a b", or else "refused".
std::string language_of(const tracefold::result<io::saved_model>& model) {
  if (!model) {
    return "refused";
  }
  std::string text;
  const char* between = "";
  for (const auto& trace : tracefold::views::accepted_traces(model->automata.best_member())) {
    text += std::exchange(between, "; ");
    for (std::size_t i = 0; i < trace.size(); ++i) {
      text.append(i == 0 ? "" : " ").append(trace[i]);
    }
  }
  return text;
}

TEST_CASE("every format keeps the language, whatever the names") {
  const std::vector<std::string> names = {"tau", "i", "0", " pad ", "&lt;", "\xCE\xB5"};
  test::for_seeds(40, [&](test::dice& random) {
    const auto model = tracefold::map_events(random.automaton(4, names.size()), [&](char event) {
      return names[static_cast<std::size_t>(event - 'a')];
    });
    for (const char* name : {"m.json", "m.dot", "m.aut", "m.mata", "m.att"}) {
      CAPTURE(name);
      const auto back =
          model_in(io::write_model({model}, io::model_format_of(name).value()).value(), name);
      CHECK(tracefold::equivalent(model, back.value().automata.best_member()).value());
    }
  });
}

TEST_CASE("DOT from other tools") {
  const auto language = [](const std::string& body) {
    return language_of(
        model_in("// made elsewhere\ndigraph g { __start0 -> a; " + body + " }", "m"));
  };
  CHECK(language(R"(a -> b [label=" login/ok "])") == "; login/ok");
  CHECK(language(R"(b [shape=doublecircle]; a -> b [label="&auml;&#xE4;&#228;&amp;"])") ==
        "\u00E4\u00E4\u00E4&");
  CHECK(language(R"(b [shape=record, label="b|on"]; a -> b [label=press])") == "; press/on");
  CHECK(language("a -> b [label=<x | y<br />out>]") == "; x/out; y/out");
  for (int time = 0; time < 2; ++time) {
    CHECK(test::mentions(model_in("digraph {\na ->\n-> b }", "m.dot").error().cause, "line 3"));
  }
}

TEST_CASE("empty moves are removed") {
  CHECK(language_of(model_in("0\t1\t0\n1\t2\t1\n2\n", "m.att")) == "1");
  CHECK(language_of(model_in("0 1 <eps>\n1 0 <eps>\n1 2 a\n2 3 <eps>\n3\n", "m.att")) == "a");
  CHECK(language_of(model_in("des (0, 3, 4)\n(0, tau, 1)\n(1, \"a\", 2)\n(2, \"i\", 3)\n",
                             "m.aut")) == "; a");
  const test::scratch_folder folder;
  (void)folder.write("m.syms", "none 0\n0 1\n");
  CHECK(language_of(io::load_model(folder.write("m.att", "0 1 none\n1 2 0\n2\n"))) == "0");
}

TEST_CASE("a number after an OpenFst label is a weight only in a file that shows an acceptor") {
  CHECK(language_of(model_in("0 1 1 2\n1\n", "m.att")) == "refused");
  CHECK(language_of(model_in("0 1 1 2\n1 2 3\n2\n", "m.att")) == "1 3");
}

TEST_CASE("a file of the wrong kind is named for what it is") {
  CHECK(test::mentions(model_in(R"({"format": "tracefold-tails"})", "m").error().cause,
                       "tail table"));
  CHECK(test::mentions(model_in("\x1F\x8B", "m.json").error().cause, "gzip"));
  CHECK(model_in("open close\n", "log").error().code == tracefold::errc::wrong_file);
  CHECK(io::model_format_of("m.txt").has_error());
  CHECK(io::model_format_in("des (0, 0, 1)\n") == io::model_format::aut);
  CHECK(io::check_model_size(1, io::max_model_states + 1).error().code ==
        tracefold::errc::limit_exceeded);
}

TEST_CASE("a picture says, as data, whether it shows the whole model") {
  const test::named_traces runs = {{"a", "b"}, {"a", "b"}, {"c"}};
  const io::saved_model model{tracefold::k_tails(tracefold::make_log(runs), 1)};
  CHECK(io::make_picture(model).value().is_whole);
  const io::picture part =
      io::make_picture(model, {.max_arrows = 3, .view = io::picture_view::states}).value();
  CHECK_FALSE(part.is_whole);
  CHECK(part.arrows <= 3);
  CHECK(test::mentions(io::render(part.dot, "svg").value(), "a (2)"));
  CHECK(test::mentions(io::write_mermaid(model.automata.best_member()), " : a\n"));
  CHECK(io::write_openfst_symbols(model.automata.best_member()) == "<eps>\t0\na\t1\nb\t2\nc\t3\n");
  const std::vector<tracefold::tune_point> plain = {{10, 0.5}, {40, 0.9}};
  const io::size_plot plot{plain, {}, {20, 0.9}, "a<b"};
  CHECK(test::mentions(io::plot_svg(plot), "a&lt;b"));
  CHECK(test::mentions(io::plot_text(plot), "40"));
}

}  // namespace
