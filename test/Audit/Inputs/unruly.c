// Misbehaves as its first argument says. Each process that would outlive the
// audit adds its id to the file that the second names.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#ifndef ANSWER
#define ANSWER 1
#endif

static void enrol(const char *path) {
  FILE *list = fopen(path, "a");
  fprintf(list, "%d\n", getpid());
  fclose(list);
}

static void *work(void *argument) {
  free(malloc(100));
  return argument;
}

int main(int count, char **words) {
  int answer = ANSWER;
  if (!strcmp(words[1], "fork") && fork() == 0) {
    setsid();
    enrol(words[2]);
    pause();
  }
  if (!strcmp(words[1], "threads")) {
    pthread_t thread;
    pthread_create(&thread, NULL, work, NULL);
    pthread_join(thread, NULL);
  }
  if (!strcmp(words[1], "endless")) {
    enrol(words[2]);
    for (;;)
      printf("%d\n", count);
  }
  if (!strcmp(words[1], "print"))
    printf("%d\n", answer);
  if (!strcmp(words[1], "pid"))
    printf("%d\n", getpid());
  usleep(20000);
  if (!strcmp(words[1], "exec"))
    execlp("true", "true", NULL);
}
