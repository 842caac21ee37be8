// A deleted cast must be salvaged, and a wide one split with its carries.
// DEFINE: %{passes} = %s --passes='function(sroa,salvor-simplify)' --pass=salvor-simplify
// RUN: %judge %{passes}
// RUN: %judge %{passes} -- -O2 -m32
// RUN: %exits(1) %careless(eraseInstructions) %{passes} --all | FileCheck %s --check-prefix=LOST
// RUN: %exits(1) %careless(splitIntoPieces) %{passes} -- -O2 -m32 | FileCheck %s --check-prefix=SPLIT
// LOST: 'extended' becomes unavailable, though its value follows {{.*}}[lost-variable]
// LOST: remedy: put the 'sext' into the record's expression
// SPLIT: 'sum' shows {{.*}} at the call of @observe, but is {{.*}}[wrong-value]
void observe(void);

void widen(int a, unsigned b, unsigned c) {
  long long extended = a;
  unsigned long long sum = (unsigned long long)b + c;
  observe();
}
