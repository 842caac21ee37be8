//===- ModelPrinter.cpp - Source models as text ---------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SourceModel/ModelPrinter.h"
#include "llvm/Support/Printable.h"

using namespace llvm;

namespace salvor {

void printTerm(raw_ostream &OS, Term T,
               function_ref<void(raw_ostream &, Term)> PrintAnchor) {
  if (!T) {
    OS << "unknown";
    return;
  }
  DenseMap<unsigned, Term> Anchors;
  anySubterm(T, [&](Term Part) {
    Anchors[Part->id()] = Part;
    return false;
  });
  std::string Text;
  raw_string_ostream(Text) << *T;
  for (StringRef Rest = Text; !Rest.empty();) {
    auto [Before, After] = Rest.split("anchor.");
    OS << Before;
    Rest = After.split('#').second;
    if (unsigned Id = 0; !Rest.consumeInteger(10, Id))
      PrintAnchor(OS, Anchors.lookup(Id));
  }
}

namespace {

class ModelPrinter {
public:
  ModelPrinter(raw_ostream &OS, const FunctionModel &Model)
      : OS(OS), Model(Model) {}

  void printSymbols();
  void printVariables();
  void printAccesses();

private:
  Printable format(Term T) const;
  unsigned getLine(unsigned Step) const;

  raw_ostream &OS;
  const FunctionModel &Model;
};

} // namespace

Printable ModelPrinter::format(Term T) const {
  return {[this, T](raw_ostream &Out) {
    printTerm(Out, T, [&](raw_ostream &Own, Term Anchor) {
      if (Model.isUndefined(Anchor))
        Own << "undefined";
      else
        Own << 's' << Anchor->payload();
    });
  }};
}

/// The line of \p Step or of the next step that has one.
unsigned ModelPrinter::getLine(unsigned Step) const {
  for (const DILocation *At : drop_begin(Model.Locations, Step))
    if (At)
      return At->getLine();
  return 0;
}

void ModelPrinter::printSymbols() {
  static constexpr std::array Kinds{"argument", "call",   "load",
                                    "result",   "global", "phi"};
  for (auto [Index, Symbol] : enumerate(Model.Anchors)) {
    if (Symbol.What == SourceSymbol::Undefined)
      continue;
    bool IsObject = any_of(Model.Objects, [&](const StackObject &Object) {
      return Object.Address->payload() == Index;
    });
    OS << "  s" << Index << " = " << (IsObject ? "object" : Kinds[Symbol.What]);
    if (Symbol.What == SourceSymbol::Argument)
      OS << ' ' << Symbol.Index;
    else if (Symbol.What == SourceSymbol::Load)
      OS << ' ' << format(Symbol.Address);
    OS << (Symbol.Marker ? ", tracked\n" : "\n");
  }
}

void ModelPrinter::printVariables() {
  for (const SourceVariable &V : Model.Variables) {
    for (const SourceSlice &Slice :
         ArrayRef(Model.Slices)
             .slice(V.FirstSlice, V.EndSlice - V.FirstSlice)) {
      for (const Assignment &A : Slice.Values.assignments())
        if (!Model.isUndefined(A.Value))
          OS << "  line " << getLine(A.At.Next - 1) << ": " << V.Node->getName()
             << '[' << Slice.Offset - V.Base << ", "
             << Slice.Offset - V.Base + Slice.Width
             << ") = " << format(Model.definitionOf(A.Value)) << '\n';
    }
  }
  for (const MemoryVariable &V : Model.MemoryVariables)
    OS << "  " << V.Node->getName() << " is at " << format(V.Address) << '\n';
}

void ModelPrinter::printAccesses() {
  static constexpr std::array Kinds{"store", "copy", "start", "escape"};
  for (const MemoryAccess &Access : Model.Accesses) {
    OS << "  line " << getLine(Access.Step) << ": " << Kinds[Access.What] << ' '
       << format(Access.Address);
    if (Access.What <= MemoryAccess::Copy)
      OS << ", " << format(Access.Operand) << ", " << Access.Size << " bytes";
    OS << '\n';
  }
}

void printModel(raw_ostream &OS, const FunctionModel &Model) {
  OS << "model of " << Model.Subprogram->getName() << '\n';
  ModelPrinter Printer(OS, Model);
  Printer.printSymbols();
  Printer.printVariables();
  Printer.printAccesses();
}

} // namespace salvor
