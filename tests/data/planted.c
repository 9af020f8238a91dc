/* Each line with a comment that names a rule is a fault that the analyzer must report. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#define READER(name)                          \
  int name(void) {                            \
    FILE* in = fopen(#name, "r");             \
    if (!in) return -1;                       \
    int lines = 0;                            \
    while (fgetc(in) != EOF) ++lines;         \
    fclose(in);                               \
    return lines;                             \
  }
READER(one) READER(two) READER(three) READER(four) READER(five) READER(six) READER(seven)

void checks_in_the_condition(void) {
  FILE* out;
  if ((out = fopen("x", "w")) == NULL) return;
  if (fputs("x", out) < 0) exit(1);
  fclose(out);
}

int leaks_on_one_path(void) {
  FILE* in = fopen("x", "r"); /* missing-end */
  if (in == NULL) return 0;
  if (fgetc(in) == 'x') return 1;
  fclose(in);
  return 2;
}

int leaks_in_the_same_way(void) {
  FILE* in = fopen("x", "r"); /* missing-end */
  return in ? fgetc(in) : 0;
}

int reads_after_closing(void) {
  FILE* in = fopen("x", "r");
  fclose(in);
  return fgetc(in); /* use-after-end */
}

FILE* kept;
void hand_over(FILE* file);
FILE* escapes_by_return(void) { FILE* in = fopen("x", "r"); return in; }
void escapes_by_store(void) { FILE* in = fopen("x", "r"); fgetc(in); kept = in; }
void escapes_by_call(void) { FILE* in = fopen("x", "r"); hand_over(in); }

struct counter { pthread_mutex_t lock; int value; };
#define GUARDED(name)                  \
  void name(struct counter* self) {    \
    pthread_mutex_lock(&self->lock);   \
    ++self->value;                     \
    pthread_mutex_unlock(&self->lock); \
  }
GUARDED(first) GUARDED(second) GUARDED(third) GUARDED(fourth)

void forgets_to_unlock(struct counter* self) {
  pthread_mutex_lock(&self->lock); /* missing-end */
  if (self->value == 0) return;
  pthread_mutex_unlock(&self->lock);
}

int a_failed_lock_is_not_held(struct counter* self) {
  if (pthread_mutex_lock(&self->lock) != 0) return -1;
  ++self->value;
  return pthread_mutex_unlock(&self->lock);
}

void locks_only_sometimes(struct counter* self, int is_shared) {
  if (is_shared) pthread_mutex_lock(&self->lock);
  ++self->value;
  if (is_shared) pthread_mutex_unlock(&self->lock);
}

void only_wraps_the_lock(struct counter* self) { pthread_mutex_lock(&self->lock); }

void lets_go_for_a_while(struct counter* self) {
  pthread_mutex_unlock(&self->lock);
  hand_over(0);
  pthread_mutex_lock(&self->lock);
  ++self->value;
}
