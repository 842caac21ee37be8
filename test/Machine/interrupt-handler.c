// An interrupt handler's parameters are on the stack. With an error code, the
// unwind tables omit the first push of the prologue.
//
// DEFINE: %{flags} =
// DEFINE: %{check} = %salvor cc -O2 -g -mgeneral-regs-only %{flags} %s -o %t && \
// DEFINE:   %check-gdb %s %t
// RUN: %{check}
// REDEFINE: %{flags} = -fno-omit-frame-pointer
// RUN: %{check}
// REDEFINE: %{flags} = -fkeep-variables
// RUN: %{check}
// RUN: %same-code -O2 -g -mgeneral-regs-only %s
struct Frame {
  unsigned long ip, cs, flags, sp, ss;
};
volatile unsigned long sink;
void _exit(int);

__attribute__((interrupt, used)) void handle_fault(struct Frame *frame,
                                                   unsigned long error_code) {
  sink = error_code;
  sink = frame->ip; // MARK: fault
  _exit(0);
}

__attribute__((interrupt, used)) void handle_timer(struct Frame *frame) {
  sink = 1;
  sink = frame->cs; // MARK: timer
  __asm__ volatile("and $-16, %rsp; push $55; push $44; push $33; push $22;"
                   "push $11; push $7; jmp handle_fault");
}

int main(void) {
  __asm__ volatile("and $-16, %rsp; push $5; push $4; push $3; push $2;"
                   "push $1; jmp handle_timer");
}

// STOP: @timer
// EXPECT: *frame is {1, 2, 3, 4, 5}
// STOP: @fault
// EXPECT: error_code is 7
// EXPECT: *frame is {11, 22, 33, 44, 55}
