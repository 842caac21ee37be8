// Loops that stock clang vectorizes still are, whatever they leave behind.
//
// RUN: %salvor cc -O2 -g -fkeep-variables -Rpass=loop-vectorize -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: %clang -O2 -g -Rpass=loop-vectorize -c %s -o %t.o 2>&1 | FileCheck %s
void observe(void);

static inline float square(float x) {
  float result = x * x;
  return result;
}

void scale(float *restrict out, const float *restrict in, int n) {
  float element;
  // CHECK: vectorized.c:[[@LINE+1]]:{{.*}} vectorized loop
  for (int i = 0; i < n; i++) {
    element = in[i];
    out[i] = square(element) + 1;
  }
  observe();
}

void clamp(int *restrict out, const int *restrict in, int n) {
  int excess = 0;
  // CHECK: vectorized.c:[[@LINE+1]]:{{.*}} vectorized loop
  for (int i = 0; i < n; i++) {
    int value = in[i];
    if (value > 100) {
      excess = value - 100;
      value = 100;
    }
    out[i] = value;
  }
  observe();
}
