/* Runs a solution once for each job on standard input, by forking before its `main` starts.
 * `repair/jobs.rs` describes the jobs and the reports. This is built as C or as C++. */

#include <stdio.h>
#include <stdlib.h>
#ifndef _WIN32
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

enum { NUMBERS = 1 << 16, MOST_REACHED = 2048, MOST_FILES = 32, LONGEST_NAME = 1024 };

/* The parent reads this once the child has ended, however it ended. */
struct Meter {
  long long ticks;
  int stuck;
  int reached_count;
  int reached[MOST_REACHED];
};

int dripstone_edit;
static struct Meter *meter;
static long long fuel;
static long long entered[NUMBERS];
static char is_reached[NUMBERS];

static void report(int has_failed) {
  printf("\n@dripstone %d %lld %d", has_failed, meter->ticks, meter->stuck);
  for (int i = 0; i < meter->reached_count; i++) printf(" %d", meter->reached[i]);
  printf("\n");
  fflush(stdout);
}

#ifdef _WIN32
static void report_success(void) { report(0); }
#endif

void dripstone_enter(int loop) { entered[loop] = meter->ticks + 1; }

void dripstone_tick(int body) {
  if (!is_reached[body] && meter->reached_count < MOST_REACHED) {
    is_reached[body] = 1;
    meter->reached[meter->reached_count++] = body;
  }
  if (++meter->ticks <= fuel) return;
  if (entered[body] && meter->ticks - entered[body] > fuel / 2) meter->stuck = body;
  if (meter->stuck || meter->ticks > 2 * fuel) {
#ifdef _WIN32
    report(1);
#endif
    _Exit(1);
  }
}

static void plant(const char *name, const char *input, size_t length) {
  remove(name);
  FILE *file = fopen(name, "wb");
  if (!file) return;
  fwrite(input, 1, length, file);
  fclose(file);
}

/* It returns only in a process that is to run the solution. */
__attribute__((constructor(101))) static void serve(void) {
  static char names[MOST_FILES][LONGEST_NAME], input[1 << 16];
  static struct Meter own;
  int name_count = 0;
  size_t length = 0;
  /* With a buffer, a child's exit would move our place in the jobs. */
  FILE *jobs = fopen(".stdin", "rb");
  if (!jobs || setvbuf(jobs, NULL, _IONBF, 0) || fscanf(jobs, "%d", &name_count) != 1) _Exit(1);
  for (int i = 0; i < name_count; i++)
    if (fscanf(jobs, " %1023[^\n]", names[i]) != 1) _Exit(1);
#ifdef _WIN32
  meter = &own;
#else
  int access = PROT_READ | PROT_WRITE;
  meter = (struct Meter *)mmap(NULL, sizeof own, access, MAP_SHARED | MAP_ANON, -1, 0);
#endif
  for (unsigned new_length;
       fscanf(jobs, "%d %lld %u 0", &dripstone_edit, &fuel, &new_length) == 3;) {
    fgetc(jobs);
    if (new_length) {
      length = fread(input, 1, new_length, jobs);
      for (int i = 0; i < name_count; i++) plant(names[i], input, length);
    }
#ifdef _WIN32
    /* There is no fork, so this process does only its first job. */
    freopen(names[0], "r", stdin);
    atexit(report_success);
    return;
#else
    meter->ticks = meter->stuck = meter->reached_count = 0;
    pid_t child = fork();
    if (child == 0) {
      /* For a loop that a macro hides from the meter. */
      struct itimerval timer = {{0, 0}, {(time_t)(fuel / 10000000), 200000}};
      setitimer(ITIMER_PROF, &timer, NULL);
      if (!freopen(names[0], "r", stdin)) _Exit(1);
      return;
    }
    int status = 1;
    waitpid(child, &status, 0);
    report(status != 0);
#endif
  }
  _Exit(0);
}
