//===- Report.h - The result of an audit ------------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_AUDIT_REPORT_H
#define SALVOR_LIB_AUDIT_REPORT_H

#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/raw_ostream.h"

#include <array>
#include <map>
#include <string>
#include <vector>

namespace salvor::audit {

/// The two ways in which a user looks at a program.
enum class View { Breakpoint, Backtrace };
inline constexpr std::array Views{View::Breakpoint, View::Backtrace};

/// What became of a value or a frame in one build. docs/audit.md has the rules.
enum class Verdict {
  Right,
  Address, ///< An address in the right region, which is all that can be told.
  Missing,
  Wrong,
  Unsure,   ///< It differs, but the moment may too.
  Diverged, ///< It differs, and so does what the run has done.
  Unset,    ///< The program has not set it.
  Varies,   ///< It differs between two runs of the reference.
  Absent,   ///< Its stop or frame is not there.
};

/// What one build shows.
struct Reading {
  Verdict Result = Verdict::Absent;
  std::string Text;
  /// Why a difference is not called wrong.
  std::string Why;
};

/// One scalar in one frame.
struct Row {
  std::string Name, Expected;
  /// For each build.
  std::vector<Reading> Shown;
};

/// One frame at one stop.
struct Visit {
  View Kind = View::Breakpoint;
  std::string File;
  unsigned Line = 0;
  std::string Function;
  /// The call that a backtrace was taken in, such as "call 3 of printf".
  std::string During;
  /// For each build, whether it has the stop or the frame.
  std::vector<Reading> Frames;
  std::vector<Row> Rows;
};

/// An audited build.
struct Build {
  std::string Name;
  /// Whether it is only there to compare with, so that no threshold applies.
  bool IsBaseline = false;
  /// Why none of its values can be called wrong, if that is so.
  std::string Doubt;
};

/// How often each verdict was given.
struct Tally {
  std::array<size_t, static_cast<size_t>(Verdict::Absent) + 1> Counts{};

  size_t &operator[](Verdict Kind) { return Counts[static_cast<size_t>(Kind)]; }
  size_t operator[](Verdict Kind) const {
    return Counts[static_cast<size_t>(Kind)];
  }

  /// Returns how many were compared, which shares are shares of.
  size_t getCompared() const;
  /// Returns how many are right, as far as can be told.
  size_t getRight() const {
    return (*this)[Verdict::Right] + (*this)[Verdict::Address];
  }
  /// Returns \p Count as a percentage of those compared, or zero of none.
  double getShare(size_t Count) const;
};

/// The verdicts of one build in one view.
struct Summary {
  Tally Frames, Values;
};

/// The faults that one build has in one function.
struct FunctionFaults {
  /// Its first frame with a fault of the worse kind.
  const Visit *First = nullptr;
  size_t Wrong = 0, Missing = 0;
};

/// All that an audit has found.
struct Report {
  std::string Debugger, Reference;
  std::vector<std::string> Notes;
  std::vector<Build> Builds;
  /// In the order of the source.
  std::vector<Visit> Visits;
  /// The text of the files that Visits name, where it could be read.
  std::map<std::string, std::string> Sources;

  /// Counts the verdicts of build \p Index.
  Summary summarize(size_t Index, View Kind) const;

  /// Returns the functions of build \p Index with the most wrong values and
  /// frames, and then with the most missing values.
  std::vector<FunctionFaults> findWorstFunctions(size_t Index) const;

  /// Prints the short table.
  void printTable(llvm::raw_ostream &Out) const;

  /// Prints everything as JSON.
  void printJson(llvm::raw_ostream &Out) const;

  /// Prints \p Template with the JSON in the place of its marker.
  void printPage(llvm::raw_ostream &Out, llvm::StringRef Template) const;

  /// Reads what printJson() printed, in this or an earlier release.
  static llvm::Expected<Report> parse(const llvm::json::Value &Json);
};

} // namespace salvor::audit

#endif // SALVOR_LIB_AUDIT_REPORT_H
