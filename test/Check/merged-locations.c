// A call that stands for two must have neither one's line, nor no location.
// DEFINE: %{passes} = %s --passes='function(sroa,salvor-merge-common)' --all
// RUN: %judge %{passes}
// RUN: %exits(1) %careless(setMergedLocation) %{passes} | FileCheck %s
// RUN: %exits(1) %careless(setMergedLocation) %{passes} --checks=wrong-location | grep 'inputs: n = '
// CHECK: the merged 'call' keeps line {{[0-9]+}}, but also stands for line {{[0-9]+}} [wrong-location]
// CHECK: pass: salvor-merge-common, in function run
void consume(long);

void run(long n) {
  if (n > 0) {
    consume(0);
    consume(n);
    consume(n);
  } else {
    consume(0);
  }
}
