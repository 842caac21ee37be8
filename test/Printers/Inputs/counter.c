void observe(void), publish(int *);

static void increase(int *counter, int step) { *counter += step; }

void run(int start) {
  int level = start;
  increase(&level, 3);
  observe();
  level = 9;
  publish(&level);
}
