//===- Runtime.cpp - Count calls in the audited program -------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A debugger takes far too long to count millions of calls, so the program does
// it itself. Before main(), this library points the chosen call instructions at
// stubs that push a route's number and jump to salvorEnter. The program's file
// and debug info stay as they are.
//
//===----------------------------------------------------------------------===//

#include "Runtime.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/single_threaded.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace salvor::audit;

Plan *salvor::audit::Current;

[[gnu::tls_model("initial-exec")]] static thread_local bool IsMainThread;
static pid_t Process;
static uint64_t Bias;
/// These outlast Current, since a forked child still passes through the stubs.
static const Route *Routes;

namespace {
/// What salvorEnter does before it goes on to the callee.
enum Action { Proceed, Stop, ClobberAndStop };
} // namespace

/// Counts the call, and replaces the route's number in \p Slot by its callee.
extern "C" [[gnu::used]] Action salvorTick(uint64_t *Slot) {
  const Route &Taken = Routes[*Slot];
  *Slot = Taken.Callee + Bias;
  if (!Current)
    return Proceed;
  if (!__libc_single_threaded)
    Current->HasHadThreads = true;
  if (!IsMainThread)
    return Proceed;

  ++Current->Now.Calls;
  Current->Now.Mix += scramble(Taken.Counter);
  if (Current->Watches.Size)
    advanceWatches();

  Counter &Count = Current->get(Current->Counters)[Taken.Counter];
  if (++Count.Calls != Count.NextPower)
    return Proceed;
  bool IsWanted = Count.Stops & 1;
  Count.Stops >>= 1;
  Count.NextPower *= 3;
  // A child of vfork() shares this memory, but has no debugger.
  if (!IsWanted || getpid() != Process)
    return Proceed;
  Current->Stopped = Trap::Call;
  Current->Taken = Taken;
  return Taken.Clobbers ? ClobberAndStop : Stop;
}

// At the trap the stack is as on entry to the callee, so a debugger that moves
// the program counter there sees the true backtrace. This library is compiled
// to leave the vector registers alone.
extern "C" void salvorEnter();
asm(R"(
  .macro each_scratch on_integer, on_vector
  .irp name, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11
  \on_integer \name
  .endr
  .irp number, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
  \on_vector xmm\number
  .endr
  .endm
  .macro save_integer name
  .lcomm saved_\name, 8
  mov %\name, saved_\name(%rip)
  .endm
  .macro save_vector name
  .lcomm saved_\name, 16
  movups %\name, saved_\name(%rip)
  .endm
  .macro clobber_integer name
  mov junk(%rip), %\name
  .endm
  .macro clobber_vector name
  movups junk(%rip), %\name
  .endm
  .macro restore_integer name
  mov saved_\name(%rip), %\name
  .endm
  .macro restore_vector name
  movups saved_\name(%rip), %\name
  .endm
  .lcomm callee, 8

  .text
salvorEnter:
  .irp name, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11, rbp
  push %\name
  .endr
  mov %rsp, %rbp
  and $-16, %rsp
  lea 80(%rbp), %rdi
  call salvorTick
  mov %rbp, %rsp
  cmp $1, %eax
  .irp name, rbp, r11, r10, r9, r8, rdi, rsi, rdx, rcx, rax
  pop %\name
  .endr
  jae 1f
  lea 8(%rsp), %rsp
  jmp *-8(%rsp)
1:
  pop callee(%rip)
  each_scratch save_integer, save_vector
  je 2f
  each_scratch clobber_integer, clobber_vector
2:
  int3
  each_scratch restore_integer, restore_vector
  jmp *callee(%rip)
junk:
  .fill 16, 1, 0x5a
)");

/// Ends a run that cannot be audited, unless \p Holds.
static void require(bool Holds, const char *What) {
  if (Holds)
    return;
  std::perror(What);
  _exit(EXIT_FAILURE);
}

/// Returns the plan, if there is one for the program of this process.
static Plan *mapPlan() {
  const char *Path = std::getenv(PlanVariable);
  int File = Path ? open(Path, O_RDWR) : -1;
  if (File < 0)
    return nullptr;
  void *Start = mmap(nullptr, lseek(File, 0, SEEK_END), PROT_READ | PROT_WRITE,
                     MAP_SHARED, File, 0);
  require(Start != MAP_FAILED, "cannot map the audit's plan");
  close(File);
  auto *Found = static_cast<Plan *>(Start);
  struct stat Program;
  require(stat("/proc/self/exe", &Program) == 0, "/proc/self/exe");
  bool IsOurs =
      Program.st_dev == Found->Device && Program.st_ino == Found->Inode;
  return IsOurs ? Found : nullptr;
}

static void redirect(int Stream, const char *Path, int Mode) {
  int File = open(Path, Mode);
  require(File >= 0 && dup2(File, Stream) >= 0, Path);
  if (File != Stream)
    close(File);
}

/// Takes this library out of the environment that the program's children get.
static void leaveEnvironment() {
  unsetenv(PlanVariable);
  char *Libraries = std::getenv("LD_PRELOAD");
  if (const char *Others = Libraries ? std::strchr(Libraries, ':') : nullptr)
    std::memmove(Libraries, Others + 1, std::strlen(Others + 1) + 1);
  else
    unsetenv("LD_PRELOAD");
}

static void loadStubs(Plan &Run) {
  std::span<uint8_t> Code = Run.get(Run.Stubs);
  auto *Stubs = pointerTo<void>(Run.StubsBegin + Bias);
  require(mmap(Stubs, Code.size(), PROT_READ | PROT_WRITE,
               MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1,
               0) == Stubs,
          "cannot map the audit's stubs");
  std::memcpy(Stubs, Code.data(), Code.size());
  *static_cast<void (**)()>(Stubs) = salvorEnter;
  require(mprotect(Stubs, Code.size(), PROT_READ | PROT_EXEC) == 0,
          "cannot make the audit's stubs executable");
}

static void applyPatches(Plan &Run) {
  constexpr uint8_t JumpOpcode = 0xe9;
  uint64_t Begin = (Run.CodeBegin + Bias) & -getpagesize();
  auto Protect = [&](int Mode) {
    require(mprotect(pointerTo<void>(Begin), Run.CodeEnd + Bias - Begin,
                     PROT_READ | Mode) == 0,
            "cannot change the program's code");
  };
  Protect(PROT_WRITE);
  for (const Patch &Change : Run.get(Run.Patches)) {
    auto *Code = pointerTo<uint8_t>(Change.Address + Bias);
    if (Change.AddsJump)
      *Code++ = JumpOpcode;
    std::memcpy(Code, &Change.Distance, sizeof Change.Distance);
  }
  Protect(PROT_EXEC);
}

[[gnu::constructor]] static void start(int, char **Arguments) {
  startHeap();
  Plan *Run = mapPlan();
  if (!Run)
    return;
  leaveEnvironment();
  // The length of its own name must not tell one build from another.
  Arguments[0] = Run->Name.data();
  Process = getpid();
  IsMainThread = true;
  Routes = Run->get(Run->Routes).data();
  Run->Bias = Bias = _r_debug.r_map->l_addr;
  Run->StackTop = reinterpret_cast<uint64_t>(Arguments);
  pthread_atfork(nullptr, nullptr, [] { Current = nullptr; });

  // The debugger sets its breakpoints now, when the libraries are loaded and
  // the prologues that it may analyze are still whole.
  if (Run->HasDebugger) {
    Run->Stopped = Trap::Start;
    asm volatile("int3" ::: "memory");
  }
  loadStubs(*Run);
  applyPatches(*Run);
  redirect(STDIN_FILENO, Run->Input.data(), O_RDONLY);
  redirect(STDOUT_FILENO, Run->Output.data(), O_WRONLY);
  redirect(STDERR_FILENO, "/dev/null", O_WRONLY);
  Run->HasStarted = true;
  Current = Run;
  if (Run->Watches.Size)
    startWatches();
}
