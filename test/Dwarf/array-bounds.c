// A variable-length array has the bounds of its own instance of a function.
//
// DEFINE: %{flags} =
// DEFINE: %{check} = %salvor cc -O2 -g %{flags} -fuse-ld=lld %s %observe \
// DEFINE:   -o %t && \
// DEFINE:   llvm-dwarfdump --verify %t && %check-gdb %s %t && \
// DEFINE:   %check-lldb --never-wrong %s %t
// RUN: %{check}
// RUN: %same-code -O2 -g %s
// REDEFINE: %{flags} = -gdwarf-4
// RUN: %{check}
// REDEFINE: %{flags} = -gsplit-dwarf
// RUN: %{check}
// REDEFINE: %{flags} = -glldb
// RUN: %{check}
// REDEFINE: %{flags} = -flto
// RUN: %{check}
#include "../Inputs/observe.h"

#define ALWAYS_INLINE __attribute__((always_inline))

NOINLINE void fill(int *elements, long count) {
  for (long index = 0; index < count; ++index)
    elements[index] = opaque(index + 1);
}

ALWAYS_INLINE void use_vector(long count) {
  int vector[count];
  typeof(vector) *vector_pointer = &vector;
  fill(vector, count);
  observe();
  fill(*vector_pointer, count);
}

ALWAYS_INLINE void use_matrix(long row_count, long column_count) {
  int matrix[row_count][2][column_count];
  typeof(matrix) *const matrix_pointer = &matrix;
  fill(matrix[0][0], row_count * 2 * column_count);
  observe();
  fill((*matrix_pointer)[0][0], row_count);
  consume(column_count);
}

// Nothing holds column_count at the call of observe().
ALWAYS_INLINE void lose_bounds(long row_count, long column_count) {
  int matrix[row_count][column_count];
  typeof(matrix) *matrix_pointer = &matrix;
  fill(matrix[0], 6);
  observe();
  fill(matrix[0], 6);
}

// Only the constant bound remains of this array.
ALWAYS_INLINE void remove_array(long count) {
  int unused[count];
  observe();
  consume(count);
}

// The elements are in registers.
ALWAYS_INLINE void promote_array(long count) {
  int promoted[count];
  promoted[0] = opaque(7);
  promoted[1] = opaque(8);
  promoted[2] = opaque(9);
  observe();
  consume(promoted[0] + promoted[1] * promoted[2]);
}

void (*volatile use_vector_pointer)(long) = use_vector;
void (*volatile use_matrix_pointer)(long, long) = use_matrix;
void (*volatile lose_bounds_pointer)(long, long) = lose_bounds;

int main(void) {
  use_vector(4);
  use_vector(opaque(3));
  use_vector_pointer(2);
  use_matrix(1, 3);
  use_matrix(opaque(2), opaque(1));
  use_matrix_pointer(1, 2);
  lose_bounds(opaque(2), opaque(3));
  lose_bounds_pointer(opaque(2), opaque(3));
  remove_array(5);
  promote_array(3);
}

// STOP: inside 1
// EXPECT: up 1: vector is {1, 2, 3, 4}
// EXPECT: up 1: sizeof(vector) is 16
// STOP: inside 2
// EXPECT: up 1: *vector_pointer is {1, 2, 3}
// EXPECT: up 1: sizeof(vector) is 12
// STOP: inside 3
// EXPECT: up 1: *vector_pointer is {1, 2}
// EXPECT: up 1: sizeof(vector) is 8
// STOP: inside 4
// EXPECT: up 1: matrix is {{{1, 2, 3}, {4, 5, 6}}}
// EXPECT: up 1: *matrix_pointer is {{{1, 2, 3}, {4, 5, 6}}}
// STOP: inside 5
// EXPECT: up 1: *matrix_pointer is {{{1}, {2}}, {{3}, {4}}}
// EXPECT: up 1: sizeof(matrix) is 16
// STOP: inside 6
// EXPECT: up 1: *matrix_pointer is {{{1, 2}, {3, 4}}}
// EXPECT: up 1: sizeof(matrix) is 16
// STOP: inside 7
// EXPECT: up 1: sizeof(matrix) is 24 or unavailable
// EXPECT: up 1: sizeof(*matrix_pointer) is 24 or unavailable
// STOP: inside 8
// EXPECT: up 1: sizeof(matrix) is 24 or unavailable
// EXPECT: up 1: sizeof(*matrix_pointer) is 24 or unavailable
// STOP: inside 9
// EXPECT: up 1: sizeof(unused) is 20
// STOP: inside 10
// EXPECT: up 1: sizeof(promoted) is 12
// EXPECT: up 1: promoted[2] is 9 or unavailable
