//===- View.cpp - What a debugger shows during a run ----------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/View.h"
#include "llvm/IR/DebugInfo.h"

using namespace llvm;

namespace salvor::check {

/// How much of a variable is followed, and of what it points to.
constexpr uint64_t MaxWidth = 64 * Sighting::FirstPointeeWord,
                   MaxPointeeWidth = 256;

const DIType *underlying(const DIType *Ty) {
  while (const auto *Derived = dyn_cast_or_null<DIDerivedType>(Ty)) {
    if (!is_contained({dwarf::DW_TAG_typedef, dwarf::DW_TAG_const_type,
                       dwarf::DW_TAG_volatile_type, dwarf::DW_TAG_restrict_type,
                       dwarf::DW_TAG_atomic_type},
                      Derived->getTag()))
      break;
    Ty = Derived->getBaseType();
  }
  return Ty;
}

const DIType *pointeeOf(const DILocalVariable &Variable) {
  const auto *Pointer =
      dyn_cast_or_null<DIDerivedType>(underlying(Variable.getType()));
  return Pointer && Pointer->getTag() != dwarf::DW_TAG_ptr_to_member_type
             ? underlying(Pointer->getBaseType())
             : nullptr;
}

View::View(World &W, Snapshot &Code, const RecordTable &Records,
           Interpreter &Machine, Debugger Target)
    : W(W), Code(Code), Records(Records), Machine(Machine), Target(Target) {
  for (const Node *Argument : Code.Arguments)
    ArgumentNames.push_back(Argument->Name);
  VariableOf.reserve(Records.All.size());
  for (auto [Index, R] : enumerate(Records.All)) {
    auto [It, IsNew] = Indices.try_emplace(R.Number, Variables.size());
    VariableOf.push_back(It->second);
    if (IsNew) {
      Variables.push_back({R.Number, unsigned(Index)});
      Scopes[{R.Variable->getScope(), R.At->getInlinedAt()}].push_back(
          It->second);
      if (unsigned Place = R.Variable->getArg();
          !R.At->getInlinedAt() && Place - 1 < ArgumentNames.size() &&
          R.Variable->getScope()->getSubprogram() == Code.Code->getSubprogram())
        ArgumentNames[Place - 1] = R.Variable->getName();
    }
    Variable &V = Variables[It->second];
    const Record &First = Records.All[V.FirstRecord];
    V.IsAmbiguous |= First.Variable != R.Variable ||
                     First.At->getInlinedAt() != R.At->getInlinedAt();
    V.HasHome |= R.HasHome;
    V.IsScalar &=
        !V.HasHome && !R.IsDeclare &&
        !(R.Expression->getNumElements() && R.Expression->isFragment());
  }
}

bool View::hasHome(unsigned Number) const {
  auto It = Indices.find(Number);
  return It != Indices.end() && Variables[It->second].HasHome;
}

/// Gives \p V its words, when a run first reaches it.
void View::measure(Variable &V) {
  const DILocalVariable &Described = *Records.All[V.FirstRecord].Variable;
  V.Width = std::min(Described.getSizeInBits().value_or(0), MaxWidth);
  if (const DIType *Pointee = pointeeOf(Described))
    V.PointeeWidth = std::min(Pointee->getSizeInBits(), MaxPointeeWidth);
  V.FirstWord = Words.size();
  Words.resize(Words.size() + divideCeil(V.Width, 64));
}

/// Visits the words of \p R, as forEachWord does.
template <typename VisitorT>
static void forEachWordOf(const Record &R, unsigned Width, VisitorT Visit) {
  auto Part = R.Expression->getNumElements() ? R.Expression->getFragmentInfo()
                                             : std::nullopt;
  uint64_t Start = Part ? Part->startInBits() : 0;
  uint64_t End = Part ? std::min<uint64_t>(Part->endInBits(), Width) : Width;
  if (Start < End)
    forEachWord(Start, End - Start, Visit);
}

/// Sets the bits of \p R to \p Cells, and those past \p Width to \p Rest.
void View::setValue(Variable &V, const Record &R, const Cell *Cells,
                    unsigned Width, Cell Rest) {
  forEachWordOf(
      R, V.Width,
      [&](uint64_t Index, unsigned Within, unsigned Count, unsigned At) {
        Word &Into = Words[V.FirstWord + Index];
        Cell Part = Rest;
        if (At < Width) {
          unsigned Known = std::min(Count, Width - At);
          Cell Own = extractBits(Cells, At, Known);
          // A register that holds undef is no worse than none.
          Own.Poison &= ~Own.Unknown;
          Part.blend(lowBits(Known), Own);
        }
        Into.Value.blend(lowBits(Count) << Within, Part, Within);
        Into.InMemory &= ~(lowBits(Count) << Within);
      });
}

void View::setAddress(Variable &V, const Record &R, uint64_t Address) {
  setValue(V, R, nullptr, 0);
  forEachWordOf(
      R, V.Width,
      [&](uint64_t Index, unsigned Within, unsigned Count, unsigned At) {
        Word &Into = Words[V.FirstWord + Index];
        uint64_t Start = Address + (At / 8) - (Within / 8);
        if (std::exchange(Into.Address, Start) != Start)
          Into.InMemory = 0;
        if (Within % 8 == 0 && At % 8 == 0)
          Into.InMemory |= lowBits(Count) << Within;
      });
}

/// Applies a dbg_assign whose store has just run, and returns whether \p R is
/// one. This approximates the back end's analysis, which has the last word.
bool View::applyStore(const Record &R, Variable &V) {
  const Instruction *Next = Code.Insts[R.Position].Code;
  if (!R.HasHome ||
      none_of(at::getAssignmentInsts(R.Code), [&](const Instruction *Store) {
        return Store->getParent() == Next->getParent() &&
               Store->comesBefore(Next);
      }))
    return false;
  Cell Base = *Machine.value(W.Nodes.node(*R.Code->getAddress()));
  Evaluation Home = evaluateExpression(*R.Code->getAddressExpression(),
                                       std::optional(Base.Bits), true, Target);
  if (!Base.isDefined() || !Home.Bits)
    return false;
  setAddress(V, R, *Home.Bits);
  return true;
}

Evaluation View::evaluate(const Record &R, bool &IsPoison) {
  // A register is read with zeros above a narrow value. What lies above a
  // constant depends on the back end's path, so the result must not.
  SmallVector<std::optional<uint64_t>, 4> Zeros, Signs;
  for (Node *N : R.Operands) {
    Cell Operand = *Machine.value(*N);
    if (Operand.Unknown || N->Width > Target.Width)
      return {};
    IsPoison |= Operand.Poison != 0;
    Zeros.push_back(Operand.Bits);
    Signs.push_back(N->Is == Node::Data ? SignExtend64(Operand.Bits, N->Width)
                                        : Operand.Bits);
  }
  auto Read = [&](uint64_t Address, unsigned Size) {
    Cell Bytes = Machine.peek(Address, Size);
    return Bytes.isDefined() ? std::optional(Bytes.Bits) : std::nullopt;
  };
  Evaluation Result =
      evaluateExpression(*R.Expression, Zeros, R.IsDeclare, Target, Read);
  if (Zeros == Signs || !Result.Bits)
    return Result;
  Evaluation Other =
      evaluateExpression(*R.Expression, Signs, R.IsDeclare, Target, Read);
  uint64_t Mask = lowBits(R.fragment().SizeInBits);
  return Other.Bits && !((*Other.Bits ^ *Result.Bits) & Mask) ? Result
                                                              : Evaluation();
}

/// Whether an operand of \p R, which stands before \p Next, comes later in the
/// block or is in dead code.
static bool isEarly(const Record &R, const Inst &Next) {
  return any_of(R.Operands, [&](const Node *N) {
    const Inst *Def = N->After;
    return N->Is == Node::Instruction &&
           (!Def || (Def->Block == Next.Block && Def >= &Next &&
                     Def->Opcode != Instruction::Alloca));
  });
}

bool View::isAhead(const Record &R) const {
  return any_of(R.Operands, [&](const Node *N) {
    return N->After && !Machine.hasEntered(N->After->BlockIndex);
  });
}

void View::apply(const Record &R, Trace &Into) {
  unsigned Index = &R - Records.All.data();
  Variable &V = Variables[VariableOf[Index]];
  if (!V.Run)
    measure(V);
  if (std::exchange(V.Run, Run) != Run)
    std::fill_n(Words.begin() + V.FirstWord, divideCeil(V.Width, 64), Word());
  if (!V.Width || V.IsAmbiguous || applyStore(R, V))
    return;

  bool IsPoison = false;
  V.Awaiting = nullptr;
  if (isAhead(R)) {
    V.Awaiting = &R;
    setValue(V, R, nullptr, 0, Cell::unwritten());
  } else if (R.IsKilled || isEarly(R, Code.Insts[R.Position])) {
    setValue(V, R, nullptr, 0);
  } else if (!R.IsDeclare && !R.Operands.empty() && !computes(*R.Expression)) {
    Node &N = *R.Operands[0];
    const Cell *Cells = Machine.value(N);
    setValue(V, R, Cells, N.Width == 1 && Cells->isDefined() ? 8 : N.Width);
  } else if (Evaluation Result = evaluate(R, IsPoison);
             Result.IsAddress && !IsPoison) {
    setAddress(V, R, *Result.Bits);
  } else {
    Cell Value{Result.Bits.value_or(0), 0, IsPoison ? lowBits(64) : 0};
    setValue(V, R, &Value, Result.IsAddress ? 0 : Result.Width);
  }
  if (V.IsScalar && V.Width <= 64)
    Into.Assignments.push_back({V.Number, Index, unsigned(Into.Stops.size()),
                                Words[V.FirstWord].Value.slice(0, V.Width)});
}

ArrayRef<View::Visible> View::variablesAt(const Inst &I) {
  auto [It, IsNew] = InScope.try_emplace(I.At);
  SmallVector<Visible, 0> &Found = It->second;
  if (!IsNew)
    return Found;
  auto Add = [&](const DILocalScope *Scope, const DILocation *InlinedAt,
                 unsigned Line) {
    auto Own = Scopes.find({Scope, InlinedAt});
    if (Own == Scopes.end())
      return;
    for (unsigned Index : Own->second) {
      const DILocalVariable &V =
          *Records.All[Variables[Index].FirstRecord].Variable;
      Found.push_back({Index, V.isParameter() || V.getLine() < Line});
    }
  };
  forEachScope(I.At, Add);
  if (!I.At)
    Add(Code.Code->getSubprogram(), nullptr, ~0U);
  sort(Found, [&](Visible A, Visible B) {
    return Variables[A.Index].Number < Variables[B.Index].Number;
  });
  return Found;
}

void View::look(Visible Where, Trace &Into) {
  Variable &V = Variables[Where.Index];
  if (V.Run != Run)
    return;
  // The back end lets a record wait for its value.
  if (V.Awaiting && !isAhead(*V.Awaiting))
    setValue(V, *std::exchange(V.Awaiting, nullptr), nullptr, 0);
  // Above its declaration, it may have what the last iteration left.
  uint64_t Meaningful =
      Where.IsDeclared || !Machine.hasLooped() ? lowBits(64) : 0;
  auto Add = [&](unsigned Index, Cell Shown, uint64_t Trusted, unsigned Width) {
    if ((~Shown.Unknown | Shown.Poison) & lowBits(Width))
      Into.Sightings.push_back(
          {V.Number,
           Index,
           V.FirstRecord,
           {Shown.Bits & lowBits(Width), Shown.Unknown | ~lowBits(Width),
            Shown.Poison & lowBits(Width)},
           Trusted & Meaningful & ~(Shown.Unknown | Shown.Poison) &
               lowBits(Width)});
  };
  Cell Shown;
  for (unsigned At = 0; At < V.Width; At += 64) {
    const Word &Own = Words[V.FirstWord + (At / 64)];
    Shown = Own.Value;
    if (Own.InMemory) {
      unsigned First = countr_zero(Own.InMemory) / 8;
      unsigned Size = divideCeil(bit_width(Own.InMemory), 8) - First;
      Shown.blend(Own.InMemory, Machine.peek(Own.Address + First, Size),
                  8 * First);
    }
    Add(At / 64, Shown, V.HasHome ? Own.InMemory : lowBits(64), V.Width - At);
  }
  if (!V.PointeeWidth || !Shown.slice(0, V.Width).isDefined() ||
      !W.Space.isOnStack(Shown.Bits))
    return;
  for (unsigned At = 0; At < V.PointeeWidth; At += 64) {
    unsigned Width = std::min(V.PointeeWidth - At, 64U);
    Add(Sighting::FirstPointeeWord + (At / 64),
        Machine.peek(Shown.Bits + (At / 8), divideCeil(Width, 8)), lowBits(64),
        Width);
  }
}

void View::run(Input &In, unsigned MaxSteps, unsigned MaxStops, Trace &Into) {
  ++Run;
  Into.Stops.clear();
  Into.Sightings.clear();
  Into.Assignments.clear();
  size_t NumSafe = 0;
  auto OnEvent = [&](const Inst &I, Event E) {
    if (E.IsOrdered)
      for (Visible Where : variablesAt(I))
        look(Where, Into);
    Into.Stops.push_back(
        {E.Signature, Code.indexOf(I), unsigned(Into.Sightings.size())});
    if (E.IsBarrier)
      NumSafe = Into.Stops.size();
  };
  Machine.start(In, ArgumentNames);
  Interpreter::Status Status = Interpreter::Running;
  for (Into.Steps = 0; Status == Interpreter::Running &&
                       Into.Steps < MaxSteps && NumSafe < MaxStops;
       ++Into.Steps) {
    for (const Record &R : Records.at(Code.indexOf(Machine.current())))
      apply(R, Into);
    Status = Machine.step(OnEvent);
  }
  Into.HasReturned = Status == Interpreter::Returned;
  Into.Stops.resize(NumSafe);
  Into.Sightings.resize(Into.begin(NumSafe));
}

} // namespace salvor::check
