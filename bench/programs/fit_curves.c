// Fits a damped wave to samples and solves a banded system with MINPACK.
#include "cminpack.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { Samples = 40, Unknowns = 3, Equations = 9, Room = 1000 };

static double wave(const double *X, int I) {
  return X[0] * exp(-X[1] * I / 10) * cos(X[2] * I / 10);
}

static int residuals(void *Data, int M, int N, const double *X, double *F,
                     int Flag) {
  static const double Truth[] = {2, 0.4, 1.5};
  for (int I = 0; I < M; ++I)
    F[I] = wave(X, I) - wave(Truth, I) + 0.01 * (I % 3 - 1);
  return 0;
}

static int withSlopes(void *Data, int M, int N, const double *X, double *F,
                      double *Jacobian, int Stride, int Flag) {
  if (Flag != 2)
    return residuals(Data, M, N, X, F, Flag);
  for (int I = 0; I < M; ++I) {
    Jacobian[I] = wave(X, I) / X[0];
    Jacobian[I + Stride] = -wave(X, I) * I / 10;
    Jacobian[I + 2 * Stride] = -wave(X, I) * tan(X[2] * I / 10) * I / 10;
  }
  return 0;
}

static int banded(void *Data, int N, const double *X, double *F, int Flag) {
  for (int I = 0; I < N; ++I)
    F[I] = (4 - X[I]) * X[I] + 1 - (I ? X[I - 1] : 0) -
           (I + 1 < N ? 2 * X[I + 1] : 0);
  return 0;
}

static void report(int Status, const double *X, int M, const double *F) {
  printf("%d %.6f %.6f %.6f %.6f\n", Status, X[0], X[1], X[2], enorm(M, F));
}

int main(int Count, char **Arguments) {
  static double F[Samples], Jacobian[Samples * Unknowns], Work[Room];
  static int Pivots[Unknowns];
  for (int Round = atoi(Arguments[Count - 1]); Round > 0; --Round) {
    double A[] = {1, 1, 1}, B[] = {5, 0.1, 2}, C[Equations] = {-1, -1, -1};
    report(
        lmdif1(residuals, 0, Samples, Unknowns, A, F, 1e-9, Pivots, Work, Room),
        A, Samples, F);
    report(lmder1(withSlopes, 0, Samples, Unknowns, B, F, Jacobian, Samples,
                  1e-9, Pivots, Work, Room),
           B, Samples, F);
    report(hybrd1(banded, 0, Equations, C, F, 1e-9, Work, Room), C, Equations,
           F);
  }
}
