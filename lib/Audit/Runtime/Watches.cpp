//===- Watches.cpp - Follow a slot between two calls ----------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The clock places a breakpoint's stop only between two calls. To learn which
// values a variable has in that time, the reference sets the processor's trap
// flag and looks at the variable's slot after every instruction.
//
//===----------------------------------------------------------------------===//

#include "Runtime.h"

#include <atomic>
#include <csignal>
#include <cstring>
#include <ucontext.h>

using namespace salvor::audit;

static constexpr uint64_t TrapFlag = 0x100, RedZoneBytes = 128;
static constexpr unsigned MostStepsPerMoment = 10'000, MostSteps = 2'000'000;

/// The watches of this moment, of which Unanswered are still Watching.
static std::span<Watch> Open;
static unsigned Unanswered, Steps, StepLimit;

static void closeWatches(Watch::Answer Result) {
  for (Watch &Question : Open)
    if (Question.Result == Watch::Watching)
      Question.Result = Result;
  Unanswered = 0;
}

/// Returns whether the slot has the value, or has not been set.
static bool isSeen(Watch &Question, const greg_t *Registers) {
  uint64_t Address = Registers[REG_RIP] - Current->Bias;
  if (Address < Question.Begin || Address >= Question.End)
    return false;
  if (Question.Bits == 0)
    return true;
  uint64_t Slot = Registers[REG_RBP] + (Question.FirstBit >> 3);
  // After the epilogue, the frame pointer is the caller's or none at all.
  if (Slot < Registers[REG_RSP] - RedZoneBytes || Slot > Current->StackTop)
    return false;
  unsigned __int128 Content;
  std::memcpy(&Content, pointerTo<void>(Slot), sizeof Content);
  uint64_t Mask = ~0ULL >> (64 - Question.Bits);
  uint64_t Held = Content >> (Question.FirstBit & 7) & Mask;
  if (Held != Question.Last)
    Question.History = scramble(Question.History) + Held;
  Question.Last = Held;
  return Held == Question.Value ||
         Held == getPainted(Current->Paint, Question.FirstBit, Question.Bits);
}

static void onStep(int, siginfo_t *, void *Context) {
  greg_t *Registers = static_cast<ucontext_t *>(Context)->uc_mcontext.gregs;
  if (Current && Unanswered) {
    for (Watch &Question : Open) {
      if (Question.Result == Watch::Watching && isSeen(Question, Registers)) {
        Question.Result = Watch::Seen;
        --Unanswered;
      }
    }
    ++Steps;
    if (Steps >= StepLimit || Steps >= MostSteps)
      closeWatches(Watch::Unknown);
  }
  if (!Current || !Unanswered)
    Registers[REG_EFL] &= ~TrapFlag;
}

void salvor::audit::startWatches() {
  // On the program's stack, the handler would spoil the paint of new frames.
  static std::array<char, 64 << 10> Room;
  stack_t Stack{Room.data(), 0, Room.size()};
  sigaltstack(&Stack, nullptr);
  struct sigaction Handler{};
  Handler.sa_sigaction = onStep;
  Handler.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGTRAP, &Handler, nullptr);
  Open = Current->get(Current->Watches).first(0);
  advanceWatches();
}

void salvor::audit::advanceWatches() {
  if (Unanswered) {
    __builtin_ia32_writeeflags_u64(__builtin_ia32_readeflags_u64() & ~TrapFlag);
    closeWatches(Watch::Never);
  }
  std::span<Watch> All = Current->get(Current->Watches);
  auto First = All.begin() + (Open.data() + Open.size() - All.data());
  auto Last = First;
  for (; Last != All.end() && Last->When.Calls <= Current->Now.Calls; ++Last) {
    if (Last->When == Current->Now) {
      Last->Result = Watch::Watching;
      ++Unanswered;
    }
  }
  Open = {First, Last};
  if (Unanswered) {
    StepLimit = Steps + MostStepsPerMoment;
    std::atomic_signal_fence(std::memory_order_seq_cst);
    __builtin_ia32_writeeflags_u64(__builtin_ia32_readeflags_u64() | TrapFlag);
  }
}
