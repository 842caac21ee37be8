// Functions that the optimizer cannot see into, linked into every program.

#include <stdio.h>
#include <stdlib.h>

enum { MaxCalls = 2000 };

/// The debugger sets this to the number of calls until its next stop.
int countdown = -1;

/// The number of calls of observe() and consume(), which is a clock that all
/// builds of a program share.
int interval_number;

/// Prints where observe() returns to, and ends a program that runs for long.
__attribute__((used)) static void record(void) {
  static int calls;
  ++interval_number;
  printf("%p\n", __builtin_return_address(0));
  if (++calls == MaxCalls)
    exit(0);
}

/// Traps with the caller's registers, and again with no scratch register left.
__attribute__((naked)) void observe(void) {
#ifdef __aarch64__
  __asm__("stp x0, x1, [sp, -16]!\n"
          "adrp x0, countdown\n"
          "ldr w1, [x0, :lo12:countdown]\n"
          "subs w1, w1, 1\n"
          "str w1, [x0, :lo12:countdown]\n"
          "ldp x0, x1, [sp], 16\n"
          "b.ne record\n"
          "brk 0\n"
          "movi v0.16b, 0x5a\n"
          ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17\n"
          "  fmov x\\n, d0\n"
          ".endr\n"
          ".irp n, 1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27\n"
          "  mov v\\n\\().16b, v0.16b\n"
          ".endr\n"
          "brk 0\n"
          "b record");
#elif defined(__arm__)
  __asm__("push {r0, r1}\n"
          "ldr r0, 2f\n"
          "1: add r0, pc\n"
          "ldr r1, [r0]\n"
          "subs r1, 1\n"
          "str r1, [r0]\n"
          "pop {r0, r1}\n"
          "bne record\n"
          "bkpt 0\n"
          "movw r0, 0x5a5a\n"
          "movt r0, 0x5a5a\n"
          ".irp n, 1, 2, 3, 12\n"
          "  mov r\\n, r0\n"
          ".endr\n"
          ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
          "  vmov d\\n, r0, r0\n"
          ".endr\n"
          "bkpt 0\n"
          "b record\n"
          "2: .word countdown - 1b - 8");
#else
  __asm__("decl countdown(%rip)\n"
          "jnz record\n"
          "int3\n"
          "movabs $0x5a5a5a5a5a5a5a5a, %rax\n"
          ".irp reg, rcx, rdx, rsi, rdi, r8, r9, r10, r11\n"
          "  mov %rax, %\\reg\n"
          ".endr\n"
          "movq %rax, %xmm0\n"
          ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15\n"
          "  pshufd $0, %xmm0, %xmm\\n\n"
          ".endr\n"
          "int3\n"
          "jmp record");
#endif
}

/// The debugger compares this between builds, to detect different behaviour.
unsigned consumed_checksum;

void consume(long value) {
  ++interval_number;
  consumed_checksum = consumed_checksum * 31 + (unsigned long)value % 65521;
}

/// Returns `default_value` for input 0, and a pseudo-random value for others.
long read_input(long default_value) {
  static unsigned long long state;
  const char *input = getenv("DIFFERENTIAL_INPUT");
  if (!input || !atoi(input))
    return default_value;
  state = (state + atoi(input) + default_value) * 0x9e3779b97f4a7c15u + 1;
  long long bits = state ^ state >> 29;
  switch (state >> 62) {
  case 0:
    return bits;
  case 1:
    return (int)bits;
  default:
    return bits % 40;
  }
}

long opaque(long value) { return value; }

/// Changes an integer of any width.
void touch(void *object) { *(unsigned char *)object += 3; }
