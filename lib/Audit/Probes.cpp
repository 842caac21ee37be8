//===- Probes.cpp - The changes that the runtime makes to a build ---------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Probes.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>

using namespace llvm;
using namespace salvor::audit;

static constexpr unsigned DistanceBytes = 4;

/// The stubs lie within reach of a 32-bit distance, and leave room for brk().
static constexpr uint64_t GapBeforeStubs = 1 << 28;

void Probes::emit(std::initializer_list<uint8_t> Opcode, int32_t Operand) {
  append_range(Stubs, Opcode);
  append_range(Stubs, bit_cast<std::array<uint8_t, DistanceBytes>>(Operand));
}

void Probes::emitRelative(std::initializer_list<uint8_t> Opcode,
                          uint64_t Target) {
  emit(Opcode, Target - (here() + Opcode.size() + DistanceBytes));
}

Probes::Probes(const Binary &File, const Clock &Ticks, uint8_t Paint)
    : File(File), Counters(Ticks.Callees.size()), Paint(Paint),
      StubsBegin(alignTo(File.Image.End, GapBeforeStubs) + GapBeforeStubs),
      Stubs(sizeof(uint64_t)) {
  std::map<std::pair<const Symbol *, bool>, uint64_t> Known;
  for (const Call &Site : File.Calls) {
    std::optional<unsigned> Number = Ticks.findCounter(Site);
    if (!Number)
      continue;
    auto [Stub, IsNew] = Known.insert({{Site.Callee, Site.LeavesUnit}, here()});
    if (IsNew) {
      emit({0x68}, Routes.size());            // push $route
      emitRelative({0xff, 0x25}, StubsBegin); // jmp *entry(%rip)
      Routes.push_back({Site.Callee->Range.Begin, *Number, Site.LeavesUnit});
    }
    Patches.push_back({Site.End - DistanceBytes,
                       static_cast<int32_t>(Stub->second - Site.End), false});
  }
}

void Probes::paintFrames(const Reference &Source) {
  for (const auto &[Begin, Callee] : Source.Functions) {
    if (!Callee.MovableBytes || !Callee.FrameBytes)
      continue;
    Patches.push_back(
        {Begin, static_cast<int32_t>(here() - (Begin + 1 + DistanceBytes)),
         true});
    // The frame starts below the frame pointer that is yet to be pushed.
    int32_t Bytes = Callee.FrameBytes + sizeof(uint64_t);
    emit({0x48, 0x81, 0xec}, Bytes);        // sub $bytes, %rsp
    append_values(Stubs, 0x57, 0x51, 0x50); // push %rdi, %rcx, %rax
    emit({0x48, 0x8d, 0xbc, 0x24}, 24);     // lea 24(%rsp), %rdi
    emit({0xb9}, Bytes);                    // mov $bytes, %ecx
    emit({0xb8}, Paint);                    // mov $paint, %eax
    append_values(Stubs, 0xf3, 0xaa);       // rep stosb
    append_values(Stubs, 0x58, 0x59, 0x5f); // pop %rax, %rcx, %rdi
    emit({0x48, 0x81, 0xc4}, Bytes);        // add $bytes, %rsp
    append_range(Stubs, File.getCode({Begin, Begin + Callee.MovableBytes}));
    emitRelative({0xe9}, Begin + Callee.MovableBytes); // jmp back
  }
}

template <typename T>
static Table<T> appendTable(std::string &Bytes, const std::vector<T> &Items) {
  Bytes.resize(alignTo(Bytes.size(), alignof(T)));
  Table<T> Result{Bytes.size(), Items.size()};
  Bytes.append(reinterpret_cast<const char *>(Items.data()),
               Items.size() * sizeof(T));
  return Result;
}

std::string Probes::writePlan(Plan Head) const {
  std::string Bytes(sizeof Head, '\0');
  Head.CodeBegin = File.Code.Begin;
  Head.CodeEnd = File.Code.End;
  Head.StubsBegin = StubsBegin;
  Head.Paint = Paint;
  Head.Stubs = appendTable(Bytes, Stubs);
  Head.Patches = appendTable(Bytes, Patches);
  Head.Routes = appendTable(Bytes, Routes);
  Head.Counters = appendTable(Bytes, Counters);
  Head.Watches = appendTable(Bytes, Watches);
  std::memcpy(Bytes.data(), &Head, sizeof Head);
  return Bytes;
}
