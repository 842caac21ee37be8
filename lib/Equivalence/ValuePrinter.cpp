//===- ValuePrinter.cpp - Resolved values as text -------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Equivalence/ValuePrinter.h"
#include "Equivalence/MemoryResolver.h"
#include "SourceModel/ModelPrinter.h"
#include "Support/Calls.h"
#include "salvor/Term/Lift.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace salvor {
namespace {

/// Names each value of the IR by itself.
class IRRuntime final : public Runtime {
public:
  explicit IRRuntime(const DataLayout &Layout) : Layout(Layout) {}

  TermContext &terms() override { return Terms; }
  Term valueOf(const Value &V) override {
    unsigned Width = isa<BasicBlock>(V) ? 64 : widthOf(V.getType(), Layout);
    return Width && !isa<UndefValue>(V) ? Terms.anchor(Width, &V) : nullptr;
  }
  Term loadOnEntry(Term /*Address*/, unsigned /*Width*/) override {
    return nullptr;
  }
  Term loadAtCall(Term /*Address*/, unsigned /*Width*/) override {
    return nullptr;
  }

private:
  const DataLayout &Layout;
  TermContext Terms;
};

} // namespace

static void printValue(raw_ostream &OS, const DILocalVariable &Variable,
                       BitRange Bits, ResolvedValue Value) {
  OS << "    " << Variable.getName();
  if (Bits != getExtent(Variable))
    OS << '[' << Bits.Begin << ", " << Bits.End << ')';
  OS << " = ";
  printTerm(OS, Value.First, [](raw_ostream &Out, Term Anchor) {
    Anchor->pointer<llvm::Value>()->printAsOperand(Out, /*PrintType=*/false);
  });
  OS << '\n';
}

static void printFrame(raw_ostream &OS, Frame &F, const DILocalScope *Scope,
                       SymbolResolver &Symbols, MemoryResolver &Memory) {
  if (!F.Known || F.Now.Block == None)
    return;
  const FunctionModel &Model = F.Known->Model;
  for (const SourceVariable &V : Model.Variables) {
    if (!isWithin(Scope, V.Node->getScope()))
      continue;
    for (unsigned Index : seq(V.FirstSlice, V.EndSlice)) {
      const SourceSlice &Slice = Model.Slices[Index];
      printValue(OS, *V.Node,
                 BitRange{0, Slice.Width} + (Slice.Offset - V.Base),
                 Symbols.bind(F, Model.valueAt(Index, F.Now)));
    }
  }
  for (const MemoryVariable &V : Model.MemoryVariables)
    if (isWithin(Scope, V.Node->getScope()))
      for (const MemoryResolver::Part &P : Memory.getParts(F, V))
        printValue(
            OS, *V.Node, P.Bits,
            Memory.resolvePart(F, V, P, P.Bits.isExact() ? P.Bits.size() : 8)
                .Value);
}

void printResolvedValues(raw_ostream &OS, const Function &F,
                         TrackedModule &Sources) {
  const OptimizedFunction *Code = Sources.optimized(F);
  ModuleModel::Entry *Root = Sources.getModel(F.getSubprogram());
  if (!Code || !Root)
    return;
  IRRuntime Target(F.getDataLayout());
  SymbolResolver Symbols(Sources, *Code, Target);
  MemoryResolver Memory(Sources, *Code, Symbols, Target, *Root,
                        F.getDataLayout().getPointerSizeInBits());
  Symbols.setMemory(Memory);
  OS << "values of " << F.getName() << '\n';
  for (const Instruction &I : instructions(F)) {
    const DILocation *At = I.getDebugLoc();
    if (!isRealCall(I) || !At)
      continue;
    Frame &Innermost =
        Symbols.frameOf(At->getScope()->getSubprogram(), At->getInlinedAt());
    const Function *Callee = cast<CallBase>(I).getCalledFunction();
    SmallVector<unsigned, 1> Steps;
    if (Innermost.Known)
      Steps = Innermost.Known->Model.findCalls(
          *At, Callee ? Callee->getSubprogram() : nullptr);
    Symbols.moveTo(Innermost, Steps.size() == 1 ? Steps[0] : None, At, true);
    Memory.moveTo(Innermost, Steps, At, true, {});
    OS << "  line " << At->getLine() << ": call "
       << (Callee ? Callee->getName() : "(indirect)") << '\n';
    for (Frame *Own = &Innermost; Own; At = Own->InlinedAt, Own = Own->Caller)
      printFrame(OS, *Own, At->getScope(), Symbols, Memory);
  }
}

} // namespace salvor
