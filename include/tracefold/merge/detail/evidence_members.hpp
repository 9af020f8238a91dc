#pragma once

#include <tracefold/merge/merge_site.hpp>

namespace tracefold::detail {

template <class Policy>
struct edge_data_of {
  using type = no_data;
};

template <class Policy>
  requires requires { typename Policy::edge_data; }
struct edge_data_of<Policy> {
  using type = typename Policy::edge_data;
};

}  // namespace tracefold::detail
