//===- Jobs.cpp - Query the jobs of clang's driver ------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The output has a header and then one job on each line. A backslash escapes
// the next character, and an argument can contain a newline.
//
//   Target: x86_64-pc-linux-gnu
//    "/usr/bin/clang" "-cc1" "-o" "/tmp/main-3a1f.o" "main.c"
//    "/usr/bin/ld" "-o" "a.out" "-L/salvor-link-job" "/tmp/main-3a1f.o"
//
//===----------------------------------------------------------------------===//

#include "Jobs.h"

using namespace llvm;
using namespace salvor;

/// Identifies the link job. The driver forwards -L to the linker, but unlike
/// -Xlinker, it is not an input that would make the driver link.
static constexpr const char *LinkJobTag = "-L/salvor-link-job";

/// Removes the quoted arguments of one job from the start of \p Text.
static Arguments consumeJob(StringRef &Text) {
  Arguments Job;
  while (Text.consume_front(" \"")) {
    std::string &Argument = Job.emplace_back();
    while (!Text.empty() && !Text.consume_front("\"")) {
      Text.consume_front("\\");
      Argument += Text.take_front();
      Text = Text.substr(1);
    }
  }
  return Job;
}

DriverJobs salvor::queryDriverJobs(const std::string &Compiler,
                                   const Arguments &Args) {
  Arguments Command{Compiler, "-###", LinkJobTag};
  Command.append_range(Args);
  // With -###, clang reads standard input only as the response file
  // @/dev/stdin. That is a regular file here, as a pipe has been replaced.
  ProcessResult Result = runQuery(Command, /*InheritsInput=*/true);
  DriverJobs Jobs;
  for (StringRef Text = Result.Output; !Text.empty();
       Text = Text.split('\n').second) {
    if (Text.consume_front("Target: "))
      Jobs.Target = Triple(Text.split('\n').first);
    else if (Arguments Job = consumeJob(Text); std::erase(Job, LinkJobTag))
      Jobs.LinkJob = std::move(Job);
    else if (!Job.empty())
      Jobs.OtherJobs.push_back(std::move(Job));
  }
  return Jobs;
}
