// Linked in to prove that a run with one thread starts none.
#include <cstdlib>

extern "C" int pthread_create() { std::abort(); }
