#pragma once

#include <climits>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

#include <mpi.h>

/// The ranks of one run, and the few ways in which they talk.
class cluster {
 public:
  cluster(int& count, char**& arguments) {
    MPI_Init(&count, &arguments);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }
  cluster(const cluster&) = delete;
  cluster& operator=(const cluster&) = delete;
  ~cluster() { MPI_Finalize(); }

  [[nodiscard]] std::size_t rank() const { return static_cast<std::size_t>(rank_); }
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(size_); }
  [[nodiscard]] std::uint64_t bytes_sent() const { return bytes_sent_; }

  void send(std::size_t to, const std::string& message) {
    MPI_Send(message.data(), counted(message.size()), MPI_CHAR, static_cast<int>(to), 0,
             MPI_COMM_WORLD);
  }

  static std::string receive(std::size_t from) {
    MPI_Status status;
    MPI_Probe(static_cast<int>(from), 0, MPI_COMM_WORLD, &status);
    int length = 0;
    MPI_Get_count(&status, MPI_CHAR, &length);
    std::string message(static_cast<std::size_t>(length), ' ');
    MPI_Recv(message.data(), length, MPI_CHAR, static_cast<int>(from), 0, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    return message;
  }

  /// Sends `parts[r]` to rank r, and returns all that came here, joined.
  std::string exchange(const std::vector<std::string>& parts) {
    std::string out;
    std::vector<int> out_sizes;
    for (const std::string& part : parts) {
      out += part;
      out_sizes.push_back(static_cast<int>(part.size()));
    }
    counted(out.size());
    std::vector<int> in_sizes(size());
    MPI_Alltoall(out_sizes.data(), 1, MPI_INT, in_sizes.data(), 1, MPI_INT, MPI_COMM_WORLD);
    std::string in(std::accumulate(in_sizes.begin(), in_sizes.end(), std::size_t{0}), ' ');
    MPI_Alltoallv(out.data(), out_sizes.data(), starts(out_sizes).data(), MPI_CHAR, in.data(),
                  in_sizes.data(), starts(in_sizes).data(), MPI_CHAR, MPI_COMM_WORLD);
    return in;
  }

 private:
  static std::vector<int> starts(const std::vector<int>& sizes) {
    std::vector<int> offsets(sizes.size());
    std::exclusive_scan(sizes.begin(), sizes.end(), offsets.begin(), 0);
    return offsets;
  }

  int counted(std::size_t bytes) {
    if (bytes > INT_MAX / 2) {
      throw std::length_error("a message would be larger than the limit of 1 GiB");
    }
    bytes_sent_ += bytes;
    return static_cast<int>(bytes);
  }

  int rank_ = 0;
  int size_ = 1;
  std::uint64_t bytes_sent_ = 0;
};
