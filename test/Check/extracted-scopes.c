// Outlining must keep the inlined frames and lexical blocks of the moved code.
// DEFINE: %{passes} = %s --passes='always-inline,function(sroa),salvor-outline-cold'
// RUN: %judge %{passes}
// RUN: %exits(1) %careless(moveScopes) %{passes} | FileCheck %s -DPASS=salvor-outline-cold
void consume(long);
__attribute__((cold)) void report(long);

__attribute__((always_inline)) static void check_size(long size) {
  if (size > 100) {
    // CHECK: extracted-scopes.c:[[@LINE+7]]:5: warning: the inlined frame of 'check_size' is gone{{.*}}[wrong-scope]
    // CHECK-NEXT: report(size);
    // CHECK: pass: [[PASS]], in function reserve.cold
    // CHECK-NEXT: before:
    // CHECK-NEXT: call @report({{.*}} of check_size, inlined at
    // CHECK-NEXT: after:
    // CHECK-NEXT: call @report({{.*}}:5 in reserve{{[.a-z0-9]*$}}
    report(size);
    consume(size + 1);
    consume(size + 2);
    consume(size + 3);
  }
}

void reserve(long count) {
  check_size(count);
  consume(0);
}
