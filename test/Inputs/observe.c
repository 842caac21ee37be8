// Functions that the optimizer cannot see into. Tests link them as %observe.

/// Marks a place to stop. It overwrites every scratch register, as any callee
/// may, so that debug info that still points at one shows a wrong value.
__attribute__((naked)) void observe(void) {
#ifdef __aarch64__
  __asm__("movi v0.16b, 0x5a\n"
          ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17\n"
          "  fmov x\\n, d0\n"
          ".endr\n"
          ".irp n, 1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27\n"
          "  mov v\\n\\().16b, v0.16b\n"
          ".endr\n"
          ".irp n, 8, 9, 10, 11, 12, 13, 14, 15\n"
          "  mov v\\n\\().d[1], x0\n"
          ".endr\n"
          "ret");
#elif defined(__arm__)
  __asm__("movw r0, 0x5a5a\n"
          "movt r0, 0x5a5a\n"
          ".irp n, 1, 2, 3, 12\n"
          "  mov r\\n, r0\n"
          ".endr\n"
          ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
          "  vmov d\\n, r0, r0\n"
          ".endr\n"
          "bx lr");
#else
  __asm__("movabs $0x5a5a5a5a5a5a5a5a, %rax\n"
          ".irp reg, rcx, rdx, rsi, rdi, r8, r9, r10, r11\n"
          "  mov %rax, %\\reg\n"
          ".endr\n"
          ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15\n"
          "  movq %rax, %xmm\\n\n"
          "  punpcklqdq %xmm\\n, %xmm\\n\n"
          ".endr\n"
          "ret");
#endif
}

/// Keeps a value alive up to the call.
void consume(long value) { (void)value; }

/// Returns its argument, which the caller then knows nothing about.
long opaque(long value) { return value; }
