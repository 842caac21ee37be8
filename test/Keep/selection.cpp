// Patterns and attributes say which functions keep their variables. The others
// have stock's code.
//
// DEFINE: %{build} = %salvor c++ -O2 -g -ffunction-sections -c %s -o %t.o
// DEFINE: %{changed} = bash %S/Inputs/changed.sh %t.stock.o %t.o
// RUN: %clangxx -O2 -g -ffunction-sections -c %s -o %t.stock.o
//
// RUN: %{build} -fkeep-variables && %{changed} | FileCheck %s -DNAMES='parse print lex'
// RUN: %{build} -fkeep-variables='p*' && %{changed} | FileCheck %s -DNAMES='parse print'
// RUN: %{build} -fkeep-variables='io::*' && %{changed} | FileCheck %s -DNAMES=lex
// RUN: %{build} -fkeep-variables=selection.cpp,-print && %{changed} | FileCheck %s -DNAMES='parse lex'
// RUN: %{build} -fkeep-variables=-parse && %{changed} | FileCheck %s -DNAMES='print lex'
// RUN: %{build} -fkeep-variables=parse -fkeep-variables=lex && %{changed} | FileCheck %s -DNAMES='parse lex'
// RUN: %{build} -fkeep-variables=other.c && %{changed} | FileCheck %s -DNAMES=none
// RUN: %{build} && %{changed} | FileCheck %s -DNAMES=none
// RUN: %{build} -DWANTED && %{changed} | FileCheck %s -DNAMES=print
// CHECK: changed: [[NAMES]].
//
// RUN: echo "'-fkeep-variables=p*' -DUNUSED" > %t.rsp
// RUN: %{build} @%t.rsp && %{changed} | FileCheck %s -DNAMES='parse print'
// RUN: not %{build} -fkeep-variables='[a' 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: error: salvor: bad pattern '[a' in -fkeep-variables
// RUN: not %{build} -fkeep-variables= 2>&1 | FileCheck %s --check-prefix=EMPTY
// EMPTY: -fkeep-variables= needs a pattern
extern "C" long opaque(long);

static inline long helper(long seed) {
  long unused = opaque(seed);
  return opaque(1) + 1;
}

extern "C" long parse(long seed) {
  long unused = opaque(seed);
  return opaque(2) + 1;
}

#ifdef WANTED
[[clang::annotate("salvor_keep")]]
#endif
long print(long seed) asm("print");
long print(long seed) {
  long unused = opaque(seed);
  return opaque(3) + 1;
}

namespace io {
long lex(long seed) asm("lex");
long lex(long seed) {
  long unused = opaque(seed);
  return opaque(4) + 1;
}
} // namespace io

extern "C" [[clang::annotate("salvor_no_keep")]] long kernel(long seed) {
  return helper(seed) + 1;
}
