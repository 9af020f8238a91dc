// Each line with a comment that names a rule is a fault that the analyzer must report.
class job {
 public:
  void start() { running_ = true; }
  void add(int amount);
  void stop() { add(0), running_ = false; }

 private:
  bool running_ = false;
};

struct database;
int db_open(const char* name, database** made);
int db_query(database* db);
void db_close(database* db);

#define USER(name)                           \
  int name(job& given) {                     \
    job own;                                 \
    own.start();                             \
    own.add(1);                              \
    own.stop();                              \
    given.add(2);                            \
    database* db;                            \
    if (db_open(#name, &db) != 0) return -1; \
    db_query(db);                            \
    db_close(db);                            \
    return 0;                                \
  }
USER(one) USER(two) USER(three) USER(four)

void never_stops() {
  job own;
  own.start(); /* missing-end */
  own.add(1);
}

void stops_twice(job* given) {
  given->stop();
  given->stop(); /* repeated-release */
}

void never_closes() {
  database* db;
  if (db_open("x", &db) == 0) db_query(db); /* missing-end */
}
