// Spreads mk-Tails, or the members of an EDSM ensemble, over MPI ranks. Either model is byte for
// byte the one that the tool saves.
#include <iostream>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include <tracefold/ensemble/randomized.hpp>
#include <tracefold/io/model_files.hpp>
#include <tracefold/io/output_files.hpp>
#include <tracefold/io/read.hpp>
#include <tracefold/io/tail_file.hpp>
#include <tracefold/merge/label_evidence.hpp>

#include "cluster.hpp"

namespace {

namespace io = tracefold::io;
using words = std::vector<std::string>;

void save(const std::string& path, const io::saved_model& model) {
  io::output_files files;
  files.stage(path, io::write_model(model, io::model_format::json).value()).value();
  files.commit().value();
}

/// Each id goes to the rank that its hash names, which then sees it twice if two ranks read it.
void refuse_split_cases(cluster& ranks, const std::set<std::string>& case_ids) {
  std::vector<std::string> parts(ranks.size());
  for (const std::string& id : case_ids) {
    parts[std::hash<std::string>{}(id) % ranks.size()] += id + '\0';
  }
  std::istringstream arrived(ranks.exchange(parts));
  std::set<std::string> seen;
  for (std::string id; std::getline(arrived, id, '\0');) {
    if (!seen.insert(id).second) {
      throw std::runtime_error("case " + io::quote(id) +
                               " has events in the shards of two ranks; shard the log by case");
    }
  }
}

io::saved_table count_own_shards(cluster& ranks, const io::named_horizons& horizons,
                                 const words& shards) {
  io::log_files files;
  for (std::size_t i = ranks.rank(); i < shards.size(); i += ranks.size()) {
    files.add(shards[i]).value();
  }
  if (files.has_labels()) {
    throw std::runtime_error("the shards must not have labels");
  }
  io::saved_table own{horizons};
  std::set<std::string> case_ids;
  const io::batch_sink count = io::sink_into(own.counted.table);
  own.counted.summary = files
                            .stream([&](const io::trace_batch& batch) {
                              if (batch.has_joined_cases) {
                                case_ids.insert(batch.case_ids.begin(), batch.case_ids.end());
                              }
                              return count(batch);
                            })
                            .value();
  refuse_split_cases(ranks, case_ids);
  return own;
}

/// Tables are merged in pairs, so no rank receives more than log2(ranks) of them.
void infer_tails(cluster& ranks, const std::string& output, std::size_t k, words rest) {
  io::named_horizons horizons{k};
  for (; rest.size() > 2 && rest[0] == "--k-for"; rest.erase(rest.begin(), rest.begin() + 2)) {
    horizons.k_for[rest[1].substr(rest[1].find(':') + 1)] = std::stoul(rest[1]);
  }
  io::saved_table table = count_own_shards(ranks, horizons, rest);
  for (std::size_t step = 1; step < ranks.size(); step *= 2) {
    if (ranks.rank() % (2 * step) != 0) {
      ranks.send(ranks.rank() - step, io::write_tails(table));
      return;
    }
    if (ranks.rank() + step < ranks.size()) {
      auto message = io::open_text(cluster::receive(ranks.rank() + step));
      io::read_table other = io::read_tails(message).value().counted;
      if (std::min(other.summary.traces, table.counted.summary.traces) != 0 &&
          other.summary.naming != table.counted.summary.naming) {
        throw std::runtime_error("only the shards of some ranks have several lifecycle values");
      }
      table.counted.merge(std::move(other));
    }
  }
  for (const auto& [name, own_k] : horizons.k_for) {
    io::require_event(name, table.counted.table.events()).value();
  }
  io::saved_model model{
      tracefold::nfa<std::string>(), "ktails", horizons, {}, table.counted.summary.naming};
  model.hold_reduced(table.counted.table.model(), {});
  save(output, model);
}

/// Every rank reads the whole sample and trains every nth member.
void train_ensemble(cluster& ranks, const std::string& output, std::size_t members,
                    const words& inputs) {
  const io::stored_log log = io::open_logs(inputs).value().store().value();
  const auto& sample = log.traces;
  const tracefold::prefix_tree tree(sample);
  tracefold::check_learnable(tree, true, false).value();
  std::vector<std::string> trained;
  for (std::size_t i = ranks.rank(); i < members; i += ranks.size()) {
    const auto member = tracefold::randomized_member(sample, tree, tracefold::edsm_evidence{},
                                                     tracefold::all_blues{}, {}, i);
    trained.push_back(std::to_string(member.statistics.evidence) + ' ' +
                      io::write_json({tracefold::nfa<std::string>(member.model)}));
  }
  if (ranks.rank() != 0) {
    std::ranges::for_each(trained, [&](const std::string& message) { ranks.send(0, message); });
    return;
  }
  std::vector<tracefold::nfa<std::string>> models;
  std::vector<double> evidence;
  for (std::size_t i = 0; i < members; ++i) {
    const std::string message =
        i % ranks.size() == 0 ? trained[i / ranks.size()] : cluster::receive(i % ranks.size());
    auto text = io::open_text(message.substr(message.find(' ')));
    models.push_back(io::read_json(text).value().automata.best_member());
    evidence.push_back(std::stod(message));
  }
  const auto rule = tracefold::equal_votes(models, evidence);
  save(output, {{std::move(models), rule}, "edsm", {}, {}, log.summary.naming});
}

}  // namespace

int main(int count, char** arguments) {
  cluster ranks(count, arguments);
  const words given(arguments + 1, arguments + count);
  try {
    if (given.size() < 4 || (given[0] != "tails" && given[0] != "ensemble")) {
      throw std::runtime_error(
          "usage: tracefold_mpi tails OUT.json K [--k-for K:EVENT]... SHARD...\n"
          "       tracefold_mpi ensemble OUT.json MEMBERS INPUT...");
    }
    const double start = MPI_Wtime();
    const words rest(given.begin() + 3, given.end());
    given[0] == "tails" ? infer_tails(ranks, given[1], std::stoul(given[2]), rest)
                        : train_ensemble(ranks, given[1], std::stoul(given[2]), rest);
    std::ostringstream report;  // One write, so that the ranks' lines do not mix.
    report << "rank " << ranks.rank() << ": " << std::fixed << MPI_Wtime() - start << " s, sent "
           << ranks.bytes_sent() << " bytes\n";
    std::cerr << report.str();
  } catch (const std::exception& problem) {
    std::cerr << "tracefold_mpi: error: " << problem.what() << '\n';
    MPI_Abort(MPI_COMM_WORLD, 2);
  }
}
