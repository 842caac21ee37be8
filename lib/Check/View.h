//===- View.h - What a debugger shows during a run --------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CHECK_VIEW_H
#define SALVOR_LIB_CHECK_VIEW_H

#include "Check/Expression.h"
#include "Check/Interpreter.h"

namespace salvor::check {

/// One word of a variable at an event.
struct Sighting {
  /// The words of what a variable points to are numbered from here.
  static constexpr unsigned FirstPointeeWord = 32;

  unsigned key() const { return (Variable << 6) | Word; }

  unsigned Variable : 26, Word : 6;
  /// The index of the record that names the variable, for reports.
  unsigned Record;
  /// Bits that are both unknown and poison show whatever was there before.
  Cell Shown;
  /// The bits that can stand for the value in the source.
  uint64_t Trusted;
};

/// A record of a scalar variable that has been passed.
struct Assignment {
  unsigned Variable, Record;
  /// The number of events before it.
  unsigned Time;
  Cell Shown;
};

/// What was seen in one run.
struct Trace {
  struct Stop {
    uint64_t Signature;
    unsigned Position;
    /// The end of its sightings, which are sorted by key.
    unsigned End;
  };

  /// The index of the first sighting of the stop \p Index.
  unsigned begin(size_t Index) const {
    return Index ? Stops[Index - 1].End : 0;
  }

  std::vector<Stop> Stops;
  std::vector<Sighting> Sightings;
  std::vector<Assignment> Assignments;
  bool HasReturned = false;
  /// The work that the run took.
  unsigned Steps = 0;
};

/// Follows the records of a function through its runs. A variable has what the
/// last record on the path gave it.
class View {
public:
  View(World &W, Snapshot &Code, const RecordTable &Records,
       Interpreter &Machine, Debugger Target);

  /// Runs the function. Events that undefined behaviour later in the run could
  /// affect are left out.
  void run(Input &In, unsigned MaxSteps, unsigned MaxStops, Trace &Into);

  /// Whether the back end decides when the variable \p Number is in memory.
  bool hasHome(unsigned Number) const;

  /// Whether the run has yet to reach the block of an operand of \p R.
  bool isAhead(const Record &R) const;

private:
  struct Word {
    Cell Value = Cell::unknown();
    /// The bits that are in memory instead, and the word's address there.
    uint64_t InMemory = 0, Address = 0;
  };
  struct Variable {
    unsigned Number, FirstRecord;
    /// The words count only in the run that has this number.
    unsigned Run = 0;
    unsigned FirstWord = 0, Width = 0, PointeeWidth = 0;
    /// Its last record, if the run had not computed an operand by then.
    const Record *Awaiting = nullptr;
    bool IsScalar = true, HasHome = false, IsAmbiguous = false;
  };

  /// A variable that is in scope, and whether its line has been passed.
  struct Visible {
    unsigned Index;
    bool IsDeclared;
  };

  void measure(Variable &V);
  void apply(const Record &R, Trace &Into);
  bool applyStore(const Record &R, Variable &V);
  Evaluation evaluate(const Record &R, bool &IsPoison);
  void setValue(Variable &V, const Record &R, const Cell *Cells, unsigned Width,
                Cell Rest = Cell::unknown());
  void setAddress(Variable &V, const Record &R, uint64_t Address);
  llvm::ArrayRef<Visible> variablesAt(const Inst &I);
  void look(Visible Where, Trace &Into);

  World &W;
  Snapshot &Code;
  const RecordTable &Records;
  Interpreter &Machine;
  Debugger Target;
  unsigned Run = 0;
  std::vector<Variable> Variables;
  std::vector<Word> Words;
  /// For each record, an index into Variables.
  std::vector<unsigned> VariableOf;
  llvm::DenseMap<unsigned, unsigned> Indices;
  llvm::DenseMap<
      std::pair<const llvm::DILocalScope *, const llvm::DILocation *>,
      llvm::SmallVector<unsigned, 4>>
      Scopes;
  llvm::DenseMap<const llvm::DILocation *, llvm::SmallVector<Visible, 0>>
      InScope;
  llvm::SmallVector<llvm::StringRef, 4> ArgumentNames;
};

/// \p Ty without typedefs and qualifiers.
const llvm::DIType *underlying(const llvm::DIType *Ty);

/// The type that \p Variable points or refers to, if any.
const llvm::DIType *pointeeOf(const llvm::DILocalVariable &Variable);

} // namespace salvor::check

#endif // SALVOR_LIB_CHECK_VIEW_H
