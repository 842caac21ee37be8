// An unfolded select is a branch with a critical edge. Coverage puts a hook on
// that edge, at the branch's location, and full LTO inlines the hook.
//
// RUN: %clang -O2 -g -flto -c -DHOOK %s -o %t.hook.o
// RUN: %clang -O2 -g -S -emit-llvm -Xclang -disable-llvm-passes %s -o %t.ll
// DEFINE: %{passes} = -passes=sroa,simplifycfg,salvor-thread-jumps \
// DEFINE:   %t.ll -o %t.unfolded.ll
// DEFINE: %{build} = \
// DEFINE:   %clang -flto -fsanitize-coverage=trace-pc -c %t.unfolded.ll -o %t.o && \
// DEFINE:   %clang -O2 -flto -fuse-ld=lld -Wl,--fatal-warnings,--save-temps \
// DEFINE:     %t.o %t.hook.o -o %t && \
// DEFINE:   opt -passes=verify -S %t.0.4.opt.bc -o %t.linked.ll && %t
//
// RUN: %opt %{passes} && %{build}
// RUN: FileCheck %s --check-prefix=INLINED < %t.linked.ll
// RUN: llvm-dis %t.o -o - | FileCheck %s
// RUN: %opt-without(setMergedLocation-none) %{passes} && %{build}
// RUN: llvm-dis %t.o -o %t.hooked.ll && not FileCheck %s < %t.hooked.ll

#ifdef HOOK
volatile int hits;
void __sanitizer_cov_trace_pc(void) { ++hits; }
#else
extern volatile int hits;
volatile int sink;

__attribute__((noinline)) int classify(int fresh, int size) {
  // clang-format off
  if (fresh) { size = sink; if (size > 100) size = -1; }
  // clang-format on
  if (size < 0)
    return sink;
  return sink = 2;
}

int main(void) { return classify(!sink, sink) != 2 || !hits; }
#endif

// CHECK: label %unfolded, label %[[EDGE:.*]], !dbg [[AT:![0-9]+]]
// CHECK: [[EDGE]]:
// CHECK-NEXT: call void @__sanitizer_cov_trace_pc(){{.*}} !dbg [[AT]]
// CHECK: [[AT]] = !DILocation(line: [[@LINE-13]], scope:

// INLINED-NOT: call void @__sanitizer_cov_trace_pc
// INLINED: store volatile i32 {{.*}}, ptr @hits
// INLINED-NOT: call void @__sanitizer_cov_trace_pc
