#pragma once

#include <climits>
#include <cstddef>
#include <cstdint>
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
    // One partner at a time, since MPI's offsets into a single buffer would overflow past 2 GiB.
    std::string all = parts[rank()];
    for (std::size_t shift = 1; shift < size(); ++shift) {
      const std::size_t to = (rank() + shift) % size();
      MPI_Request sending = MPI_REQUEST_NULL;
      MPI_Isend(parts[to].data(), counted(parts[to].size()), MPI_CHAR, static_cast<int>(to), 0,
                MPI_COMM_WORLD, &sending);
      all += receive((rank() + size() - shift) % size());
      MPI_Wait(&sending, MPI_STATUS_IGNORE);
    }
    return all;
  }

 private:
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
