#pragma once

/// The class whose use is to be checked. It tells its observer of each call.
template <class Observer>
class connection {
 public:
  explicit connection(Observer observer) : observe_(observer) {}

  void open() { observe_("open"); }
  void log_in() { observe_("log_in"); }
  void query() { observe_("query"); }
  void close() { observe_("close"); }

 private:
  Observer observe_;
};
