//===- Jobs.h - One process for each input ----------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TOOLS_SALVOR_CHECK_JOBS_H
#define SALVOR_TOOLS_SALVOR_CHECK_JOBS_H

#include "Options.h"
#include "llvm/Support/MemoryBuffer.h"

namespace salvor::check {

/// One module to check.
struct Job {
  std::string File;
  /// Where to run, or empty for here.
  std::string Directory = {};
  /// The flags for clang. Without them, the file is IR that clang never sees.
  std::optional<std::vector<std::string>> Flags = std::nullopt;
  bool IsCxx = false;
};

/// What has come of some jobs.
struct Results {
  struct Entry {
    Finding Found;
    /// The index of its job.
    size_t Job;
  };

  std::vector<Entry> Findings;
  /// The files that could not be checked, each with the reason.
  std::vector<std::pair<std::string, std::string>> Errors;
  std::array<uint64_t, NumKinds> Undecided = {};
  size_t NumFiles = 0;
  /// The number of findings that the baseline has too.
  size_t NumKnown = 0;
};

/// A temporary folder, which goes with all that it holds.
class Scratch {
public:
  Scratch();
  Scratch(const Scratch &) = delete;
  ~Scratch() { remove(); }

  void remove() const;

  const std::string &path() const { return Path; }

private:
  std::string Path;
};

/// Whether \p File is IR or bitcode, by its name or its first bytes.
bool isIR(llvm::StringRef File);

/// The absolute path of \p File, as seen from \p Directory.
std::string absolute(const llvm::Twine &Directory, llvm::StringRef File);

/// The path of this program.
std::string ownPath();

/// The jobs that \p O asks for.
llvm::Expected<std::vector<Job>> planJobs(const Options &O);

/// Runs \p Jobs. The files of the Nth stay in the subfolder N of \p In.
Results runJobs(const Options &O, llvm::ArrayRef<Job> Jobs, const Scratch &In);

/// Does \p J in this process, and ends it.
[[noreturn]] void work(const Options &O, const Job &J, const Settings &S);

/// Writes a lit test for \p F, which \p J has found, and returns its path.
llvm::Expected<std::string> reduce(const Options &O, const Job &J,
                                   const Finding &F);

} // namespace salvor::check

#endif // SALVOR_TOOLS_SALVOR_CHECK_JOBS_H
