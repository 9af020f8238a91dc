#pragma once

#include <exception>
#include <string>
#include <utility>
#include <vector>

#include <tracefold/io/drawing_options.hpp>
#include <tracefold/io/saved_model.hpp>

#include "common/options.hpp"

namespace tool {

/// The path and the bytes of each of some files.
using named_contents = std::vector<std::pair<std::string, std::string>>;

/// Refuses a `path` that cannot be written, or that would replace a log.
void vet_output(const options& given, const std::string& path);

/// `drawing`, with what the options say about pictures.
tracefold::io::drawing_options drawing_of(const options& given,
                                          tracefold::io::drawing_options drawing = {});

/// Does that for each `-o`, and checks the options of pictures, before any work is spent.
void vet_outputs(const options& given);

/// Writes all of the files, or none.
void save_files(const named_contents& files);

/// The first output that could not be made. A command prints its answer before it reports that.
class [[nodiscard]] output_failure {
 public:
  /// Runs `job`, and keeps what it throws.
  template <class Job>
  void attempt(Job job) {
    try {
      job();
    } catch (const std::exception&) {
      first_ = first_ ? first_ : std::current_exception();
    }
  }

  /// Ends the command with the failure, if there was one.
  void raise() const {
    if (first_) {
      std::rethrow_exception(first_);
    }
  }

 private:
  std::exception_ptr first_;
};

/// Writes each `-o` that can be made. Models are saved before any picture is tried.
output_failure write_outputs(const options& given, const tracefold::io::saved_model& model,
                             tracefold::io::drawing_options drawing = {});

}  // namespace tool
