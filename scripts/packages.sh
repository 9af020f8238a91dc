# shellcheck shell=bash disable=SC2034
# The Debian packages that each job needs, and how to get the missing ones.

build_packages=(
  g++ cmake ninja-build python3 graphviz libboost1.81-dev librange-v3-dev
  nlohmann-json3-dev libcli11-dev libfmt-dev doctest-dev libbenchmark-dev libcsv-dev
  libexpat1-dev libre2-dev zlib1g-dev libgraphviz-dev libhowardhinnant-date-dev tzdata
)
test_packages=(libfst-dev libfst-tools time)
analyzer_packages=(clang-19 libclang-19-dev libclang-cpp19-dev llvm-19-dev)
ci_packages=(
  "${analyzer_packages[@]}" git
  clang-format-19 clang-tidy-19 libclang-rt-19-dev libc++-19-dev libc++abi-19-dev
  libopenmpi-dev openmpi-bin
  shellcheck flake8 mypy curl zip unzip chromium chromium-driver
)

install_missing() {
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt-get here. If the build fails, install your system's versions of: $*" >&2
    return
  fi
  local package missing=() root=()
  for package in "$@"; do
    # Releases after Debian 12 have a new enough Boost under the plain name.
    if [[ $package == libboost1.81-dev ]] && ! grep -qs bookworm /etc/os-release; then
      package=libboost-dev
    fi
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]})) || return 0
  echo "Installing with apt-get: ${missing[*]}"
  ((EUID == 0)) || root=(sudo)
  "${root[@]}" apt-get update -qq
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq "${missing[@]}" >/dev/null
}
